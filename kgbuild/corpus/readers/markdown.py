"""Markdown, with the extensions of R Markdown, Quarto, Pandoc and kramdown."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import TYPE_CHECKING, BinaryIO

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.citations import GAP
from kgbuild.corpus.readers.prose import LONGEST_PASSAGE, Block, Heading, pieces
from kgbuild.corpus.readers.text import runs
from kgbuild.files import stream_lines

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_INLINE_MARKS = "*_`<[\\&{^$|~"
_BLOCK_START = re.compile(r"(#{1,6}) +|[-+] +(?=[^\W\d_])|(?=[^\W\d_])")
_FENCE = re.compile(
    r"(`{3,}(?:(?=\{)|(?!.*`))|~{3,})|(\$\$)(?!.*\$\$)|<!--(?!.*-->)|<(script|style)\b(?!.*</)"
)
_LONGEST_FRONT_MATTER = 500
_BRACKETED = r"\[(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,2000}+\]"
_EXTENSIONS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^ {0,3}(?:\[\^[^\]\n]{1,40}\]:|:::).*", ""),  # footnote texts and fenced divs
        (r"</?div\b[^<>]*>", "\n\n"),  # Markdown goes on inside a div
        (r"\{(?:[:#.][^{}\n]{0,400}|-|\w+=[^{}\n]{0,400})\}", ""),  # attributes
        (rf"\^{_BRACKETED}|\[\^[^\]\n]{{1,40}}\]", GAP),  # footnotes
        (r"\[[^\[\]@]{0,40}(?<![\w.])@\w[^\[\]]{0,400}\](?!\()", GAP),  # citation keys
        (
            r"\\?@ref\([^()\n]{0,80}\)|\[\\\[link\\\]\]\([^()\n]{0,200}\)|\\?\[link\\?\](?![(\[])",
            GAP,
        ),  # cross-references
        (r"\[([^\[\]\n]{0,200}[a-z]{3}[^\[\]\n]{0,200})\]\[[^\[\]\n]{0,80}\]", r"\1"),  # links
        (r" ?\n(?=: )|^\^$", ""),  # definition lists
        (r"\$\$[^$]{0,2000}\$\$", " "),  # displayed formulas
        (r"(?<=\S)~([\w+-]{1,12})~", r"<sub>\1</sub>"),
        (r"(?<=\S)\^([\w+,−–-]{1,20})\^", r"<sup>\1</sup>"),
    )
]
_FORMULA = re.compile(r"(?<![\w\\])\$(?=\S)([^$\n]{1,200})(?<=\S)\$(?!\d)")
_TEX = re.compile(r"\\(?:text|math)\w*|[\\{}_^]")


def read(stream: BinaryIO, name: str) -> Iterator[Block]:
    """Yield headings and paragraphs. Only those with markup go through the slow parser."""
    in_list = False
    for run in runs(_without_code(_without_front_matter(stream_lines(stream, name)))):
        if in_list and run[0][0].isspace():
            run = [line.lstrip() for line in run]
        else:
            in_list = run[0][0] in "-*+0123456789"
        text = "\n".join(run)
        start = _BLOCK_START.match(text)
        marked = any(mark in text for mark in _INLINE_MARKS)
        if not start or marked or not all(line[0].isalpha() for line in run[1:]):
            # The parser slows down on a very long line, so that goes in pieces.
            for piece in pieces(text) if max(map(len, run)) > LONGEST_PASSAGE else [text]:
                yield from _parse(piece, name)
        elif start[1]:
            yield Heading(run[0][start.end() :].rstrip("# "))
            yield Passage(" ".join(run[1:]))
        else:
            yield Passage(text[start.end() :])


def _without_front_matter(lines: Iterator[str]) -> Iterator[str]:
    head = list(islice(lines, _LONGEST_FRONT_MATTER))
    filled = [number for number, line in enumerate(head) if line.strip()]
    rules = [number for number in filled if head[number].rstrip() in {"---", "..."}]
    if len(rules) > 1 and rules[0] == filled[0] and re.match(r"[\w-]+:|#", head[rules[0] + 1]):
        titles = [line[6:].strip(" \"'") for line in head[: rules[1]] if line[:6] == "title:"]
        head[: rules[1] + 1] = [f"# {title}" for title in titles] + [""]
    return chain(head, lines)


def _without_code(lines: Iterable[str]) -> Iterator[str]:
    """Blank out code, formulas and comments, which may span blank lines."""
    closing = ""
    for line in lines:
        if closing:
            closing = "" if closing in line else closing
        elif line and (fence := _FENCE.match(line.lstrip())):
            closing = fence[1] or fence[2] or (f"</{fence[3]}" if fence[3] else "-->")
            yield ""
        else:
            yield line


def _parse(text: str, name: str) -> Iterator[Block]:
    from kgbuild.corpus.readers.html import content, parse_html

    for pattern, replacement in _EXTENSIONS:
        text = pattern.sub(replacement, text)
    text = _FORMULA.sub(lambda formula: _TEX.sub("", formula[1]), text)
    markup = _parser().render(text)
    return content(parse_html(f"<body>{markup}</body>".encode(), name))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])
