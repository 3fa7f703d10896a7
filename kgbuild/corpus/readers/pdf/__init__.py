"""PDF: glyphs to lines, lines to reading order, and that to paragraphs."""

from collections.abc import Iterator
from typing import BinaryIO

from kgbuild.corpus.readers.pdf.columns import reading_order
from kgbuild.corpus.readers.pdf.lines import read_pages
from kgbuild.corpus.readers.pdf.margins import without_line_numbers, without_running_heads
from kgbuild.corpus.readers.pdf.paragraphs import paragraphs
from kgbuild.corpus.readers.prose import Block


def read(stream: BinaryIO, name: str) -> Iterator[Block]:
    """Yield headings, and paragraphs located by page."""
    pages = without_running_heads([without_line_numbers(page) for page in read_pages(stream, name)])
    return paragraphs([column for page in pages for column in reading_order(page)])
