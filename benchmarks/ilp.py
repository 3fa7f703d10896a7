"""The paper's program, solved by kgbuild and with one product variable a pair, both by HiGHS.

python -m benchmarks.ilp DATA_FOLDER [--role-weight 0.8] [--cap 60]
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.louvan2016.folds import Study
from kgbuild.inference.ilp import run_highs, weighted_sum, within_sentence_ilp
from kgbuild.inference.joint import PaperSettings
from kgbuild.inference.pool import Pool
from kgbuild.inference.program import Indices, Program
from kgbuild.inference.solver import solve
from kgbuild.labelling.processes import by_process


def programs(study: Study, settings: PaperSettings) -> Iterator[tuple[str, Program]]:
    """State each test process's program."""
    for fold in study.folds:
        for places in by_process([sentence.process for sentence in fold.scored]):
            pool = Pool.of([fold.scored[place] for place in places])
            links = fold.model.aligner.links(pool, settings.top)
            yield fold.scored[places[0]].process, settings.program(pool, links)


def solve_by_products(program: Program, cap: float) -> tuple[Indices | None, bool]:
    """Linearise by the textbook: a variable for each product, with the bounds that it needs."""
    problem, z, terms = within_sentence_ilp(program, np.ones(program.scores.shape, bool))
    labels = np.argwhere(program.agreement).tolist()
    for (i, j), weight in program.links.pairs().items():
        for k, n in labels:
            both = problem.add_variable(f"both_{i}_{k}_{j}_{n}", 0, 1)
            terms.append((both, weight * program.agreement[k, n]))
            if program.agreement[k, n] > 0:
                problem += both <= z[i, k]
                problem += both <= z[j, n]
            else:
                problem += both >= z[i, k] + z[j, n] - 1
    problem.setObjective(weighted_sum(terms))
    return run_highs(problem, z, timeLimit=cap)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--role-weight", type=float, default=0.8, help="λ; the paper has 0.8")
    parser.add_argument("--cap", type=float, default=60, help="the baseline's seconds a process")
    arguments = parser.parse_args()
    settings = PaperSettings(arguments.role_weight, top=None)
    named = sorted(programs(Study.of(arguments.folder), settings), key=lambda p: len(p[1].scores))
    fast_total = slow_total = 0.0
    proved = both_proved = same = worse = 0
    for name, program in named:
        start = time.process_time()
        solution = solve(program)
        fast = time.process_time() - start
        labels, slow_proved = solve_by_products(program, arguments.cap)
        slow = min(time.process_time() - start - fast, arguments.cap)
        rival = -np.inf if labels is None else program.value(labels)
        lead = float(program.value(solution.labels) - rival)
        fast_total, slow_total = fast_total + fast, slow_total + slow
        proved += solution.proved
        both_proved += slow_proved
        same += slow_proved and abs(lead) < 1e-6
        worse += lead < -1e-6
        outcome = "proved" if slow_proved else f"stopped, {lead:.3f} behind"
        print(
            f"{name:22} {len(program.scores):4} {fast:7.3f} s {slow:7.2f} s  {outcome}", flush=True
        )
    print(f"kgbuild: {fast_total:.2f} CPU s, {proved} of {len(named)} proved, {worse} worse")
    print(f"products: {slow_total:.1f} CPU s, {both_proved} proved, {same} with the same optimum")
    print(f"{slow_total / fast_total:.0f} times faster")


if __name__ == "__main__":
    main()
