"""Headings and paragraphs from any element tree, given which of its tags mean what."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from lxml import etree

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.citations import superscript
from kgbuild.corpus.readers.prose import Block, Heading, is_prose_cell
from kgbuild.corpus.readers.source import corrupt
from kgbuild.errors import InputError
from kgbuild.files import decode

Element = Any
"""An lxml element; lxml has no type information."""
_CELLS = frozenset({"td", "th", "entry"})
_MATH_SOURCE = frozenset({"annotation", "annotation-xml", "tex-math"})
_BEFORE_STOP = re.compile(r"^\s+(?=[.,;)])")
_BREAKS = frozenset({"br", "break", "newline"})


@dataclass(frozen=True, slots=True)
class Dialect:
    """What the tags of a markup language mean for its prose."""

    is_block: Callable[[str], bool]
    """Whether a tag starts a paragraph of its own."""
    is_heading: Callable[[Element], bool]
    replacement: Callable[[Element], str | None]
    """What to read in place of an element, or None to read its content."""


def parse_xml(data: bytes, name: str) -> Element:
    """Parse XML without loading a DTD or expanding an entity."""
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, load_dtd=False
    )
    try:
        return etree.fromstring(as_utf8(data, name).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise corrupt(name, "XML", error.msg) from error


def as_utf8(data: bytes, name: str) -> bytes:
    """Recode markup, whose own word on its encoding is often wrong once it has been saved."""
    if "\0" in (text := decode(data)):
        raise InputError(f"{name} is a binary file. Save it as text.")
    return text.encode()


def tag(element: Element) -> str:
    """Give an element's name without namespace or prefix; a comment or entity has none."""
    name = element.tag if element is not None else None
    return name.rpartition("}")[2].rpartition(":")[2] if isinstance(name, str) else ""


def blocks(root: Element, dialect: Dialect) -> Iterator[Block]:
    """Yield the headings and paragraphs under an element, in order."""
    found: list[Block] = []
    _collect(root, dialect, found)
    return iter(found)


def _collect(element: Element, dialect: Dialect, found: list[Block], in_cell: bool = False) -> None:
    parts: list[str] = []
    in_cell = in_cell or tag(element) in _CELLS

    def flush() -> None:
        text = "".join(parts).strip()
        parts.clear()
        if text and dialect.is_heading(element):
            found.append(Heading(text))
        elif text and (not in_cell or is_prose_cell(text)):
            found.append(Passage(text))

    def add(text: str | None) -> None:
        if text:
            parts.append(text)

    def descend(parent: Element) -> None:
        add(parent.text)
        for child in parent:
            name = tag(child)
            if child.tag is etree.Entity:
                add(html.unescape(child.text) if html.unescape(child.text) != child.text else "")
            elif not name or name in _MATH_SOURCE:
                pass
            elif (replacement := dialect.replacement(child)) is not None:
                add(replacement)
            elif name == "math":
                add(_formula(child))
            elif name in _BREAKS:
                # Old pages end a paragraph with two line breaks.
                flush() if parts[-1:] == ["\n"] and not (child.tail or "x").isspace() else add("\n")
            elif dialect.is_block(name):
                flush()
                _collect(child, dialect, found, in_cell)
            else:
                start = len(parts)
                descend(child)
                if name == "sup":
                    before = "".join(parts[max(0, start - 3) : start])
                    parts[start:] = [superscript(before, "".join(parts[start:]))]
            add(_BEFORE_STOP.sub("", child.tail or "") if name == "math" else child.tail)

    descend(element)
    flush()


def _formula(math: Element) -> str:
    if math.get("display") == "block":
        return " "
    return "".join((e.text or "").strip() for e in math.iter() if tag(e) not in {"", *_MATH_SOURCE})
