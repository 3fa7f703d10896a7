"""A role classifier, an alignment classifier and the settings of inference, as one model."""

import tempfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

import msgspec
import numpy as np

from kgbuild.errors import InputError, ModelError
from kgbuild.inference.alignment import Aligner, LabelledCandidates
from kgbuild.inference.joint import Labelling, PaperSettings, Settings, infer
from kgbuild.inference.modes import Inference, Objective
from kgbuild.inference.similarity import FEATURES
from kgbuild.labelling.processes import by_process, infer_all
from kgbuild.labelling.tuning import HeldOut, can_tune
from kgbuild.progress import Progress, silent
from kgbuild.resources import DATA
from kgbuild.role import LABELS, Role
from kgbuild.roles.classifier import RoleClassifier
from kgbuild.roles.context import describe
from kgbuild.roles.reading import Reading, read_sentences
from kgbuild.roles.spans import ScoredSentence, Sentence

FORMAT = 1
_Choice = Settings | PaperSettings | Objective | None
_FILE = "model.json"
_TRAIN = "Train one with `kgbuild train FILE --output DIR`."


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

    def save(self, folder: Path) -> None:
        """Write the model into a folder, replacing an earlier model and leaving other files."""
        objective = "paper" if isinstance(self.settings, PaperSettings) else "consensus"
        record = {"format": FORMAT, objective: self.settings, "aligner": self.aligner}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # Written aside first, so that a full disk leaves the earlier model whole.
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                self.classifier.save(Path(scratch))
                text = msgspec.json.format(msgspec.json.encode(record))
                Path(scratch, _FILE).write_bytes(text + b"\n")
                for path in Path(scratch).iterdir():
                    path.replace(folder / path.name)
        except OSError as error:
            raise InputError(
                f"Cannot write a model to {folder}: {error.strerror}. Choose another folder."
            ) from error

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """Read the model in a folder, or the one that ships with kgbuild."""
        folder = folder or DATA / "model"
        if not (folder / _FILE).is_file():
            raise ModelError(f"{folder} holds no model: it has no {_FILE}. {_TRAIN}")
        try:
            text = (folder / _FILE).read_bytes()
            version = msgspec.json.decode(text, type=_Version).format
            if version > FORMAT:
                raise ModelError(
                    f"The model in {folder} has format {version}, newer than this kgbuild's "
                    f"{FORMAT}. Upgrade kgbuild, or train the model again."
                )
            record = msgspec.json.decode(text, type=_Record)
            if unknown := record.aligner.weights.keys() - FEATURES.keys():
                raise ValueError(f"no alignment feature is called {min(unknown)!r}")
            settings = record.paper or record.consensus
            return cls(RoleClassifier.load(folder), record.aligner, settings)
        except (OSError, EOFError, ValueError, KeyError, BadZipFile, zlib.error) as error:
            raise ModelError(f"The model in {folder} is damaged ({error}). {_TRAIN}") from error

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


@dataclass(frozen=True, slots=True)
class _Version:
    format: int


@dataclass(frozen=True, slots=True)
class _Record:
    aligner: Aligner
    consensus: Settings = field(default_factory=Settings)
    paper: PaperSettings | None = None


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
