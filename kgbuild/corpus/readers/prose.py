"""From a format's headings and paragraphs to passages: located, cleaned, without references."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.citations import drop_citations, is_back_matter, is_credit, is_reference

LONGEST_PASSAGE = 20_000
"""In characters. A longer paragraph is cut between sentences."""
_LONGEST_LOCATOR = 120
_RESUMING = 200
"""A paragraph of prose this long ends a reference list, in case the next heading was missed."""
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table) [A-Z]?\d[\d.]*[:.] (?=[A-Z(])")
_STRAY_EMPHASIS = re.compile(r"(?<![_*])(?:__|\*\*)(?![_*])")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad"
    r"\u200b\u200c\u200e\u200f\u2060\ud800-\uf8ff\ufeff\ufffe\uffff]"
)
_INLINE_TAG = re.compile(r"</?(?:jats:)?(?:[abiu]|em|strong|span|su[bp]|italic|bold)(?: [^<>]*)?>")
_BLOCK_TAG = re.compile(r"</?(?:jats:)?(?:p|br|div|li|[ou]l|h\d|sec|title)(?:[ /][^<>]*)?>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_SENTENCE_END = re.compile(r"""[.!?:]["'”’)\]]*$""")


@dataclass(frozen=True, slots=True)
class Heading:
    """The title of the section that follows."""

    text: str


Block = Heading | Passage


def prose(blocks: Iterable[Block]) -> Iterator[Passage]:
    """Yield clean paragraphs, each located by its section unless its reader gave a place."""
    section, in_back_matter = "", False
    for block in blocks:
        if isinstance(block, Heading):
            if title := drop_citations(tidy(block.text[:LONGEST_PASSAGE]))[:_LONGEST_LOCATOR]:
                section, in_back_matter = title, is_back_matter(title)
            continue
        for text in map(tidy, pieces(block.text)):
            if is_reference(text) or (in_back_matter and is_credit(text)):
                continue
            if in_back_matter and len(text) >= _RESUMING:
                section, in_back_matter = "", False
            if any(map(str.isalpha, text := _without_marks(text))):
                yield Passage(text, block.locator or section, block.process)


def _without_marks(text: str) -> str:
    if caption := _CAPTION.match(text):
        text = text[caption.end() :].partition(" Source:")[0]
    if "__" in text or "**" in text:
        text = tidy(_STRAY_EMPHASIS.sub("", text))
    return drop_citations(text)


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


def without_html(text: str) -> str:
    """Remove the HTML that exports leave in a field.

    >>> without_html("<i>Ice</i> &amp; snow, if T<0")
    'Ice & snow, if T<0'
    """
    text = _BLOCK_TAG.sub("\n\n", _INLINE_TAG.sub("", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def ends_sentence(text: str) -> bool:
    """Tell whether text stops where a sentence could."""
    return bool(_SENTENCE_END.search(text.rstrip()[-4:]))


def is_prose_cell(text: str, shortest: int = 15) -> bool:
    """Tell a table's sentences from its labels and numbers, by a full stop or by length."""
    words = sum(word.isalpha() for word in text[:1000].split())
    return words >= shortest or (words >= 2 and ends_sentence(text))


def pieces(text: str) -> Iterator[str]:
    """Cut text that is too long for one passage, between sentences where it has any."""
    start = 0
    while len(text) - start > LONGEST_PASSAGE:
        stop = start + LONGEST_PASSAGE
        cut = text.rfind(". ", start, stop) + 1 or text.rfind(" ", start + 1, stop) + 1 or stop
        yield text[start:cut]
        start = cut
    yield text[start:]
