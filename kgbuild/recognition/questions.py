"""Files of descriptions to recognise, in JSON Lines."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kgbuild.errors import InputError
from kgbuild.files import read_records
from kgbuild.recognition.recognizer import check_question


@dataclass(frozen=True, slots=True)
class Item:
    """One line of a file of questions."""

    id: Any
    question: str
    options: tuple[str, ...]
    answer: str | None
    """The right process, in a file for training or scoring."""


def read_questions(path: Path) -> list[Item]:
    """Read and check every line. A line without an ``id`` is numbered from 1."""
    items = []
    for number, (place, record) in enumerate(read_records(path), start=1):
        question, options = record.get("question"), record.get("options") or []
        if not isinstance(question, str):
            raise InputError(f'{place} has no "question". Give the description as that string.')
        if not isinstance(options, list) or not all(isinstance(name, str) for name in options):
            raise InputError(f'{place} has bad "options". Give a list of names, or leave it out.')
        try:
            check_question(question, options)
        except InputError as error:
            raise InputError(f"{place}: {error}") from error
        items.append(Item(record.get("id", number), question, tuple(options), record.get("answer")))
    return items
