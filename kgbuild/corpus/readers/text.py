"""Plain text."""

from collections.abc import Iterator
from itertools import groupby
from typing import BinaryIO

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.prose import Block
from kgbuild.files import stream_lines


def read(stream: BinaryIO, name: str) -> Iterator[Block]:
    """Yield the paragraphs between blank lines."""
    for filled, lines in groupby(stream_lines(stream, name), lambda line: bool(line.strip())):
        if filled:
            yield Passage(" ".join(lines))
