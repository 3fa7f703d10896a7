"""Web pages: the main text, without menus, notices and reference marks."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree, html

from kgbuild.corpus.readers.citations import GAP
from kgbuild.corpus.readers.prose import Block, Heading, ends_sentence
from kgbuild.corpus.readers.source import LARGEST_MARKUP, check_size, corrupt
from kgbuild.corpus.readers.tree import Dialect, Element, as_utf8, blocks, tag
from kgbuild.corpus.sentences import letters_and_digits
from kgbuild.corpus.words import word_list
from kgbuild.errors import InputError

_LABELS = ("class", "role", "epub:type")
_NOTE_MARKS = frozenset({"noteref", "doc-noteref", "footnote-ref", "mw-ref"})
_HIDDEN = re.compile(r"display: ?none")
_HEADING = re.compile(r"h[1-6]")
_TEX = re.compile(r"\\[a-zA-Z]+|[\\{}^_]|(?<=\\)[()]")
_LANDMARKS = ("//*[@id='mw-content-text']", "//main | //*[@role='main']", "//article")
_OPENING = 40


def read(stream: BinaryIO, name: str) -> Iterator[Block]:
    """Yield the part that the page marks as its content, or else that trafilatura finds."""
    check_size(stream, name, LARGEST_MARKUP)
    page = parse_html(as_utf8(stream.read(), name), name)
    for landmark in _LANDMARKS:
        marked = page.xpath(landmark)
        if len(marked) == 1 and _length(found := list(content(marked[0]))) > 0:
            titles = [b for h1 in page.xpath("//h1")[:1] for b in content(h1)]
            if landmark != _LANDMARKS[-1] or 2 * _length(found) > _length(list(content(page))):
                return iter([*titles, *found])
    return _main_text(page)


def parse_html(markup: bytes, name: str) -> Element:
    """Parse UTF-8 as HTML, however untidy."""
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True)
    try:
        page = html.document_fromstring(markup, parser)
    except etree.LxmlError as error:
        raise corrupt(name, "HTML", error) from error
    if any("RESOURCE_LIMIT" in entry.type_name for entry in parser.error_log):
        raise InputError(f"{name} nests too deeply or has too long a paragraph. Save it as text.")
    return page


def content(root: Element) -> Iterator[Block]:
    """Yield all the headings and paragraphs under an HTML element."""
    return blocks(root, Dialect(word_list("html-blocks").__contains__, _is_heading, _replacement))


def _length(found: list[Block]) -> int:
    return sum(len(block.text) for block in found if not isinstance(block, Heading))


def _main_text(page: Element) -> Iterator[Block]:
    """Read from the first paragraph that trafilatura keeps to its last, losing none between."""
    found = list(content(page))
    if not page.xpath("//a[@href] | //div"):
        return iter(found)
    import trafilatura

    main = letters_and_digits(trafilatura.extract(page, include_comments=False) or "")
    openings = [letters_and_digits(block.text[:200])[:_OPENING] for block in found]

    def is_main(index: int) -> bool:
        block, opening = found[index], openings[index]
        is_telling = len(opening) == _OPENING or ends_sentence(block.text)
        return not isinstance(block, Heading) and is_telling and opening in main

    first = next(filter(is_main, range(len(found))), 0)
    last = next(filter(is_main, reversed(range(len(found)))), len(found))
    return iter([*(b for b in found[:first] if isinstance(b, Heading)), *found[first : last + 1]])


def _is_heading(element: Element) -> bool:
    return bool(_HEADING.fullmatch(tag(element)))


def _replacement(element: Element) -> str | None:
    name = tag(element)
    labels = {word for key in _LABELS for word in element.get(key, "").lower().split()}
    if name in {"html", "body", "main"}:
        return None
    if labels & _NOTE_MARKS or (name == "sup" and ("reference" in labels or _is_link(element))):
        return GAP
    if name == "span" and "math" in labels and not len(element):
        return " " if "display" in labels else _TEX.sub("", element.text or "")
    if name in word_list("html-skipped") or not labels.isdisjoint(word_list("html-furniture")):
        return ""
    if _HIDDEN.search(element.get("style", "")) and not any("math" in label for label in labels):
        return ""
    if (name == "pre" and element.find("code") is not None) or element.get("hidden") == "":
        return ""
    if name in {"li", "p"} and _is_link(element) and not ends_sentence(element.text_content()):
        return ""
    return None


def _is_link(element: Element) -> bool:
    linked = sum(len(a.text_content().strip()) for a in element.iter("a") if a.get("href"))
    return linked > 0 and linked >= 0.8 * len(element.text_content().strip())
