"""JATS articles and books, and CNXML modules."""

from collections.abc import Iterator
from typing import BinaryIO

from kgbuild.corpus.readers.citations import GAP
from kgbuild.corpus.readers.prose import Block
from kgbuild.corpus.readers.source import LARGEST_MARKUP, check_size
from kgbuild.corpus.readers.tree import Dialect, Element, blocks, parse_xml, tag
from kgbuild.corpus.words import word_list
from kgbuild.errors import InputError

_ROOTS = frozenset({"article", "pmc-articleset", "book", "book-part", "book-part-wrapper"})
_SECTIONS = frozenset({"sec", "section", "abstract", "app", "document", "title-group", "glossary"})
_METADATA = frozenset({"article-meta", "book-meta", "book-part-meta"})
_TERMS = frozenset({"definition", "def-item"})


def read(stream: BinaryIO, name: str) -> Iterator[Block]:
    """Yield the abstract, the body and the captions."""
    check_size(stream, name, LARGEST_MARKUP)
    root = parse_xml(stream.read(), name)
    if tag(root) not in _ROOTS and tag(root) != "document":
        raise InputError(
            f"{name} is XML, but <{tag(root)}> is neither JATS nor CNXML. Save it as HTML or text."
        )
    return blocks(root, Dialect(_is_block, _is_heading, _replacement))


def _is_block(name: str) -> bool:
    return name not in word_list("xml-inline")


def _is_heading(element: Element) -> bool:
    return tag(element) in {"title", "article-title", "book-title"}


def _replacement(element: Element) -> str | None:
    name, parent = tag(element), tag(element.getparent())
    if name in word_list("xml-skipped") or (name == "title" and parent not in _SECTIONS):
        return " "
    if parent in _METADATA and name not in {"title-group", "abstract"}:
        return ""
    if name == "term" and parent in _TERMS:
        return f"{''.join(element.itertext()).strip()}: "
    if name == "p" and parent == "def":
        return "".join(element.itertext())
    if name in {"xref", "link", "cite"}:
        return _cross_reference(element)
    return None


def _cross_reference(element: Element) -> str | None:
    """Drop a citation, unless it names authors, who may be the subject of the sentence."""
    text = "".join(element.itertext())
    is_note = element.get("ref-type") in {"bibr", "fn", "table-fn"}
    if is_note and sum(map(str.isalpha, text)) < 2:
        return GAP
    return None if text.strip() else GAP
