"""Results on standard output: always UTF-8, and never anything that a terminal would obey."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from typing import IO

import typer

from kgbuild.errors import InputError
from kgbuild.graph.formats import printable

_NARROWEST_COLUMN = 12
_GAP = "  "


@contextmanager
def binary_output() -> Iterator[IO[bytes]]:
    """Give standard output for bytes."""
    try:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot write the output: {error.strerror}. Free some space.") from error


def write_lines(lines: Iterable[str]) -> None:
    """Write text, styled only if a person is watching."""
    text = "".join(f"{line}\n" for line in lines)
    if sys.stdout.isatty():
        typer.echo(text, nl=False)
    else:
        with binary_output() as output:
            output.write(text.encode(errors="replace"))


def styled(text: str, *, colour: str | None = None, bold: bool = False, dim: bool = False) -> str:
    """Style text for a terminal, unless the output goes elsewhere or NO_COLOR is set."""
    return typer.style(text, fg=colour, bold=bold, dim=dim) if is_styled() else text


def is_styled() -> bool:
    """Tell whether `styled` has any effect."""
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def width() -> int:
    """Give the terminal's width. A file or a pipe has no limit."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize


def table(columns: Sequence[str], rows: Sequence[Sequence[object]], room: int = 0) -> list[str]:
    """Lay out a table, wrapping its widest columns to fit the terminal.

    >>> print(*table(["filler", "rank"], [["water", 1], ["heat", None]]), sep="\\n")
    filler  rank
    ──────  ────
    water      1
    heat
    """
    cells = [[_shown(value) for value in row] for row in (columns, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    widest, room = max(widths, default=0), (room or width()) - len(_GAP) * (len(widths) - 1)
    widest = min(widest, max(room, _NARROWEST_COLUMN))
    while widest > _NARROWEST_COLUMN and sum(min(size, widest) for size in widths) > room:
        widest -= 1
    # One huge cell must not pad every other row of a piped table.
    padded = [min(size, widest, 200) for size in widths]
    numeric = [all(not isinstance(row[i], str) for row in rows) for i in range(len(columns))]

    def lines(row: list[str]) -> Iterable[str]:
        wrapped = ([cell] if len(cell) <= widest else textwrap.wrap(cell, widest) for cell in row)
        for parts in zip_longest(*wrapped, fillvalue=""):
            layout = zip(parts, padded, numeric, strict=True)
            yield _GAP.join(p.rjust(n) if right else p.ljust(n) for p, n, right in layout).rstrip()

    header = [styled(line, bold=True) for line in lines(cells[0])]
    rule = _GAP.join("─" * size for size in padded)
    return [*header, rule, *(line for row in cells[1:] for line in lines(row))]


def count(number: int, noun: str) -> str:
    """Put a number before a noun.

    >>> count(1, "row"), count(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else printable(str(value))
