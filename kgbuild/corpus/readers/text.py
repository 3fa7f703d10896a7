"""Plain text: hard-wrapped or a paragraph a line, with or without blank lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import BinaryIO

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.citations import is_back_matter
from kgbuild.corpus.readers.prose import Block, Heading, ends_sentence
from kgbuild.corpus.readers.wrapping import BULLET, unwrap
from kgbuild.corpus.words import word_list
from kgbuild.files import stream_lines

_MOST_LINES = 2000
_NARROWEST, _WIDEST = 28, 140
_LONGEST_HEADING = 10
_RULE = re.compile(r"\s*[-=_*~]{3,}\s*")


def read(stream: BinaryIO, name: str) -> Iterator[Block]:
    """Yield headings and paragraphs."""
    return paragraphs(stream_lines(stream, name))


def paragraphs(lines: Iterable[str]) -> Iterator[Block]:
    """Group lines into headings and paragraphs."""
    groups = (group for run in runs(lines) for group in (_groups(run) if run[1:] else [run]))
    for group, following in pairwise(chain(groups, [[""]])):
        text = unwrap(group)
        bullet = BULLET.match(text)
        text = text[bullet.end() :] if bullet else text
        could_head = len(group) == 1 and (not bullet or bullet[0].strip()[0].isdigit())
        heads_prose = not bullet and ends_sentence(following[-1])
        if could_head and (is_title(text) or (heads_prose and _is_fragment(text))):
            yield Heading(text.lstrip("# "))
        else:
            yield Passage(text)


def runs(lines: Iterable[str]) -> Iterator[list[str]]:
    """Group the lines between blank lines, cutting a run before it could fill memory."""
    run: list[str] = []
    size = 0
    for line in lines:
        if filled := bool(line) and not line.isspace():
            run.append(line)
            size += 1 + len(line) // _WIDEST
        full = size > _MOST_LINES and (ends_sentence(line) or size > 2 * _MOST_LINES)
        if run and (full or not filled):
            yield run
            run, size = [], 0
    if run:
        yield run


def _groups(run: Sequence[str]) -> Iterator[list[str]]:
    width = max((len(line) for line in run if len(line) <= _WIDEST), default=_WIDEST)
    group: list[str] = []
    for line in run:
        rule = _RULE.fullmatch(line)
        if group and (rule or not _continues(group[-1].rstrip(), line, width)):
            yield group
            group = []
        if not rule:
            group.append(line)
    if group:
        yield group


def _continues(line: str, following: str, width: int) -> bool:
    """A wrapped line stops only where the next word would not fit."""
    word = following.split(maxsplit=1)[0]
    is_full = len(line) <= _WIDEST and len(line) + len(word) >= max(0.85 * width, _NARROWEST)
    if BULLET.match(following):
        return False
    if ends_sentence(line):
        return is_full
    last = line[-20:].rpartition(" ")[2]
    return is_full or word[0].islower() or last in word_list("function") or last[-1:] in ",;-"


def is_title(text: str) -> bool:
    """Tell whether a line is a heading by its looks alone: short, and in capitals or title case."""
    if not _is_fragment(text.rstrip(":?")):
        return False
    lower = [word for word in text.split() if word.islower() and word not in word_list("function")]
    return not lower or is_back_matter(text)


def _is_fragment(text: str) -> bool:
    short = len(text) < 200 and 0 < len(text.split()) <= _LONGEST_HEADING
    opens = short and (text[0].isupper() or text[0] in "#0123456789")
    return opens and text[-1] not in ",;]" and not ends_sentence(text)
