"""Choose the settings of inference by cross-validation inside the training sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Self, TypeVar

import numpy as np

from kgbuild.inference.alignment import Aligner
from kgbuild.inference.joint import PaperSettings, Settings
from kgbuild.inference.modes import Inference
from kgbuild.labelling.processes import assign_folds, by_process, infer_all
from kgbuild.labelling.scores import Scores, p_value, question
from kgbuild.progress import Progress, silent
from kgbuild.role import LABELS, Role
from kgbuild.roles.classifier import RoleClassifier
from kgbuild.roles.reading import Reading
from kgbuild.roles.spans import ScoredSentence, Sentence, Span

FOLDS = 4
LEAST_SPANS = 200
"""With fewer spans that have a role, the best settings are mostly luck, so the defaults stay."""
_SIGNIFICANCE = 0.05
_ENOUGH_SENTENCES = 1000
"""No further fold is held out once this many sentences have been."""

_Settings = TypeVar("_Settings", Settings, PaperSettings)


@dataclass(frozen=True, slots=True)
class HeldOut:
    """Labelled sentences, each scored by a classifier that never saw its process."""

    sentences: Sequence[Sentence]
    scored: Sequence[ScoredSentence]

    @classmethod
    def of(cls, readings: Sequence[Reading], progress: Progress = silent) -> Self:
        """Hold out one fold after another."""
        folds = assign_folds([reading.sentence.process for reading in readings], FOLDS)
        sentences: list[Sentence] = []
        scored = []
        for fold in range(FOLDS):
            rest = [r for r, own in zip(readings, folds, strict=True) if own != fold]
            if _role_count(r.sentence for r in rest) and len(sentences) < _ENOUGH_SENTENCES:
                classifier = RoleClassifier.fit(rest)
                for reading in (r for r, own in zip(readings, folds, strict=True) if own == fold):
                    sentences.append(reading.sentence)
                    scored.append(score_unseen(classifier, reading))
            progress("Tuning", fold + 1, FOLDS)
        return cls(sentences, scored)

    def tune(self, aligner: Aligner) -> Settings:
        """Calibrate the scores, then choose the default objective's weights."""
        default = Settings(sharpness=self._sharpness())
        grid = product((0, 1.5, 3, 4.5, 6), (0.4, 0.8, 1.6), (0, 0.4, 0.8))
        options = (replace(default, consensus=a, repeat_cost=b, none_cost=c) for a, b, c in grid)
        best = self._best([default, *options], aligner)
        # The best of many close settings is often only the luckiest, so it must win clearly.
        before, after = self._predict(default, aligner), self._predict(best, aligner)
        return best if p_value(self.sentences, before, after) < _SIGNIFICANCE else default

    def tune_paper(self, aligner: Aligner, fixed: PaperSettings) -> PaperSettings:
        """Choose λ."""
        weights = (0.99, 0.98, 0.95, 0.9, 0.8)
        return self._best((replace(fixed, role_weight=weight) for weight in weights), aligner)

    def _best(self, options: Iterable[_Settings], aligner: Aligner) -> _Settings:
        """Give the first of the settings under which cross-sentence inference scores best."""
        return max(
            options, key=lambda s: Scores.of(self.sentences, self._predict(s, aligner)).overall.f1
        )

    def _predict(self, settings: _Settings, aligner: Aligner) -> Sequence[Sequence[Span]]:
        return infer_all(self.scored, Inference.CROSS, aligner, settings).spans

    def _sharpness(self) -> float:
        """Find the power of the scores under which the true labels of given spans are likeliest."""
        pairs = [
            (candidate.scores, LABELS.index(span.role))
            for sentence, scored in zip(self.sentences, self.scored, strict=True)
            if not sentence.complete
            for span, candidate in zip(sentence.spans or (), scored.candidates, strict=True)
        ]
        if len(pairs) < LEAST_SPANS:
            return 1.0
        scores, labels = map(np.array, zip(*pairs, strict=True))

        def likelihood(power: float) -> float:
            odds = np.maximum(scores, 1e-4) ** power
            return float(np.log(odds[np.arange(len(odds)), labels] / odds.sum(axis=1)).sum())

        return max((step / 20 for step in range(8, 41)), key=likelihood)


def can_tune(sentences: Sequence[Sentence]) -> bool:
    """Tell whether there is enough to hold out."""
    processes = by_process([sentence.process for sentence in sentences])
    return len(processes) >= FOLDS and _role_count(sentences) >= LEAST_SPANS


def score_unseen(classifier: RoleClassifier, reading: Reading) -> ScoredSentence:
    """Score a labelled sentence without its labels."""
    return classifier.score_reading(replace(reading, sentence=question(reading.sentence)))


def _role_count(sentences: Iterable[Sentence]) -> int:
    return sum(s.role != Role.NONE for sentence in sentences for s in sentence.spans or ())
