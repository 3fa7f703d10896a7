"""The words that a description shares with the sentences about each process (BM25)."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kgbuild.corpus.names import WORD
from kgbuild.lexicon import wordnet
from kgbuild.recognition.catalogue import Entry
from kgbuild.recognition.terms import term

_SATURATION, _LENGTH_WEIGHT = 2.0, 0.75
_PREFIX = 4
_TERMS_HELD = 4096


def rarity(uses: int, processes: int) -> float:
    """Give an inverse document frequency, scaled so that the rarest has 1."""
    return math.log1p(processes / max(uses, 1)) / math.log1p(processes)


class WordIndex:
    """How often each process's sentences have each term.

    Reducing every word of a graph to its term would take longer than all else in a first
    recognition, so only the words that look like a term asked for are reduced.
    """

    def __init__(self, entries: Sequence[Entry]) -> None:
        texts = (" ".join((entry.label, *entry.sentences)).lower() for entry in entries)
        self._words = [Counter(WORD.findall(text)) for text in texts]
        self._starting: dict[str, set[str]] = defaultdict(set)
        for word in set().union(*self._words):
            self._starting[word[:_PREFIX]].add(word)
        lengths = np.array([words.total() for words in self._words])
        relative = lengths / max(lengths.mean(), 1)
        self._damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * relative)
        self._counts = lru_cache(_TERMS_HELD)(self._count)

    def rarity(self, asked: str) -> float:
        """Say how few of the processes have a term."""
        return rarity(int(np.count_nonzero(self._counts(asked))), len(self._words))

    def scores(self, asked: Collection[str]) -> NDArray[np.float64]:
        """Score every process, on a scale that a longer description changes little."""
        known = [word for word in asked if self._counts(word).any()]
        scores = np.zeros(len(self._words))
        for word in known:
            scores += self.rarity(word) * self._counts(word) / (self._counts(word) + self._damping)
        return scores / math.sqrt(max(len(known), 1))

    def _count(self, asked: str) -> NDArray[np.float64]:
        alike = self._starting.get(asked[:_PREFIX], set()).union(
            *(wordnet.inflections(asked, pos) for pos in "nva"),
            wordnet.derivations(asked, "v", "n"),
        )
        forms = [word for word in alike if term(word) == asked]
        return np.array([sum(words.get(form, 0) for form in forms) for words in self._words], float)
