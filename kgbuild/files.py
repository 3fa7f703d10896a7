"""Users' files as text, lines, table rows and JSON Lines records."""

import csv
import io
import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any, BinaryIO

from kgbuild.errors import InputError

LONGEST_LINE = 64_000_000
_BLOCK = 1 << 20
_SEPARATORS = "\t;|,"
_SAMPLED_LINES = 50


def decode(data: bytes) -> str:
    """Turn bytes into text, as UTF-8, UTF-16 with a BOM or Windows-1252."""
    import logging

    from bs4 import UnicodeDammit

    # It logs bytes that it cannot decode, naming no file. Our callers say which and why.
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def read_text(path: Path) -> str:
    """Read a text file, or standard input for ``-``, with every line ending as ``\\n``."""
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    return _plain(decode(data), str(path))


def stream_lines(stream: BinaryIO, name: str) -> Iterator[str]:
    """Yield the lines of a seekable stream of any size, without their endings."""
    from bs4.dammit import EncodingDetector

    rest, marked = EncodingDetector.strip_byte_order_mark(stream.read(4))
    stream.seek(-len(rest), io.SEEK_CUR)
    source = io.TextIOWrapper(stream, marked, errors="replace") if marked else stream
    while block := source.read(_BLOCK):
        end: Any = source.readline(LONGEST_LINE)
        if len(end) == LONGEST_LINE:
            raise InputError(f"{name} has a line of over {LONGEST_LINE:,} characters. Split it.")
        text = block + end if isinstance(block, str) else decode(block + end)
        yield from _plain(text, name).removesuffix("\n").split("\n")


def _plain(text: str, name: str) -> str:
    if "\0" in text:
        raise InputError(f"{name} is a binary file. Save it as text.")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_records(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each object of a JSON Lines file after its place, ``file:line``, for messages."""
    for number, record in parse_records(read_text(path).split("\n"), str(path)):
        yield f"{path}:{number}", record


def parse_records(lines: Iterable[str], name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each object of some JSON Lines after its line number."""
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        place = f"{name}:{number}"
        try:
            record = json.loads(line.lstrip("\ufeff"))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{place} is not JSON ({error}). Write one object a line.") from error
        if not isinstance(record, dict):
            raise InputError(f"{place} is not a JSON object. Write one object a line.")
        yield number, record


def parse_rows(lines: Iterable[str], name: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the filled rows of a table after their row numbers, whatever its separator.

    >>> list(parse_rows(["Title", "", "a; b", "1,5;2"], "table.csv"))
    [(1, ['Title']), (3, ['a', 'b']), (4, ['1,5', '2'])]
    """
    csv.field_size_limit(LONGEST_LINE)
    ended = (f"{line}\n" for line in lines)
    top = list(islice(ended, _SAMPLED_LINES))
    if top and (declared := re.fullmatch(r'"?sep=([^"\n])"?\s*', top[0])):
        separator, top = declared[1], top[1:]
    else:
        separator = max(_SEPARATORS, key=lambda mark: _regularity(top, mark))
        separator = separator if _regularity(top, separator) else ","
    rows = csv.reader(chain(top, ended, ["\n"]), delimiter=separator, skipinitialspace=True)
    try:
        for number, (row, following) in enumerate(pairwise(chain(rows, [None])), start=1):
            if row and following is None:  # the blank line added above fell inside a cell
                raise InputError(f"{name} has a quote in row {number} that never closes. Close it.")
            if any(cells := [cell.strip() for cell in row or ()]):
                yield number, cells
    except csv.Error as error:
        raise InputError(
            f"{name}:{rows.line_num} is not CSV ({error}). Check its quotes."
        ) from error


def _regularity(lines: list[str], separator: str) -> int:
    """Count the rows that a separator splits alike, or none if most rows do not have it."""
    widths = [len(row) for row in csv.reader(lines, delimiter=separator) if "".join(row).strip()]
    split = Counter(width for width in widths if width > 1)
    return max(split.values()) if 2 * split.total() >= len(widths) > 0 else 0
