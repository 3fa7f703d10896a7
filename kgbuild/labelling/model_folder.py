"""The files in which a model is kept."""

import tempfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import BadZipFile

import msgspec

from kgbuild.errors import InputError, ModelError
from kgbuild.inference.alignment import Aligner
from kgbuild.inference.joint import PaperSettings, Settings
from kgbuild.inference.similarity import FEATURES
from kgbuild.roles.classifier import RoleClassifier

FORMAT = 1
_FILE = "model.json"
_TRAIN = "Train one with `kgbuild train FILE --output DIR`."
_DAMAGE = (OSError, EOFError, ValueError, KeyError, BadZipFile, zlib.error, msgspec.DecodeError)


@dataclass(frozen=True, slots=True)
class _Version:
    format: int


@dataclass(frozen=True, slots=True)
class _Record:
    aligner: Aligner
    consensus: Settings = field(default_factory=Settings)
    paper: PaperSettings | None = None


def write_model(
    folder: Path, classifier: RoleClassifier, aligner: Aligner, settings: Settings | PaperSettings
) -> None:
    """Write a model's parts, and leave the folder's other files."""
    objective = "paper" if isinstance(settings, PaperSettings) else "consensus"
    record = {"format": FORMAT, objective: settings, "aligner": aligner}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Written aside first, so that a full disk leaves the earlier model whole.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            classifier.save(Path(scratch))
            text = msgspec.json.format(msgspec.json.encode(record))
            Path(scratch, _FILE).write_bytes(text + b"\n")
            for path in Path(scratch).iterdir():
                path.replace(folder / path.name)
    except OSError as error:
        raise InputError(
            f"Cannot write a model to {folder}: {error.strerror}. Choose another folder."
        ) from error


def read_model(folder: Path) -> tuple[RoleClassifier, Aligner, Settings | PaperSettings]:
    """Read a model's parts, or raise `ModelError`."""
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
        return RoleClassifier.load(folder), record.aligner, settings
    except _DAMAGE as error:
        raise ModelError(f"The model in {folder} is damaged ({error}). {_TRAIN}") from error
