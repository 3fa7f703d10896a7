"""The candidates of all the sentences about one process, as arrays."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from kgbuild.inference.program import Floats, Indices, Table
from kgbuild.roles.spans import Context, ScoredSentence

_BLOCK_ROWS = 256


@dataclass(frozen=True, slots=True, eq=False)
class Pool:
    """A row for each candidate, in the order of the sentences."""

    contexts: Sequence[Context]
    scores: Floats
    sentences: Indices
    groups: Indices

    @classmethod
    def of(cls, sentences: Sequence[ScoredSentence]) -> Self:
        """Gather the candidates, of which there must be at least one."""
        filled = [sentence.candidates for sentence in sentences if sentence.candidates]
        candidates = [candidate for own in filled for candidate in own]
        owners = np.repeat(np.arange(len(filled)), list(map(len, filled)))
        lists = np.array([candidate.group for candidate in candidates])
        return cls(
            [candidate.context for candidate in candidates],
            np.array([candidate.scores for candidate in candidates]),
            owners,
            np.unique(owners * (np.ptp(lists) + 1) + lists, return_inverse=True)[1],
        )

    def across_sentences(
        self, compare: Callable[[Indices], Table]
    ) -> Iterator[tuple[Indices, Table]]:
        """Compare a few candidates at a time with all, so that memory does not grow with the pairs.

        Two candidates of one sentence get zero.
        """
        for first in range(0, len(self.contexts), _BLOCK_ROWS):
            rows = np.arange(first, min(first + _BLOCK_ROWS, len(self.contexts)))
            yield rows, compare(rows) * (self.sentences[rows, None] != self.sentences)
