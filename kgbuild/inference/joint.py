"""Label all the candidates of one process together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from kgbuild.inference.alignment import Aligner
from kgbuild.inference.consensus import Settings, gather_votes, no_votes
from kgbuild.inference.louvan import PaperSettings
from kgbuild.inference.modes import Inference
from kgbuild.inference.pool import Pool
from kgbuild.inference.program import NO_LINKS, NONE, Floats, Indices, Program
from kgbuild.inference.solver import Solution, solve
from kgbuild.role import LABELS
from kgbuild.roles.spans import ScoredSentence, Span

__all__ = ["Labelling", "PaperSettings", "Settings", "infer"]


@dataclass(frozen=True, slots=True)
class Labelling:
    """The outcome of inference."""

    spans: tuple[tuple[Span, ...], ...]
    """For each sentence, a span for each of its candidates."""
    proved: bool
    """Whether the labels are the optimum. If not, they are as good as within-sentence labels."""


def infer(
    sentences: Sequence[ScoredSentence],
    mode: Inference,
    aligner: Aligner,
    settings: Settings | PaperSettings,
) -> Labelling:
    """Label the candidates of sentences about one process."""
    candidates = [candidate for sentence in sentences for candidate in sentence.candidates]
    if not candidates:
        return Labelling(((),) * len(sentences), True)
    program, probabilities = _state(Pool.of(sentences), Inference(mode), aligner, settings)
    if mode == Inference.NONE:
        solution = Solution(program.scores.argmax(axis=1), True)
    else:
        solution = solve(program)
    labels = solution.labels.clip(max=NONE)
    scores = probabilities(solution.labels)[range(len(labels)), labels].round(4)
    spans = (
        Span(candidate.start, candidate.end, LABELS[label], score)
        for candidate, label, score in zip(
            candidates, labels.tolist(), scores.tolist(), strict=True
        )
    )
    by_sentence = (tuple(islice(spans, len(sentence.candidates))) for sentence in sentences)
    return Labelling(tuple(by_sentence), solution.proved)


def _state(
    pool: Pool, mode: Inference, aligner: Aligner, settings: Settings | PaperSettings
) -> tuple[Program, Callable[[Indices], Floats]]:
    """Give the program, and the way from its solution to probabilities."""
    cross = mode == Inference.CROSS
    if isinstance(settings, PaperSettings):
        links = aligner.links(pool, settings.top) if cross else NO_LINKS
        return settings.program(pool, links), partial(settings.probabilities, pool, links)
    votes = gather_votes(pool) if cross else no_votes(pool)
    return settings.program(pool, votes), partial(settings.probabilities, pool, votes)
