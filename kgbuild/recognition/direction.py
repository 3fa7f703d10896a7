"""Which way a change runs: what goes in and what comes out, and the order of words.

Opposite processes share their words, so embeddings and word counts cannot tell them apart.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from kgbuild.lexicon import vectors
from kgbuild.recognition.clues import Clue, find_clues
from kgbuild.recognition.terms import TOKEN, cues, term
from kgbuild.role import Role

_SIDES = {Role.UNDERGOER: -1.0, Role.ENABLER: -0.5, Role.RESULT: 1.0}
_MODIFIER = 0.5
_SHARPNESS = 0.12
"""How fast a neighbour's say falls with its distance. Wider, and "solid" speaks for "liquid"."""


@dataclass(frozen=True, slots=True)
class Flow:
    """The terms that some sentences put into a change and take out of it."""

    vectors: NDArray[np.float32]
    counts: NDArray[np.float64]
    """For each term: how often it goes in, and how often it comes out."""
    pairs: Counter[tuple[str, str]]
    """Neighbouring words."""

    @classmethod
    def read(cls, sentences: Sequence[str]) -> Self:
        """Count the sides and the word pairs of some sentences."""
        counts: dict[str, list[float]] = {}
        pairs: Counter[tuple[str, str]] = Counter()
        for sentence in sentences:
            pairs.update(_pairs(sentence))
            for word, side in _sides(find_clues(sentence)).items():
                counts.setdefault(word, [0, 0])[side > 0] += abs(side)
        return cls(vectors.embed(list(counts)), np.reshape([*counts.values()], (-1, 2)), pairs)

    def compare(self, description: "Flow") -> dict[str, float]:
        """Say how far these sentences run with a description, and how far against it."""
        nearness = np.exp((description.vectors @ self.vectors.T - 1) / _SHARPNESS)
        seen = np.log1p(nearness @ self.counts)
        asked = description.pairs
        scale = (len(asked) + 2) ** 0.5
        return {
            "same side": float((description.counts * seen).sum()),
            "other side": float((description.counts * seen[:, ::-1]).sum()),
            "same order": float(np.log1p([self.pairs[a, b] for a, b in asked]).sum() / scale),
            "other order": float(np.log1p([self.pairs[b, a] for a, b in asked]).sum() / scale),
        }


def _sides(clues: Iterable[Clue]) -> dict[str, float]:
    sides: dict[str, float] = {}
    for clue in (clue for clue in clues if clue.role in _SIDES):
        for place, word in enumerate(map(term, reversed(clue.words))):
            if word:
                sides[word] = sides.get(word, 0) + _SIDES[clue.role] * (_MODIFIER if place else 1)
    return sides


def _pairs(text: str) -> list[tuple[str, str]]:
    """Pair terms with each other, and with the prepositions of source and goal."""
    marks = []
    for word in TOKEN.findall(text.lower()):
        kind = cues().get(word)
        if kind in ("source", "goal"):
            marks.append(f"<{kind}>")
        elif kind != "determiner" and word != "of":
            marks.append(term(word))
    return list(dict.fromkeys(pair for pair in pairwise(marks) if all(pair)))
