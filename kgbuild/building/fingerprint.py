"""Hashes of files, and of the code and data that a build's results depend on."""

import hashlib
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import kgbuild
from kgbuild.building.cache import key_of
from kgbuild.resources import DATA, ONTOLOGY

# These only read a finished graph, or are read only in training or as a source.
_WITHOUT_EFFECT = {"cli", "server", "recognition", "bundled", "labels", "starter", "__pycache__"}


def file_digest(path: Path) -> str:
    """Hash a file's content."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def folder_digest(folder: Path) -> str:
    """Hash the content of the files in a folder and below it."""
    return key_of([file_digest(path) for path in _files(folder)])


@cache
def fingerprint() -> str:
    """Hash this installation: its code, shipped model, lexicon, ontology and choice of pipeline."""
    pipeline = Path(os.environ.get("KGBUILD_SPACY_MODEL", "")).name
    folders = Path(kgbuild.__file__).parent, DATA, ONTOLOGY
    return key_of(pipeline, [folder_digest(folder) for folder in folders])


def _files(folder: Path) -> Iterable[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(set(folders) - _WITHOUT_EFFECT)
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))
