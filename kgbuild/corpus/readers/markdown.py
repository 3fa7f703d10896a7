"""Markdown, with the extensions of R Markdown, Quarto and Pandoc."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, BinaryIO

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.prose import Block, Heading
from kgbuild.files import stream_lines

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_INLINE_MARKS = "*_`<[\\&"
_HEADING = re.compile(r"(#{1,6}) +(.*)")


def read(stream: BinaryIO, name: str) -> Iterator[Block]:
    """Yield headings and paragraphs. Only chunks with markup go through the slow parser."""
    for chunk in _chunks(stream_lines(stream, name)):
        plain = "\n" not in chunk and not any(mark in chunk for mark in _INLINE_MARKS)
        if plain and chunk[0].isalpha():
            yield Passage(chunk)
        elif plain and (heading := _HEADING.match(chunk)):
            yield Heading(heading[2], len(heading[1]))
        else:
            yield from _parse(chunk)


def _chunks(lines: Iterable[str]) -> Iterator[str]:
    chunk: list[str] = []
    for line in lines:
        if line.strip():
            chunk.append(line)
        elif chunk:
            yield "\n".join(chunk)
            chunk = []
    if chunk:
        yield "\n".join(chunk)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table")


def _parse(chunk: str) -> Iterator[Block]:
    tokens = _parser().parse(chunk)
    for opening, token in zip(tokens, tokens[1:], strict=False):
        if token.type == "inline":
            parts = [c for c in token.children or () if c.type != "image"]
            text = "".join(" " if c.type.endswith("break") else c.content for c in parts)
            if opening.type == "heading_open":
                yield Heading(text, int(opening.tag[1]))
            elif opening.type == "paragraph_open":
                yield Passage(text)
