"""Precision, recall and F1 of predicted roles."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from kgbuild.inference.program import Floats
from kgbuild.role import ROLES, Role
from kgbuild.roles.spans import Sentence, Span
from kgbuild.syntax.measures import Tally


@dataclass(frozen=True, slots=True)
class Score(Tally):
    """Counts of spans, and the percentages that follow from them."""

    WHOLE = 100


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

    def rows(self) -> dict[str, dict[str, float]]:
        """Give the figures of each role, then of ``all``."""
        return {
            name: {
                "precision": round(score.precision, 2),
                "recall": round(score.recall, 2),
                "f1": round(score.f1, 2),
                "spans": score.wanted,
            }
            for name, score in [*self.roles.items(), ("all", self.overall)]
        }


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


def p_value(
    sentences: Sequence[Sentence],
    first: Sequence[Sequence[Span]],
    second: Sequence[Sequence[Span]],
    trials: int = 10_000,
) -> float:
    """Test a difference in F1, two-sided, by approximate randomisation over sentences."""

    def counts(predictions: Sequence[Sequence[Span]]) -> Floats:
        scores = (Scores.of([s], [p]).overall for s, p in zip(sentences, predictions, strict=True))
        return np.array([(2 * s.right, s.found + s.wanted) for s in scores], dtype=float)

    a, b = counts(first), counts(second)
    changes = (b - a)[(a != b).any(axis=1)]
    swaps = np.random.default_rng(0).integers(2, size=(trials + 1, len(changes)), dtype=bool)
    swaps[0] = False  # what was observed
    moved = swaps @ changes
    one, other = a.sum(axis=0) + moved, b.sum(axis=0) - moved
    gaps = abs(one[:, 0] / one[:, 1].clip(min=1) - other[:, 0] / other[:, 1].clip(min=1))
    return float((gaps >= gaps[0] - 1e-12).mean())
