"""Label all the candidates of one process together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kgbuild.inference.alignment import Aligner
from kgbuild.inference.louvan import figure_2
from kgbuild.inference.modes import Inference
from kgbuild.inference.program import NO_LINKS, NONE
from kgbuild.inference.solver import solve
from kgbuild.role import LABELS
from kgbuild.roles.spans import ScoredSentence, Span


@dataclass(frozen=True, slots=True)
class Settings:
    """What inference weighs."""

    role_weight: float = 0.8
    top: int | None = 10


@dataclass(frozen=True, slots=True)
class Labelling:
    """The outcome of inference over one process."""

    spans: tuple[tuple[Span, ...], ...]
    """For each sentence, a span for each of its candidates."""
    proved: bool
    """Whether the labels are the optimum. If not, they are as good as within-sentence labels."""


def infer(
    sentences: Sequence[ScoredSentence], mode: Inference, aligner: Aligner, settings: Settings
) -> Labelling:
    """Label the candidates of sentences about one process."""
    filled = [sentence.candidates for sentence in sentences if sentence.candidates]
    if not filled:
        return Labelling(((),) * len(sentences), True)
    candidates = [candidate for own in filled for candidate in own]
    scores = np.array([candidate.scores for candidate in candidates])
    labels, proved = scores.argmax(axis=1), True
    if mode != Inference.NONE:
        owners = np.repeat(np.arange(len(filled)), [len(own) for own in filled])
        lists = np.array([candidate.group for candidate in candidates])
        groups = np.unique(owners * (np.ptp(lists) + 1) + lists, return_inverse=True)[1]
        links = NO_LINKS
        if mode == Inference.CROSS:
            links = aligner.links([c.context for c in candidates], owners, settings.top)
        solution = solve(figure_2(scores, links, owners, groups, settings.role_weight))
        labels, proved = solution.labels.clip(max=NONE), solution.proved
    spans = (
        Span(c.start, c.end, LABELS[k], c.scores[k])
        for c, k in zip(candidates, labels, strict=True)
    )
    return Labelling(tuple(tuple(next(spans) for _ in s.candidates) for s in sentences), proved)
