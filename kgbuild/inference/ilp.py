"""A program as an integer linear program for HiGHS."""

import math
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import highspy
import numpy as np
import pulp

from kgbuild.inference.program import NONE, Indices, Mask, Program

Variables = dict[tuple[int, int], pulp.LpVariable]
Terms = list[tuple[pulp.LpVariable, float]]


def solve_ilp(program: Program, alive: Mask, node_limit: int) -> tuple[Indices | None, bool]:
    """Give the best assignment found among the labels alive, and whether it is the optimum."""
    program = _split_agreement(program)
    problem, z, terms = within_sentence_ilp(program, alive)
    problem.setObjective(weighted_sum(terms + _link_terms(problem, z, program)))
    # The root relaxation is usually the answer, and these two steps would cost more than it does.
    return run_highs(
        problem,
        z,
        mip_max_nodes=node_limit,
        presolve="off",
        mip_heuristic_run_feasibility_jump=False,
    )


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
    problem: pulp.LpProblem, z: Variables, **options: float | str
) -> tuple[Indices | None, bool]:
    """Solve with no gap allowed, and read the labels back if any were found."""
    solver = pulp.HiGHS(msg=False, threads=1, gapRel=0.0, gapAbs=1e-9, **options)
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


def _split_agreement(program: Program) -> Program:
    """Move into the scores whatever a link earns from one end alone.

    Both objectives then keep only the diagonal, so a pair needs just one variable a label.
    """
    table, k = program.agreement, np.arange(len(program.agreement))
    alone = (table[k, k - 1] + table[k, k - 2] - table[k - 1, k - 2]) / 2
    weights = program.links.both_ways().totals(np.zeros_like(program.sentences), 1)
    agreement = (table - alone - alone[:, None]).round(12)
    return replace(program, scores=program.scores + weights * alone, agreement=agreement)


def _link_terms(problem: pulp.LpProblem, z: Variables, program: Program) -> Terms:
    """Stand a variable for each product z[i,k]·z[j,n], bounded only where it wants to move.

    Where one span a role is a hard rule, a choice's products with a whole sentence share one
    bound. That makes the relaxation nearly exact, so HiGHS seldom has to branch.
    """
    alone = np.bincount(program.groups)[program.groups] == 1
    exclusive = (alone & math.isinf(program.repeat_cost)).tolist()
    sentences = program.sentences.tolist()

    def rivals(j: int, n: int) -> tuple[str, int, int]:
        return ("sentence", sentences[j], n) if exclusive[j] and n < NONE else ("candidate", j, n)

    terms, pairs = [], program.links.pairs()
    bounded: dict[tuple[tuple[int, int], object], Terms] = defaultdict(list)
    for k, n in np.argwhere(program.agreement).tolist():
        earning = float(program.agreement[k, n])
        for (i, j), weight in pairs.items():
            if (i, k) in z and (j, n) in z:
                both = problem.add_variable(f"both_{i}_{k}_{j}_{n}", 0, 1)
                terms.append((both, weight * earning))
                if earning < 0:
                    problem += both >= z[i, k] + z[j, n] - 1
                else:
                    bounded[(i, k), rivals(j, n)].append((both, 1.0))
                    bounded[(j, n), rivals(i, k)].append((both, 1.0))
    for (choice, _), products in bounded.items():
        problem += weighted_sum([*products, (z[choice], -1.0)]) <= 0
    return terms
