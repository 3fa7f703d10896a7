"""Sentences and their spans as JSON Lines."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kgbuild.corpus.names import LONGEST_NAME
from kgbuild.errors import InputError
from kgbuild.files import read_records
from kgbuild.labelling.authors import authors_records
from kgbuild.role import LABELS, Role
from kgbuild.roles.spans import Sentence, Span

LONGEST_TEXT = 5_000
MOST_SPANS = 500
_SPAN_FORM = '{"start": 0, "end": 5, "role": "undergoer"}'

Record = dict[str, Any]


@dataclass(frozen=True, slots=True)
class LabelledFile:
    """The sentences of a file, and the ``fold`` that each gives, if any."""

    sentences: tuple[Sentence, ...]
    folds: tuple[str | None, ...]


def read_unlabelled(path: Path) -> list[Sentence]:
    """Read sentences to label. Any roles are ignored, and a missing ``id`` is the line number."""
    return [_sentence(place, record, with_roles=False) for place, record in read_records(path)]


def read_labelled(path: Path) -> LabelledFile:
    """Read labelled sentences from JSON Lines, or from a folder laid out as Louvan et al.'s.

    Unless a record says otherwise, it is complete when the file lists no ``none`` span at all.
    """
    records = list(authors_records(path) if path.is_dir() else read_records(path))
    sentences = [_sentence(place, record, with_roles=True) for place, record in records]
    roles = {span.role for sentence in sentences for span in sentence.spans or ()}
    if roles <= {Role.NONE}:
        raise InputError(f"{path} has no span with a role. List spans such as {_SPAN_FORM}.")
    for index, (place, record) in enumerate(records):
        complete = record.get("complete")
        if not isinstance(complete, bool | None):
            raise InputError(f'{place}: "complete" must be true or false, without quotes.')
        complete = Role.NONE not in roles if complete is None else complete
        sentences[index] = replace(sentences[index], complete=complete)
    folds = (record.get("fold") for _, record in records)
    return LabelledFile(tuple(sentences), tuple(None if f is None else str(f) for f in folds))


def labelled_line(sentence: Sentence, spans: Sequence[Span]) -> str:
    """Write a sentence's labels as a line of JSON."""
    listed = [{"start": s.start, "end": s.end, "role": s.role, "score": s.score} for s in spans]
    return json.dumps({"id": sentence.id, "spans": listed})


def _sentence(place: str, record: Record, *, with_roles: bool) -> Sentence:
    process, text = _string(place, record, "process"), _string(place, record, "text")
    if len(process) > LONGEST_NAME or not any(map(str.isalpha, process)):
        raise InputError(
            f'{place}: "process" must be a name of at most {LONGEST_NAME} characters, '
            'such as "evaporation".'
        )
    if len(text) > LONGEST_TEXT:
        raise InputError(
            f'{place}: "text" has over {LONGEST_TEXT:,} characters. Give one sentence a line.'
        )
    name, listed = record.get("id", int(place.rpartition(":")[2])), record.get("spans")
    if listed is None and not with_roles:
        return Sentence(process.strip(), text, None, name)
    if not isinstance(listed, list):
        raise InputError(f'{place} has no list of "spans". Write "spans": [{_SPAN_FORM}].')
    if len(listed) > MOST_SPANS:
        raise InputError(f"{place} has over {MOST_SPANS} spans. Give one sentence a line.")
    spans = (_span(place, text, span, with_roles) for span in listed)
    return Sentence(process.strip(), text, tuple(spans), name)


def _string(place: str, record: Record, key: str) -> str:
    value = record.get(key)
    if not isinstance(value, str):
        raise InputError(f'{place} has no "{key}". Give each line a "process" and a "text" string.')
    # Half of a surrogate pair cannot be parsed. One "?" for each keeps the offsets.
    return value.encode(errors="replace").decode()


def _span(place: str, text: str, span: object, with_role: bool) -> Span:
    if not isinstance(span, dict):
        raise InputError(f"{place}: a span is not an object. Write it as {_SPAN_FORM}.")
    start, end = _offset(place, span, "start"), _offset(place, span, "end")
    if not 0 <= start < end <= len(text) or text.isspace():
        raise InputError(
            f"{place}: the span from {start} to {end} is not a stretch of the text, which has "
            f"{len(text)} characters. Count characters from 0, and end after the last one."
        )
    if not with_role:
        return Span(start, end)
    role = str(span.get("role", "")).strip().lower()
    if span.get("role") is None or role not in LABELS:
        raise InputError(
            f"{place}: the span {text[start:end][:40]!r} has "
            + (f"the unknown role {role[:40]!r}" if span.get("role") else 'no "role"')
            + f". Use one of {', '.join(LABELS)}."
        )
    return Span(start, end, Role(role))


def _offset(place: str, span: Record, key: str) -> int:
    """Accept 5 however a spreadsheet or a data frame has written it: 5, 5.0 or "5"."""
    digits = str(span.get(key)).strip().removesuffix(".0")
    if not digits.isdecimal() or len(digits) > 9:
        raise InputError(
            f'{place}: a span\'s "{key}" must be a whole number from 0, as in {_SPAN_FORM}.'
        )
    return int(digits)
