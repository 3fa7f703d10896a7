"""Solve a program exactly: presolve, split what is left, and search each part."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from kgbuild.inference.presolve import presolve
from kgbuild.inference.program import NONE, Indices, Links, Mask, Program

NODE_LIMIT = 200
"""Branch-and-bound nodes for one part. A limit in seconds would not give the same answer twice."""
_MOST_LINKS = 50_000
"""A part with more is past the work limit at once: its root node alone could take minutes."""
_MOST_LISTED = 1 << 19
"""Assignments times terms up to which trying them all is quicker than starting HiGHS."""


@dataclass(frozen=True, slots=True, eq=False)
class Solution:
    """A label for each candidate, and whether no assignment is better."""

    labels: Indices
    proved: bool


def solve(program: Program, node_limit: int = NODE_LIMIT) -> Solution:
    """Find the optimum or, at the limit, an assignment as good as within-sentence inference's."""
    alive = presolve(program)
    labels, proved = alive.argmax(axis=1), True
    for members, part in _open_parts(program, alive):
        found = _search(part, alive[members], node_limit)
        labels[members] = found.labels
        proved &= found.proved
    if not proved and len(program.links.weights):
        within = solve(program.within_sentences()).labels
        labels = max(labels, within, key=lambda assignment: float(program.value(assignment)))
    return Solution(labels, proved)


def _search(part: Program, alive: Mask, node_limit: int) -> Solution:
    choices = [np.flatnonzero(row).tolist() for row in alive]
    if math.prod(map(len, choices)) * (len(alive) + len(part.links.weights)) <= _MOST_LISTED:
        assignments = np.array(list(product(*choices)))
        return Solution(assignments[part.value(assignments).argmax()], True)
    if len(part.links.weights) <= _MOST_LINKS:
        from kgbuild.inference.ilp import solve_ilp

        labels, proved = solve_ilp(part, alive, node_limit)
        if labels is not None:
            return Solution(labels, proved)
    if len(part.links.weights):
        return Solution(solve(part.within_sentences()).labels, False)
    return Solution(np.full(len(alive), NONE), False)


def _open_parts(program: Program, alive: Mask) -> Iterator[tuple[Indices, Program]]:
    """Yield the independent sets of unsettled sentences, each with its own program."""
    unsettled = alive.sum(axis=1) > 1
    if not unsettled.any():
        return
    links, sentences = program.links, program.sentences
    live = unsettled[links.sources] & unsettled[links.targets]
    # A link with a settled end is only a score of its other end.
    scores = program.scores + replace(program, links=links.where(~live)).support(alive.argmax(1))
    links = links.where(live)
    parts = _components(sentences[-1] + 1, sentences[links.sources], sentences[links.targets])
    for part in np.unique(parts[sentences[unsettled]]):
        inside = parts[sentences] == part
        members, places = np.flatnonzero(inside), np.cumsum(inside) - 1
        own = links.where(inside[links.sources])
        yield (
            members,
            replace(
                program,
                scores=scores[members],
                sentences=np.unique(sentences[members], return_inverse=True)[1],
                groups=np.unique(program.groups[members], return_inverse=True)[1],
                links=Links(places[own.sources], places[own.targets], own.weights),
            ),
        )


def _components(count: int, first: Indices, second: Indices) -> Indices:
    """Name each node's component by its lowest node. Importing SciPy for this would cost more."""
    names = np.arange(count)
    while (names[first] != names[second]).any():
        np.minimum.at(names, first, names[second])
        np.minimum.at(names, second, names[first])
        names = names[names]
    return names
