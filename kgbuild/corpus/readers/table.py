"""CSV and TSV: the columns headed ``text`` or the like, or else every cell that is prose."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import BinaryIO

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.prose import Block, ends_sentence, is_prose_cell, without_html
from kgbuild.corpus.readers.records import record_passages
from kgbuild.corpus.words import word_list
from kgbuild.files import parse_rows, stream_lines

_ROWS_ABOVE_HEADER = 10


def read(stream: BinaryIO, name: str) -> Iterator[Block]:
    """Yield each row's prose, located by its row number as a spreadsheet shows it."""
    rows = parse_rows(stream_lines(stream, name), name)
    top = list(islice(rows, _ROWS_ABOVE_HEADER))
    for index, (_, cells) in enumerate(top):
        header = [cell.lower() for cell in cells]
        if not word_list("text-fields").isdisjoint(header):
            return _by_header(header, chain(top[index + 1 :], rows))
    return (
        Passage(without_html(cell), f"row {number}")
        for number, cells in chain(top, rows)
        for cell in _mended(cells)
        if is_prose_cell(cell, shortest=5)
    )


def _mended(cells: list[str]) -> list[str]:
    """Join again a sentence that was typed without quotes and so split at its commas."""
    mended = [""]
    for cell in cells:
        opened = mended[-1][:1].isupper() and not ends_sentence(mended[-1])
        if opened and " " in mended[-1] and cell[:1].islower():
            mended[-1] += f", {cell}"
        else:
            mended.append(cell)
    return mended


def _by_header(header: list[str], rows: Iterator[tuple[int, list[str]]]) -> Iterator[Passage]:
    for number, cells in rows:
        if len(cells) > len(header) and header[-1] in word_list("text-fields"):
            # Typed by hand: the last column's commas are not quoted.
            cells[len(header) - 1 :] = [", ".join(filter(None, cells[len(header) - 1 :]))]
        if [cell.lower() for cell in cells] != header:
            yield from record_passages(dict(zip(header, cells, strict=False)), f"row {number}")
