"""Word documents, with tracked changes accepted."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import BinaryIO

import docx
from docx.opc.exceptions import OpcError
from lxml import etree

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.citations import is_back_matter, superscript
from kgbuild.corpus.readers.prose import Block, Heading, ends_sentence, is_prose_cell
from kgbuild.corpus.readers.source import archive, corrupt
from kgbuild.corpus.readers.tree import Element, tag

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_HEADING = re.compile(r"heading [1-9]|title")
_NOT_PROSE = re.compile(r"bibliography|source code|^toc |^(?:author|date)$")
_NOT_SHOWN = frozenset({"del", "moveFrom", "Fallback", "oMathPara"})
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_LONGEST_HEADING = 80


def read(stream: BinaryIO, name: str) -> Iterator[Block]:
    """Yield the headings and paragraphs of the body, its tables and its text boxes."""
    with archive(stream, name, "DOCX"):
        try:
            document = docx.Document(stream)
            styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        except (OpcError, etree.LxmlError, AttributeError) as error:
            raise corrupt(name, "DOCX", error) from error
    for paragraph in document.element.iter(f"{_W}p"):
        around = {tag(ancestor) for ancestor in paragraph.iterancestors()}
        style = styles.get(_setting(paragraph, "pPr", "pStyle"), "")
        if around & _NOT_SHOWN or _NOT_PROSE.search(style):
            continue
        runs = list(_runs(paragraph))
        text = _text(runs)
        if _HEADING.fullmatch(style):
            yield Heading(text)
        elif "tc" in around:
            yield from [Passage(text)] if is_prose_cell(text) else []
        else:
            yield Heading(text) if _looks_like_heading(text, runs) else Passage(text)


def _runs(element: Element) -> Iterator[Element]:
    for child in element:
        if tag(child) == "r":
            if _setting(child, "rPr", "vanish") != "true":
                yield child
        elif tag(child) not in _NOT_SHOWN:
            yield from _runs(child)


def _setting(element: Element, group: str, name: str) -> str:
    found = element.find(f"{_W}{group}/{_W}{name}")
    value: str = "" if found is None else found.get(f"{_W}val", "true")
    return "true" if value == "1" and group == "rPr" else value


def _text(runs: list[Element]) -> str:
    text = ""
    for raised, group in groupby(runs, lambda r: _setting(r, "rPr", "vertAlign") == "superscript"):
        parts = (part for run in group for part in run)
        piece = "".join(
            (p.text or "") if tag(p) == "t" else _CHARACTERS.get(tag(p), "") for p in parts
        )
        text += superscript(text, piece) if raised else piece
    return text


def _looks_like_heading(text: str, runs: list[Element]) -> bool:
    if len(text) > _LONGEST_HEADING:
        return False
    bold = all(_setting(run, "rPr", "b") == "true" for run in runs if _text([run]).strip())
    return is_back_matter(text) or (bold and not ends_sentence(text))
