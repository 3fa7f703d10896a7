"""The table in which a user writes corrections, saved from a text editor or a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from kgbuild.errors import InputError
from kgbuild.files import parse_rows, read_text
from kgbuild.role import ROLES, Role

VERSION = 1
COLUMNS = ("correction", "process", "role", "filler", "into")
LONGEST_CELL = 200
MOST_LINES = 10_000

_STAMP = re.compile(r"^\W*(?:kgbuild corrections\W*)?version\W*(\d{1,9})(?:\.\d+)?\W*$", re.I)
_ROLE_NAMES = {name: role for role in ROLES for name in (role.value, f"{role}s")}


class Change(StrEnum):
    """What a correction does."""

    ADD = "add"
    REJECT = "reject"
    MERGE = "merge"


_EXAMPLES = {
    Change.ADD: "add, evaporation, enabler, heat",
    Change.REJECT: "reject, evaporation, enabler, cloud",
    Change.MERGE: "merge, , , steam, water vapor",
}


@dataclass(frozen=True, slots=True)
class Correction:
    """One row of the table. Without a process or a role, it holds for all of them."""

    change: Change
    process: str = ""
    role: Role | None = None
    filler: str = ""
    into: str = ""
    line: int = 0


def read_corrections(path: Path) -> list[Correction]:
    """Read a corrections file, or raise `InputError` naming the first line that is wrong."""
    rows = list(_rows(path))
    header = next((at for at, (_, cells) in enumerate(rows) if _is_header(cells)), None)
    columns: Sequence[str] = COLUMNS
    corrections = []
    for at, (line, cells) in enumerate(rows):
        if at == header:
            columns = [cell.lower() for cell in cells]
        is_title = header is not None and at < header and cells[0].lower() not in _EXAMPLES
        if not is_title and not _is_header(cells):
            corrections.append(_correction(cells, columns, path, line))
    return corrections


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and cells of each row that is not blank, a comment or the stamp."""
    lines = read_text(path).split("\n")
    if sum(any(map(str.isalnum, line)) for line in lines) > MOST_LINES:
        raise InputError(f"{path} has over {MOST_LINES:,} lines. Is it a corrections file?")
    for number, line in enumerate(lines):
        if (stamp := _STAMP.match(line)) and int(stamp[1]) > VERSION:
            raise InputError(
                f"{path} is a version {stamp[1]} corrections file, and this kgbuild reads "
                f"version {VERSION}. Upgrade kgbuild."
            )
        if stamp or line.lstrip().startswith("#"):
            lines[number] = ""
    for number, row in parse_rows(lines, str(path)):
        if not row[0].startswith("#"):
            yield number, [" ".join(cell.split()) for cell in row]


def _is_header(cells: Sequence[str]) -> bool:
    return {"correction", "process"} <= {cell.lower() for cell in cells}


def _correction(cells: Sequence[str], columns: Sequence[str], path: Path, line: int) -> Correction:
    named = dict(zip(columns, cells, strict=False))
    word, process, role, filler, into = (named.get(column, "") for column in COLUMNS)
    if word.lower() not in _EXAMPLES:
        raise InputError(
            f"{path}, line {line}: {word[:40]!r} is not a correction. Write add, reject or merge "
            f"and then a comma, as in `{_EXAMPLES[Change.ADD]}`, or start a comment with #."
        )
    change = Change(word.lower())
    correction = Correction(change, process, _ROLE_NAMES.get(role.lower()), filler, into, line)
    if role and not correction.role:
        mistake = f"{role[:40]!r} is not a role. Write undergoer, enabler, action or result"
    elif any(cells[len(columns) :]) or (into and change is not Change.MERGE):
        mistake = (
            "it has too many cells. Quote a name that holds a comma, and give one filler a line"
        )
    else:
        mistake = _mistake(correction)
    if mistake:
        raise InputError(f"{path}, line {line}: {mistake}, as in `{_EXAMPLES[change]}`.")
    return correction


def _mistake(correction: Correction) -> str:
    change, process, filler = correction.change, correction.process, correction.filler
    for name in filter(None, (process, filler, correction.into)):
        if len(name) > LONGEST_CELL or not name.isprintable() or not any(map(str.isalnum, name)):
            return f"{name[:40]!r} is not a name. Write words, at most {LONGEST_CELL} characters"
    if change is Change.ADD and not (process and correction.role and filler):
        return "the fact is incomplete. Give a process, a role and a filler"
    if change is Change.MERGE and not (filler and correction.into):
        return "a merge needs two fillers. Put them in the columns filler and into"
    if change is Change.REJECT and not filler and (correction.role or not process):
        return "it names nothing to reject. Give a process alone, or a fact"
    return ""
