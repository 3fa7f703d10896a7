"""The facts as a spreadsheet: one row a fact, with its best evidence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import IO
from unicodedata import normalize

from kgbuild.corpus.process import Mention, Process
from kgbuild.errors import InputError
from kgbuild.files import parse_rows
from kgbuild.graph.formats import from_cell, write_table
from kgbuild.knowledge.profile import Evidence, Fact, Filler, Profile
from kgbuild.role import ROLES, Role

_KEY = ("process", "role", "filler")
_DETAIL = ("rank", "confidence", "support", "typical", "corrected")
_EVIDENCE = ("sentence", "document", "locator", "start", "end", "score")
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def write_facts(profiles: Iterable[Profile], output: IO[bytes]) -> None:
    """Write the table as CSV."""
    rows = (_row(profile.process, fact) for profile in profiles for fact in profile.facts)
    write_table([(*_KEY, *_DETAIL, *_EVIDENCE), *rows], output.write)


def read_facts(text: str, name: str) -> list[Profile]:
    """Read such a table. Only the columns process, role and filler are needed."""
    slots: dict[tuple[str, Role], dict[str, Fact]] = defaultdict(dict)
    for number, cells in _records(text, name):
        try:
            cells["process"] = _process_label(cells["process"])
            fact = _fact(cells)
        except (ValueError, InputError) as error:
            raise InputError(f"{name}, row {number}: {error}") from error
        slots[cells["process"], fact.role].setdefault(fact.filler.label, fact)
    facts: dict[str, list[Fact]] = defaultdict(list)
    for (process, _), found in slots.items():
        ordered = sorted(found.values(), key=lambda fact: (not fact.rank, fact.rank))
        facts[process] += [replace(fact, rank=rank) for rank, fact in enumerate(ordered, start=1)]
    return [Profile(Process(process), tuple(found)) for process, found in facts.items()]


def _row(process: Process, fact: Fact) -> list[str]:
    row: list[object] = [process.label, fact.role, fact.filler.label, fact.rank, fact.confidence]
    row += [fact.support, str(fact.typical).lower(), str(fact.corrected).lower()]
    for best in fact.evidence[:1]:
        mention = best.mention
        row += [mention.text, mention.document, mention.locator, best.start, best.end, best.score]
    return [*map(str, row), *[""] * (0 if fact.evidence else len(_EVIDENCE))]


def _records(text: str, name: str) -> Iterator[tuple[int, dict[str, str]]]:
    header: list[str] = []
    for number, cells in parse_rows(text.split("\n"), name):
        if header:
            yield number, defaultdict(str, zip(header, map(from_cell, cells), strict=False))
        elif set(_KEY) <= set(names := [cell.lower() for cell in cells]):
            header = names
    if not header:
        raise InputError(f"{name} has no header row with process, role and filler. Add one.")


@cache
def _process_label(name: str) -> str:
    """Write a name as a build would, so that its facts meet the built ones."""
    from kgbuild.corpus.names import group_names

    return group_names([normalize("NFKC", name).rstrip(".")])[0].label


def _fact(cells: dict[str, str]) -> Fact:
    if not cells["filler"]:
        raise ValueError("the filler is empty. Fill it in or delete the row.")
    if cells["role"].lower() not in ROLES:
        raise ValueError(f"the role is {cells['role']!r}, not one of {', '.join(ROLES)}.")
    evidence = []
    if text := cells["sentence"]:
        mention = Mention(cells["process"], text, cells["document"] or "table", cells["locator"])
        end = int(_number(cells, "end", len(text), most=len(text)))
        start = int(_number(cells, "start", 0, most=end - 1))
        evidence.append(Evidence(mention, start, end, _number(cells, "score", 1, most=1)))
    return Fact(
        Role(cells["role"].lower()),
        Filler(normalize("NFC", cells["filler"])),
        rank=int(_number(cells, "rank", 0)),
        confidence=_number(cells, "confidence", 1, most=1),
        support=int(_number(cells, "support", len(evidence))),
        typical=_truth(cells, "typical", True),
        evidence=tuple(evidence),
        corrected=_truth(cells, "corrected", False) or not evidence,
    )


def _number(cells: dict[str, str], column: str, default: float, most: float = 1e9) -> float:
    # Only a share can have a fraction, so a comma in one is a decimal comma.
    text = cells[column].replace(",", ".") if most == 1 else cells[column]
    try:
        number = float(text or default)
    except ValueError:
        number = -1
    if not 0 <= number <= most or (most != 1 and number % 1):
        raise ValueError(f"{column} is {cells[column]!r}, not a plain number from 0 to {most:.0f}.")
    return number


def _truth(cells: dict[str, str], column: str, default: bool) -> bool:
    if cells[column] and cells[column].lower() not in _TRUTH:
        raise ValueError(f"{column} is {cells[column]!r}, not true or false.")
    return _TRUTH.get(cells[column].lower(), default)
