"""The problem that inference solves: one label a candidate, chosen jointly."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from kgbuild.role import LABELS, ROLES, Role

Floats = NDArray[np.float64]
Table = NDArray[np.float32]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

NONE = LABELS.index(Role.NONE)


@dataclass(frozen=True, slots=True, eq=False)
class Links:
    """Weighted pairs of candidates from different sentences. No weight is negative."""

    sources: Indices
    targets: Indices
    weights: Floats

    def where(self, kept: Mask) -> "Links":
        """Keep the marked pairs."""
        return Links(self.sources[kept], self.targets[kept], self.weights[kept])

    def both_ways(self) -> "Links":
        """List each pair from both of its ends."""
        return Links.join([self, Links(self.targets, self.sources, self.weights)])

    @staticmethod
    def join(parts: "Sequence[Links]") -> "Links":
        """Put several lists of pairs end to end."""
        return Links(
            np.concatenate([part.sources for part in parts]),
            np.concatenate([part.targets for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )

    def pairs(self) -> dict[tuple[int, int], float]:
        """Add up the weights of each pair's two directions."""
        weights: dict[tuple[int, int], float] = defaultdict(float)
        ends = np.sort([self.sources, self.targets], axis=0).tolist()
        for i, j, weight in zip(*ends, self.weights.tolist(), strict=True):
            weights[i, j] += weight
        return weights

    def totals(self, kinds: Indices, width: int) -> Floats:
        """For each source, add up the weight of its targets of each kind below ``width``."""
        cells = self.sources * width + kinds[self.targets]
        totals = np.bincount(cells, self.weights, len(kinds) * width)
        return np.asarray(totals, dtype=float).reshape(-1, width)


NO_LINKS = Links(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0))


@dataclass(frozen=True, slots=True, eq=False)
class Program:
    """Choose labels to maximise `value`. Labels from ``NONE`` on may repeat in a sentence."""

    scores: Floats
    """What each candidate earns from each label."""
    sentences: Indices
    """Each candidate's sentence, counted from 0 in order."""
    groups: Indices
    """Candidates with one number are one list, in one sentence, and count as one span."""
    repeat_cost: float
    """The cost of each span after the first with one role in a sentence. Infinity forbids it."""
    links: Links
    agreement: Floats
    """What a link earns, times its weight, from the labels at its ends. Symmetric."""

    def value(self, labels: Indices) -> Floats:
        """Give the objective of an assignment, or of each row of a table of assignments."""
        own = self.scores[np.arange(len(self.scores)), labels].sum(axis=-1)
        ends = labels[..., self.links.sources], labels[..., self.links.targets]
        shared = self.agreement[ends] @ self.links.weights
        return np.asarray(own + shared - self.repeat_costs(labels).sum(axis=-1))

    def repeat_costs(self, labels: Indices) -> Floats:
        """Give what each sentence pays for roles that it fills more than once."""
        rows = labels.reshape(-1, len(self.scores))
        filled = np.zeros((len(rows), self.groups.max() + 1, self.scores.shape[1]), np.intp)
        filled[np.arange(len(rows))[:, None], self.groups, rows] = 1
        first_groups = np.minimum.reduceat(self.groups, self.starts())
        spans = np.add.reduceat(filled[..., : len(ROLES)], first_groups, axis=1)
        repeats = np.maximum(spans - 1, 0).sum(axis=-1).reshape(*labels.shape[:-1], -1)
        if math.isinf(self.repeat_cost):
            return np.where(repeats > 0, math.inf, 0.0)
        return np.asarray(repeats * self.repeat_cost)

    def starts(self) -> Indices:
        """Give the first candidate of each sentence."""
        return np.searchsorted(self.sentences, np.arange(self.sentences[-1] + 1))

    def support(self, labels: Indices) -> Floats:
        """Give what links would earn each candidate for each label, were the others to stay."""
        return self.links.both_ways().totals(labels, len(self.agreement)) @ self.agreement

    def within_sentences(self) -> "Program":
        """Drop what joins one sentence to another."""
        return replace(self, links=NO_LINKS)
