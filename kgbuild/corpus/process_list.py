"""A user's list of process names, typed or saved from a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from pathlib import Path

from kgbuild.corpus.readers.prose import tidy, without_html
from kgbuild.corpus.words import word_list
from kgbuild.errors import InputError
from kgbuild.files import parse_rows, read_text

MOST_NAMES = 100_000
_ROWS_ABOVE_HEADER = 6
_LONGEST_NAME = 6
"""In words, for telling a column of names from a column of notes."""
_COMMENT = re.compile(r"(?:^|\s)(?:#(?![,;\t])|//).*")
_MARKER = re.compile(
    r"^\s*(?:[-*+•◦▪‣·–—]\s*)?(?:\[[ xX]\] |\(?\d+[.)](?!\d)\s*|\d+ +|[a-z][.)] )?"
)
_GLOSS = re.compile(r"\s+(?:[-–—=]+\s.*|\([^()]*\)\W*$)")
_PROCESS_HEADER = re.compile(
    r"process(?:es)?(?:[ _-]?(?:name|label|term)s?)?|name of (?:the )?process"
)
_TITLE = re.compile(
    r"\bprocesses\b|\b(?:list|vocabulary|glossary|spreadsheet|worksheet|key ?words|key terms)\b"
    r"|\b(?:year|grade|unit|chapter|week|lesson|table|sheet) ?\d|\d{4}"
)
_PROCESS_LIKE = re.compile(r"(?:ion|ing|sis|ism|ment|cycle|ance|ence|phase|decay|growth|al)s?$")

Row = Sequence[str]


def read_process_list(path: Path) -> list[str]:
    """Give the distinct names in a list, in order."""
    text = without_html(read_text(path))
    lines = [_COMMENT.sub("", line).strip(" ") for line in text.split("\n")]
    if len(lines) > MOST_NAMES:
        raise InputError(f"{path} has over {MOST_NAMES:,} lines. Give a list of process names.")
    rows = [cells for _, cells in parse_rows(lines, str(path))]
    is_typed = not any(re.search(r'[,;](?! |$)|\t|"|\|', line) for line in lines)
    cells = _under_header(rows)
    cells = _without_header(rows, is_typed) if cells is None else cells
    names = dict.fromkeys(name for name in map(_name, cells) if any(map(str.isalpha, name)))
    if not names:
        raise InputError(f"{path} names no process. Write one name a line, such as evaporation.")
    return list(names)


def _under_header(rows: Sequence[Row]) -> list[str] | None:
    """Give the cells of the column of names, if there are several columns under a header."""
    for index, row in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        header = [_name(cell).lower() for cell in row]
        named = [n for n, cell in enumerate(header) if _PROCESS_HEADER.fullmatch(cell)]
        named += [n for n, cell in enumerate(header) if cell in word_list("name-headers")]
        others = sum(cell in word_list("other-headers") for cell in header)
        is_list = len(rows) == 1 and any(map(_PROCESS_LIKE.search, header))
        if len(row) > 1 and not is_list and (named or 2 * others >= len(row)):
            below = [cells for cells in rows[index + 1 :] if cells != row]
            return _column(below, named[0]) if named else _name_columns(below)
    return None


def _without_header(rows: Sequence[Row], is_typed: bool) -> list[str]:
    headers = [n for n, row in enumerate(rows[:_ROWS_ABOVE_HEADER]) if _is_header(row)]
    above = rows[: headers[0]] if headers else []
    rows = [row for row in above if _PROCESS_LIKE.search(row[0].lower())] + list(rows[len(above) :])
    rows = list(dropwhile(_is_title, (row for row in rows if not _is_header(row))))
    if not is_typed and len(rows) > 1 and len({len(row) for row in rows}) == 1:
        return _name_columns(rows)
    return [name for row in rows for name in _listed(row)]


def _is_header(row: Row) -> bool:
    text = _name("".join(row)).lower()
    return bool(_PROCESS_HEADER.fullmatch(text)) or text in word_list("name-headers")


def _is_title(row: Row) -> bool:
    first, *others = filter(None, row)
    return not others and not first.partition(":")[2].strip(" 0123456789-/.:") and _titled(first)


def _titled(text: str) -> bool:
    return bool(_TITLE.search(text.lower()))


def _column(rows: Sequence[Row], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row)]


def _name_columns(rows: Sequence[Row]) -> list[str]:
    """Give the cells of the columns that look most like process names."""
    scores = []
    for index in range(max(map(len, rows), default=0)):
        cells = {_name(cell).lower() for cell in _column(rows, index)}
        short = [c for c in cells if any(map(str.isalpha, c)) and len(c.split()) <= _LONGEST_NAME]
        likely = sum(bool(_PROCESS_LIKE.search(cell)) for cell in short)
        scores.append(likely + len(short) / (10 * len(rows)))
    kept = [index for index, score in enumerate(scores) if 2 * score >= max(scores)]
    return [row[index] for row in rows for index in kept if index < len(row)]


def _listed(row: Row) -> Iterator[str]:
    """Yield the names on a typed line: "Water cycle: melting, freezing and boiling"."""
    line = _GLOSS.sub("", ", ".join(filter(None, row)))
    label, colon, rest = line.partition(":")
    if colon and not _titled(label) and "," not in rest and not _PROCESS_LIKE.search(rest):
        yield from [label] if rest or _PROCESS_LIKE.search(label) else []
        return
    *names, last = re.split("[,;]", rest if colon else line)
    yield from names
    yield from re.split(r"\s(?:and|&)\s", last) if names else [last]


def _name(cell: str) -> str:
    name = _GLOSS.sub("", _MARKER.sub("", tidy(cell)))
    return name.strip(" \"'“”‘’*_`[].:")
