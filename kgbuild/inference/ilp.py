"""A program as an integer linear program for HiGHS."""

import math
from collections import defaultdict
from contextlib import suppress

import highspy
import numpy as np
import pulp

from kgbuild.inference.program import NONE, Indices, Mask, Program

Variables = dict[tuple[int, int], pulp.LpVariable]
Terms = list[tuple[pulp.LpVariable, float]]


def solve_ilp(program: Program, alive: Mask, node_limit: int) -> tuple[Indices | None, bool]:
    """Give the best assignment found among the labels alive, and whether it is the optimum."""
    problem, z, terms = within_sentence_ilp(program, alive)
    problem.setObjective(weighted_sum(terms + _link_terms(problem, z, program, alive)))
    return run_highs(problem, z, mip_max_nodes=node_limit)


def within_sentence_ilp(program: Program, alive: Mask) -> tuple[pulp.LpProblem, Variables, Terms]:
    """State the choices and both constraints, with the objective's terms that need no link."""
    problem = pulp.LpProblem("roles", pulp.LpMaximize)
    z = {
        (i, k): problem.add_variable(f"z_{i}_{k}", 0, 1, pulp.LpInteger)
        for i, k in np.argwhere(alive).tolist()
    }
    terms = [(variable, float(program.scores[choice])) for choice, variable in z.items()]
    for i, row in enumerate(alive):
        problem += pulp.lpSum(z[i, k] for k in np.flatnonzero(row).tolist()) == 1

    claims: dict[tuple[int, int], dict[int, list[pulp.LpVariable]]] = defaultdict(dict)
    for (i, k), variable in z.items():
        if k < NONE:
            claims[program.sentences[i], k].setdefault(program.groups[i], []).append(variable)
    for (sentence, k), groups in claims.items():
        if len(groups) < 2:
            continue
        spans = pulp.lpSum(_any_of(problem, members) for members in groups.values())
        if math.isinf(program.repeat_cost):
            problem += spans <= 1
        else:
            repeats = problem.add_variable(f"repeats_{sentence}_{k}", 0)
            problem += spans <= 1 + repeats
            terms.append((repeats, -program.repeat_cost))
    return problem, z, terms


def run_highs(
    problem: pulp.LpProblem, z: Variables, **limits: float
) -> tuple[Indices | None, bool]:
    """Solve with no gap allowed, and read the labels back if any were found."""
    solver = pulp.HiGHS(msg=False, threads=1, gapRel=0.0, gapAbs=1e-9, **limits)
    # PuLP 3.3 has no name for HiGHS's status at the node limit, and calls a time-out optimal.
    with suppress(KeyError):
        problem.solve(solver)
    highs = problem.solverModel
    if highs.getInfo().primal_solution_status != highspy.SolutionStatus.kSolutionStatusFeasible:
        return None, False
    labels = [k for (_, k), variable in z.items() if variable.value() > 0.5]
    return np.array(labels), highs.getModelStatus() == highspy.HighsModelStatus.kOptimal


def weighted_sum(terms: Terms) -> pulp.LpAffineExpression:
    """Build an expression in one step, which PuLP 3 and 4 spell differently."""
    return getattr(pulp.LpAffineExpression, "from_list", pulp.LpAffineExpression)(terms)


def _any_of(problem: pulp.LpProblem, members: list[pulp.LpVariable]) -> pulp.LpVariable:
    if len(members) == 1:
        return members[0]
    taken = problem.add_variable(f"list_{members[0].name}", 0, 1)
    for member in members:
        problem += taken >= member
    return taken


def _link_terms(problem: pulp.LpProblem, z: Variables, program: Program, alive: Mask) -> Terms:
    """Linearise after Glover (1975): one variable holds all that a choice earns from its links."""
    partners: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    links = program.links
    for i, j, weight in zip(links.sources, links.targets, links.weights.tolist(), strict=True):
        partners[int(min(i, j))][int(max(i, j))] += weight
    choices = [np.flatnonzero(row).tolist() for row in alive]
    agreement = program.agreement.tolist()
    terms = []
    for (i, k), chosen in z.items():
        if i not in partners:
            continue
        earnings = [
            [(z[j, n], weight * agreement[k][n]) for n in choices[j]]
            for j, weight in partners[i].items()
        ]
        least = sum(min(amount for _, amount in options) for options in earnings)
        most = sum(max(amount for _, amount in options) for options in earnings)
        offered = weighted_sum([term for options in earnings for term in options])
        earned = problem.add_variable(f"earned_{i}_{k}")
        problem += earned <= most * chosen
        problem += earned <= offered - least * (1 - chosen)
        terms.append((earned, 1.0))
    return terms
