"""A role classifier, an alignment classifier and the settings of inference, as one model."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np

from kgbuild.inference.alignment import Aligner, LabelledCandidates
from kgbuild.inference.joint import Labelling, Settings, infer
from kgbuild.inference.modes import Inference
from kgbuild.resources import DATA
from kgbuild.role import LABELS
from kgbuild.roles.classifier import RoleClassifier
from kgbuild.roles.spans import ScoredSentence, Sentence


@dataclass(frozen=True)
class Model:
    classifier: RoleClassifier
    aligner: Aligner
    settings: Settings

    @classmethod
    def train(cls, sentences: Sequence[Sentence], settings: Settings | None = None) -> Self:
        classifier = RoleClassifier.train(sentences)
        by = defaultdict(list)
        for i, (sentence, scored) in enumerate(
            zip(sentences, classifier.score(sentences), strict=True)
        ):
            for span, candidate in zip(sentence.spans or (), scored.candidates, strict=True):
                by[sentence.process].append((candidate.context, i, LABELS.index(span.role)))
        processes = [
            LabelledCandidates(
                [r[0] for r in rows], np.array([r[1] for r in rows]), np.array([r[2] for r in rows])
            )
            for rows in by.values()
        ]
        return cls(classifier, Aligner.train(processes), settings or Settings())

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.classifier.save(folder)
        record = {"format": 1, "aligner": asdict(self.aligner), "settings": asdict(self.settings)}
        (folder / "model.json").write_text(json.dumps(record, indent=2) + "\n", "utf-8")

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        folder = folder or DATA / "model"
        record = json.loads((folder / "model.json").read_text("utf-8"))
        return cls(
            RoleClassifier.load(folder),
            Aligner(**record["aligner"]),
            Settings(**record["settings"]),
        )

    def infer(
        self, sentences: Sequence[ScoredSentence], mode: Inference = Inference.CROSS
    ) -> Labelling:
        return infer(sentences, mode, self.aligner, self.settings)
