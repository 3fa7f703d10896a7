"""Which way a change runs: what goes in and what comes out, and the order of words.

Opposite processes share their words, so embeddings and word counts cannot tell them apart.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from kgbuild.lexicon import vectors
from kgbuild.recognition.clues import find_clues
from kgbuild.recognition.terms import TOKEN, cues, term
from kgbuild.recognition.widening import contraries, relatives
from kgbuild.role import Role

_SIDES = {Role.UNDERGOER: -1.0, Role.ENABLER: -0.7, Role.RESULT: 1.0}
_MODIFIER, _UNSURE, _RELATIVE = 0.6, 0.35, 0.6
_LEAST_SIMILARITY, _SHARPNESS = 0.35, 0.25


class Change:
    """What a description puts in and takes out."""

    def __init__(self, description: str) -> None:
        sides = _sides(description)
        self.sides = np.array([*sides.values()], dtype=float)
        """For each term: below zero if it goes in, above if it comes out."""
        self.pairs = _pairs(description)
        self._vectors = vectors.embed(list(sides))
        self.shift = self.sides @ self._vectors
        """The vectors of what comes out, less those of what goes in."""
        self._known = [_known_nearness(word) for word in sides]

    def nearness(self, places: dict[str, int], rows: NDArray[np.float32]) -> NDArray[np.float32]:
        """Say how far each of these terms is the same thing as each of some others."""
        similarities = self._vectors @ rows.T
        nearness = np.exp((similarities - 1) / _SHARPNESS) * (similarities > _LEAST_SIMILARITY)
        for row, known in zip(nearness, self._known, strict=True):
            for word in known.keys() & places.keys():
                row[places[word]] = known[word] and max(known[word], row[places[word]])
        return np.asarray(nearness)


class Flow:
    """What the sentences about a process put in and take out."""

    def __init__(self, sentences: Sequence[str], weights: NDArray[np.float64]) -> None:
        self._weights = weights
        self._places: dict[str, int] = {}
        uses = [
            (number, self._places.setdefault(word, len(self._places)), side)
            for number, sentence in enumerate(sentences)
            for word, side in _sides(sentence).items()
        ]
        numbers, terms, sides = np.reshape(uses, (-1, 3)).T
        self._terms, self._strengths = terms.astype(int), np.abs(sides)
        self._cells = 2 * numbers.astype(int) + (sides > 0)
        self._vectors = vectors.embed(list(self._places))
        self._pairs = Counter(pair for sentence in sentences for pair in _pairs(sentence))

    def compare(self, change: Change) -> dict[str, float]:
        """Say how far these sentences run with a description, and how far against it."""
        nearness = change.nearness(self._places, self._vectors)[:, self._terms] * self._strengths
        size = 2 * len(self._weights)
        cells = np.minimum([np.bincount(self._cells, row, size) for row in nearness], 1)
        # For each of the description's terms and each sentence: whether it goes in, and comes out.
        hits = cells.reshape(len(nearness), len(self._weights), 2)
        ins, outs = hits[:, :, 0] @ self._weights, hits[:, :, 1] @ self._weights
        given = (np.maximum(-change.sides, 0)[:, None, None] * hits).max(axis=0, initial=0)
        made = (np.maximum(change.sides, 0)[:, None, None] * hits).max(axis=0, initial=0)
        forward, backward = self._weights @ (given * made[:, ::-1])
        scale = (len(change.pairs) + 2) ** 0.5
        return {
            "same side": float(abs(change.sides) @ np.log1p(np.where(change.sides > 0, outs, ins))),
            "other side": float(
                abs(change.sides) @ np.log1p(np.where(change.sides > 0, ins, outs))
            ),
            "balance of sides": float(change.sides @ ((outs - ins) / (outs + ins + 1))),
            "whole change": float(np.log((forward + 0.2) / (backward + 0.2))),
            "same order": float(np.log1p([self._pairs[p] for p in change.pairs]).sum() / scale),
        }


def _sides(text: str) -> dict[str, float]:
    sides: dict[str, float] = {}
    for clue in (clue for clue in find_clues(text) if clue.role in _SIDES):
        side = _SIDES[clue.role] * (1 if clue.sure else _UNSURE)
        for place, word in enumerate(map(term, reversed(clue.words))):
            if word:
                sides[word] = sides.get(word, 0) + side * (_MODIFIER if place else 1)
    return {word: max(-1, min(side, 1)) for word, side in sides.items()}


def _known_nearness(word: str) -> dict[str, float]:
    """Give what WordNet knows better than vectors do: ice is a solid, and a gas is no liquid."""
    known: dict[str, float] = {}
    for name, _, weight in sorted(relatives(word, "n"), key=lambda relative: relative[2]):
        known[term(name.rpartition(" ")[2])] = _RELATIVE * weight
    return known | dict.fromkeys(set(map(term, contraries(word))) - {word}, 0)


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
