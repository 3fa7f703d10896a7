"""How much each signal counts. scripts/train_recognition.py learns this."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from kgbuild.resources import DATA

Signals = dict[str, NDArray[np.float64]]
"""For each signal, its value for each of some processes."""

WEIGHTS = DATA / "recognition" / "weights.json"
PARTS = {
    "roles": ("same role", "any role", "reversed role"),
    "direction": ("same side", "other side", "balance of sides", "whole change", "same order"),
    "meaning": ("best sentence", "best ten sentences", "typical sentences", "defining sentences"),
    "wording": ("shared words", "words in one sentence"),
    "name": ("name meaning", "name neighbour", "name relative", "name in full", "name as verb"),
    "association": ("associated name", "familiar name"),
    "prior": ("sentences", "definitions", "names a process", "used as a term"),
}
"""The signals in the groups by which an answer is explained."""
BRIEF = ", if brief"
"""Ends the name of a signal's second weight, which counts for more in a shorter description."""


@dataclass(frozen=True, slots=True)
class Weights:
    """Three linear models of a process's log-odds."""

    quick: dict[str, float]
    """For choosing a shortlist from the whole graph."""
    shortlist: dict[str, float]
    options: dict[str, float]
    least_similarity: float
    """Nothing fits when the first process has no sentence this near to the description."""

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> Self:
        """Read weights, by default those that ship."""
        return cls(**json.loads(path.read_text(encoding="utf-8")))

    def save(self, path: Path = WEIGHTS) -> None:
        """Write the weights as JSON."""
        path.write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")


def weigh(signals: Signals, weights: dict[str, float]) -> NDArray[np.float64]:
    """Give each process's weighted sum of signals."""
    return np.asarray(np.sum([signals[name] * weight for name, weight in weights.items()], axis=0))


def weights_of(names: Collection[str], weights: dict[str, float]) -> dict[str, float]:
    """Give both weights of each of some signals, or zeros where they have none."""
    return {name + end: weights.get(name + end, 0) for name in names for end in ("", BRIEF)}
