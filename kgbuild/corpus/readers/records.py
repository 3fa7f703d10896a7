"""JSON Lines: one object a line, with its prose under ``text``."""

from collections.abc import Iterator
from typing import BinaryIO

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.prose import Block
from kgbuild.files import parse_records, stream_lines


def read(stream: BinaryIO, name: str) -> Iterator[Block]:
    """Yield each record's text."""
    for number, record in parse_records(stream_lines(stream, name), name):
        yield Passage(str(record.get("text", "")), f"line {number}", record.get("process") or "")
