"""Rule out labels that no optimum uses, which settles nearly every candidate without search.

This is dead-end elimination: a choice goes if another is better whatever the other sentences do.
"""

import math
from functools import cache
from itertools import product

import numpy as np

from kgbuild.inference.program import NONE, Floats, Indices, Mask, Program

_ROUNDING = 1e-9
_MOST_READINGS = 1024
"""A sentence with more ways left to label it is not listed in full."""


def presolve(program: Program) -> Mask:
    """Mark the labels that each candidate may still have in an optimum."""
    count, width = program.scores.shape
    alive = np.ones((count, width), dtype=bool)
    links, starts = program.links.both_ways(), program.starts()
    own = program.scores[:, None, :] - program.scores[:, :, None]
    worst = _worst_changes(program.agreement)
    bits = 1 << np.arange(width)
    left = alive.size
    while True:
        # gains[i, a, b] is the least that candidate i gains by trading label a for label b.
        gains = own + (links.totals(alive @ bits, len(worst)) @ worst).reshape(own.shape)
        _drop_outweighed(program, starts, gains, alive)
        if left == alive.sum() or not len(links.weights):
            _drop_by_listing(program, starts, gains, alive)
        left, before = int(alive.sum()), left
        if left in (count, before):
            return alive


def _worst_changes(agreement: Floats) -> Floats:
    """For each set of labels that a link's far end may have, bound each trade at the near end."""
    changes = (agreement[:, None, :] - agreement[:, :, None]).reshape(len(agreement), -1)
    worst = np.where(_label_sets(len(agreement)), changes, math.inf).min(axis=1)
    worst[0] = 0.0  # no candidate has the empty set
    return np.asarray(worst)


@cache
def _label_sets(width: int) -> Mask:
    return np.asarray((np.arange(1 << width)[:, None] >> np.arange(width)) & 1, bool)[:, :, None]


def _drop_outweighed(program: Program, starts: Indices, gains: Floats, alive: Mask) -> None:
    """Drop a label that loses more against a good guess than the rest of its sentence can win."""
    everyone = np.arange(len(alive))
    merits = np.where(alive, gains[:, NONE, :], -math.inf)
    guess = merits.argmax(axis=1)
    costs = program.repeat_costs(guess)
    if np.isinf(costs).any():
        guess = _without_repeats(program, guess, merits[everyone, guess])
        costs = np.zeros_like(costs)
    losses = gains[everyone, :, guess]
    hopes = -np.where(alive, losses, math.inf).min(axis=1)
    others = (np.add.reduceat(hopes, starts) + costs)[program.sentences] - hopes
    # Giving a role up never adds a repeat, so "none" needs no help from the sentence.
    alive &= (losses <= others[:, None] + _ROUNDING) & (gains[:, :, NONE] <= _ROUNDING)


def _without_repeats(program: Program, labels: Indices, merits: Floats) -> Indices:
    """Leave each role of a sentence to the group with the best claim on it."""
    slots = program.sentences * program.scores.shape[1] + labels
    order = np.lexsort((-merits, slots))
    winners = order[np.searchsorted(slots[order], slots)]
    return np.where((labels >= NONE) | (program.groups == program.groups[winners]), labels, NONE)


def _drop_by_listing(program: Program, starts: Indices, gains: Floats, alive: Mask) -> None:
    """List each open sentence's readings, and keep the labels of those that may beat the best."""
    ends = np.append(starts[1:], len(alive))
    for sentence in np.flatnonzero(np.add.reduceat(alive.sum(axis=1) - 1, starts)).tolist():
        rows = slice(starts[sentence], ends[sentence])
        choices = [[a for a, on in enumerate(row) if on] for row in alive[rows].tolist()]
        if math.prod(map(len, choices)) > _MOST_READINGS:
            continue
        listed, groups = list(product(*choices)), program.groups[rows].tolist()
        costs = np.array([_repeat_cost(program, groups, reading) for reading in listed])
        readings, members = np.array(listed), np.arange(rows.start, rows.stop)
        best = (gains[members, NONE, readings].sum(axis=1) - costs).argmax()
        losses = gains[members, readings, readings[best]].sum(axis=1) + costs - costs[best]
        alive[rows] = False
        alive[members, readings[losses <= _ROUNDING]] = True


def _repeat_cost(program: Program, groups: list[int], reading: tuple[int, ...]) -> float:
    spans = {pair for pair in zip(reading, groups, strict=True) if pair[0] < NONE}
    repeats = len(spans) - len(dict(spans))
    return repeats * program.repeat_cost if repeats else 0.0
