"""From a format's headings and paragraphs to passages: located, cleaned, without references."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kgbuild.corpus.passage import Passage

LONGEST_PASSAGE = 20_000
"""In characters. A longer paragraph is cut between sentences."""
_LONGEST_LOCATOR = 120
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile(
    "[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u2060\ufeff\ufffe\uffff\ud800-\udfff]"
)


@dataclass(frozen=True, slots=True)
class Heading:
    """The title of the section that follows. Level 1 is the outermost."""

    text: str
    level: int = 1


Block = Heading | Passage


def prose(blocks: Iterable[Block]) -> Iterator[Passage]:
    """Yield clean paragraphs, each located by its section unless its reader gave a place."""
    section = ""
    for block in blocks:
        text = tidy(block.text)
        if isinstance(block, Heading):
            section = text[:_LONGEST_LOCATOR] or section
        elif text:
            for piece in _pieces(text):
                yield Passage(piece, block.locator or section, block.process)


def tidy(text: str) -> str:
    """Collapse white space, spell out ligatures and drop invisible characters.

    >>> tidy("a  \\ufb02u\\xadid")
    'a fluid'
    """
    if not text.isprintable():
        text = " ".join(_INVISIBLE.sub("", text).split())
    elif "  " in text:
        text = " ".join(text.split())
    if not text.isascii():
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = unicodedata.normalize("NFC", text)
    return text.strip()


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > LONGEST_PASSAGE:
        stop = start + LONGEST_PASSAGE
        cut = text.rfind(". ", start, stop) + 1 or text.rfind(" ", start + 1, stop) + 1 or stop
        yield text[start:cut].strip()
        start = cut
    yield text[start:].strip()
