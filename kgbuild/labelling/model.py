"""A role classifier, an alignment classifier and the settings of inference, as one model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from kgbuild.inference.alignment import Aligner, LabelledCandidates
from kgbuild.inference.joint import Labelling, PaperSettings, Settings, infer
from kgbuild.inference.modes import Inference, Objective
from kgbuild.labelling.model_folder import read_model, write_model
from kgbuild.labelling.processes import by_process, infer_all
from kgbuild.labelling.tuning import HeldOut, can_tune
from kgbuild.progress import Progress, silent
from kgbuild.resources import DATA
from kgbuild.role import LABELS, Role
from kgbuild.roles.classifier import RoleClassifier
from kgbuild.roles.context import describe
from kgbuild.roles.reading import Reading, read_sentences
from kgbuild.roles.spans import ScoredSentence, Sentence

_Choice = Settings | PaperSettings | Objective | None


@dataclass(frozen=True)
class Model:
    """Everything that turns sentences into labelled spans."""

    classifier: RoleClassifier
    aligner: Aligner
    settings: Settings | PaperSettings

    @classmethod
    def train(
        cls,
        sentences: Sequence[Sentence],
        settings: _Choice = None,
        *,
        progress: Progress = silent,
    ) -> Self:
        """Learn from exactly these labelled sentences.

        Settings that are given are kept. Otherwise those of the objective named, or of the default
        one, are chosen by cross-validation on the same sentences.
        """
        labelled = [s for s in sentences if s.spans is not None and s.text.strip()]
        return cls.fit(parse_all(labelled, progress), settings, progress=progress)

    @classmethod
    def fit(
        cls,
        readings: Sequence[Reading],
        settings: _Choice = None,
        *,
        progress: Progress = silent,
    ) -> Self:
        """Do as `train` does, with sentences that are already parsed."""
        progress("Training", 0, 1)
        classifier = RoleClassifier.fit(readings)
        aligner = Aligner.train(labelled_candidates(readings))
        progress("Training", 1, 1)
        if not isinstance(settings, Settings | PaperSettings):
            paper = settings == Objective.PAPER
            settings = PaperSettings() if paper else Settings()
            if can_tune([reading.sentence for reading in readings]):
                held = HeldOut.of(readings, progress)
                settings = (
                    held.tune_paper(aligner, PaperSettings()) if paper else held.tune(aligner)
                )
        return cls(classifier, aligner, settings)

    def save(self, folder: str | Path) -> None:
        """Write the model into a folder, replacing an earlier model and leaving other files."""
        write_model(Path(folder), self.classifier, self.aligner, self.settings)

    @classmethod
    def load(cls, folder: str | Path | None = None) -> Self:
        """Read the model in a folder, or the one that ships with kgbuild."""
        return cls(*read_model(Path(folder or DATA / "model")))

    def infer(
        self, sentences: Sequence[ScoredSentence], mode: Inference = Inference.CROSS
    ) -> Labelling:
        """Label every candidate of scored sentences about one process."""
        return infer(sentences, mode, self.aligner, self.settings)

    def infer_all(
        self, sentences: Sequence[ScoredSentence], mode: Inference = Inference.CROSS
    ) -> Labelling:
        """Label every candidate of scored sentences about any processes."""
        return infer_all(sentences, mode, self.aligner, self.settings)

    def label(self, sentences: Sequence[Sentence], mode: Inference = Inference.CROSS) -> Labelling:
        """Label exactly the spans that a sentence gives, or else find those that have a role."""
        unlabelled = [replace(sentence, complete=False) for sentence in sentences]
        labelling = self.infer_all(self.classifier.score(unlabelled), mode)
        kept = (
            tuple(span for span in spans if sentence.spans is not None or span.role != Role.NONE)
            for sentence, spans in zip(sentences, labelling.spans, strict=True)
        )
        return Labelling(tuple(kept), labelling.proved)


def parse_all(sentences: Sequence[Sentence], progress: Progress = silent) -> list[Reading]:
    """Parse sentences once, for however many models will be fitted to them."""
    readings = []
    for reading in read_sentences(sentences):
        readings.append(reading)
        progress("Parsing", len(readings), len(sentences))
    return readings


def labelled_candidates(readings: Sequence[Reading]) -> list[LabelledCandidates]:
    """Give the alignment classifier the listed spans of each process."""
    listed = [reading for reading in readings if reading.sentence.spans]
    processes = []
    for places in by_process([reading.sentence.process for reading in listed]):
        own = [listed[place] for place in places]
        roles = [[span.role for span in reading.sentence.spans or ()] for reading in own]
        processes.append(
            LabelledCandidates(
                [describe(r.tree, r.anchor, phrase) for r in own for phrase in r.phrases()],
                np.repeat(places, list(map(len, roles))),
                np.array([LABELS.index(role) for row in roles for role in row]),
            )
        )
    return processes
