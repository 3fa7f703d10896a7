"""JSON Lines: one object a line, with its prose under ``text`` or a like key."""

from collections.abc import Iterator, Mapping
from typing import BinaryIO

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.prose import Block, tidy, without_html
from kgbuild.corpus.readers.text import paragraphs
from kgbuild.corpus.words import word_list
from kgbuild.errors import InputError
from kgbuild.files import parse_records, stream_lines


def read(stream: BinaryIO, name: str) -> Iterator[Block]:
    """Yield each record's paragraphs."""
    has_text = False
    for number, record in parse_records(stream_lines(stream, name), name):
        fields = {key.strip().lower(): value for key, value in record.items()}
        for passage in record_passages(fields, f"line {number}"):
            has_text = True
            yield passage
    if not has_text:
        raise InputError(f'{name} has no record with a "text" field. Put the prose under "text".')


def record_passages(fields: Mapping[str, object], place: str) -> Iterator[Passage]:
    """Yield the paragraphs of a record or row whose keys are in lower case."""
    process, locator = fields.get("process"), fields.get("locator")
    process = process if isinstance(process, str) else ""
    locator = locator if isinstance(locator, str) else place
    for key in sorted(fields.keys() & word_list("text-fields")):
        value = fields[key]
        for text in value if isinstance(value, list) else [value]:
            if isinstance(text, str):
                lines = without_html(text).splitlines()
                texts = [block.text for block in paragraphs(lines)] if len(lines) > 1 else lines
                yield from (Passage(part, tidy(locator), tidy(process)) for part in texts)
