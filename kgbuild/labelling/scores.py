"""Precision, recall and F1 of predicted roles."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from kgbuild.role import ROLES, Role
from kgbuild.roles.spans import Sentence, Span


@dataclass(frozen=True, slots=True)
class Score:
    """Counts of spans, and the percentages that follow from them."""

    right: int
    found: int
    wanted: int

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.found + self.wanted, 1)


@dataclass(frozen=True, slots=True)
class Scores:
    """A score for each role, and their micro-average. ``none`` is no role."""

    roles: dict[Role, Score]
    overall: Score

    @classmethod
    def of(cls, sentences: Iterable[Sentence], predictions: Iterable[Sequence[Span]]) -> Self:
        """Compare labelled sentences with the spans predicted for each."""
        right, found, wanted = Counter[Role](), Counter[Role](), Counter[Role]()
        for sentence, spans in zip(sentences, predictions, strict=True):
            right.update(span.role for span in right_spans(sentence, spans))
            found.update(span.role for span in spans)
            wanted.update(span.role for span in sentence.spans or ())
        counts = right, found, wanted
        return cls(
            {role: Score(*(count[role] for count in counts)) for role in ROLES},
            Score(*(sum(count[role] for role in ROLES) for count in counts)),
        )


def question(sentence: Sentence) -> Sentence:
    """Hide the answer: a complete sentence's spans must be found, any other's only labelled."""
    spans = tuple(Span(span.start, span.end) for span in sentence.spans or ())
    return replace(sentence, spans=None if sentence.complete else spans, complete=False)


def right_spans(sentence: Sentence, predicted: Sequence[Span]) -> list[Span]:
    """Keep the predictions that pair off with a true span of their role.

    A span that had to be found need only overlap it.
    """
    unpaired, right = list(sentence.spans or ()), []
    for span in predicted:
        for true in unpaired:
            overlaps = span.start < true.end and true.start < span.end
            same = (span.start, span.end) == (true.start, true.end)
            if span.role == true.role and (overlaps if sentence.complete else same):
                unpaired.remove(true)
                right.append(span)
                break
    return right
