"""The words that a description shares with the sentences about each process (BM25)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from kgbuild.recognition.catalogue import Entry
from kgbuild.recognition.terms import terms

_SATURATION, _LENGTH_WEIGHT = 2.0, 0.75


class WordIndex:
    """In how many of each process's sentences each term occurs."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._postings: dict[str, dict[int, int]] = defaultdict(dict)
        lengths = np.zeros(len(entries))
        for place, entry in enumerate(entries):
            texts = (entry.label, *entry.sentences)
            counts = Counter(chain.from_iterable(set(terms(text)) for text in texts))
            lengths[place] = counts.total()
            for term, count in counts.items():
                self._postings[term][place] = count
        relative = lengths / max(lengths.mean(), 1)
        self._damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * relative)

    def rarity(self, term: str) -> float:
        """Give a term's inverse document frequency, scaled so that the rarest has 1."""
        size = len(self._damping)
        return math.log1p(size / max(len(self._postings.get(term, ())), 1)) / math.log1p(size)

    def scores(self, asked: Iterable[str]) -> NDArray[np.float64]:
        """Score every process, on a scale that a longer description changes little."""
        scores = np.zeros(len(self._damping))
        known = sorted(self._postings.keys() & set(asked))
        for term in known:
            places, counts = list(self._postings[term]), np.array([*self._postings[term].values()])
            scores[places] += self.rarity(term) * counts / (counts + self._damping[places])
        return scores / math.sqrt(max(len(known), 1))
