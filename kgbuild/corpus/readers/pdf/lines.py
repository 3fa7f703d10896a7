"""A PDF's glyphs, gathered into pieces of lines with their places and type sizes."""

import ctypes
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from typing import BinaryIO, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from kgbuild.corpus.readers.citations import superscript
from kgbuild.corpus.readers.source import corrupt, encrypted
from kgbuild.errors import InputError

MOST_PAGES = 10_000
WIDEST_SPACE = 0.85
"""In type sizes. A wider gap may be a gutter, so it starts a new piece."""
_PDFIUM = threading.Lock()  # PDFium is not thread-safe
_LINE_END_HYPHEN = 2
_BOLD = re.compile(rb"bold|black|heavy|demi|cmbx|-medi|\.b\b", re.IGNORECASE)
_ACCENTS = dict(zip("´¨˜ˆˇ", "\u0301\u0308\u0303\u0302\u030c", strict=True))
_SCANNED_BELOW = 20
"""Characters a page: a scan may still have a stamp or page numbers as text."""


@dataclass(frozen=True, slots=True)
class Line:
    """Text on one baseline. Measures are in points from the page's bottom left corner."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool


class _Style(NamedTuple):
    size: float
    bold: bool
    turns: int
    """Quarter turns from upright, or -1 for slanted text such as a watermark."""


class _Glyph(NamedTuple):
    text: str
    """The character, after a space if one precedes it."""
    left: float
    right: float
    baseline: float
    style: _Style


def read_pages(stream: BinaryIO, name: str) -> list[list[Line]]:
    """Give each page's pieces of lines, in the order in which they are drawn."""
    with _PDFIUM:
        try:
            with closing(pdfium.PdfDocument(stream)) as document:
                if len(document) > MOST_PAGES:
                    raise InputError(
                        f"{name} is too large: the size limit is {MOST_PAGES:,} pages. Split it."
                    )
                pages = [_page(document, index) for index in range(len(document))]
                characters = sum(len(line.text) for page in pages for line in page)
                sparse = characters < _SCANNED_BELOW * len(pages)
                if not characters or (sparse and _has_image(document[0])):
                    raise InputError(
                        f"{name} has no text, as happens in a scanned PDF. Run OCR on it first."
                    )
                return pages
        except pdfium.PdfiumError as error:
            if re.search("password|security", str(error), re.IGNORECASE):
                raise encrypted(name) from error
            raise corrupt(name, "PDF", "PDFium cannot load it") from error


def _has_image(page: pdfium.PdfPage) -> bool:
    return any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def _page(document: pdfium.PdfDocument, index: int) -> list[Line]:
    with closing(document[index]) as page, closing(page.get_textpage()) as text:
        glyphs = list(_glyphs(text))
    directions = Counter(glyph.style.turns for glyph in glyphs)
    main = max(directions, key=directions.__getitem__, default=0)
    return [_line(run, index + 1) for run in _runs([g for g in glyphs if g.style.turns == main])]


def _glyphs(text: pdfium.PdfTextPage) -> Iterator[_Glyph]:
    page, box, x, y = text.raw, raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    space, style, last_y = "", _Style(0, False, 0), None
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(page, index)
        character = "-" if code == _LINE_END_HYPHEN else chr(code) if code < 0x110000 else ""
        if character.isspace():
            space = " " if character not in "\r\n" else space
            continue
        raw.FPDFText_GetLooseCharBox(page, index, box)
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        if space or y.value != last_y:  # asking for every glyph's style would double the time
            style, last_y = _style(text, index), y.value
        if style.turns == 1:
            place = box.bottom, box.top, -x.value
        elif style.turns == 2:
            place = -box.right, -box.left, -y.value
        elif style.turns == 3:
            place = -box.top, -box.bottom, x.value
        else:
            place = box.left, box.right, y.value
        yield _Glyph(space + character, *place, style)
        space = ""


def _style(text: pdfium.PdfTextPage, index: int) -> _Style:
    matrix, font = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(text.raw, index, matrix)
    raw.FPDFText_GetFontInfo(text.raw, index, font, len(font), None)
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    size = round(abs(raw.FPDFText_GetFontSize(text.raw, index)) * scale, 1)
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    square = abs(turns - round(turns)) < 0.1
    return _Style(size or 1, bool(_BOLD.search(font.value)), round(turns) % 4 if square else -1)


def _runs(glyphs: list[_Glyph]) -> Iterator[list[_Glyph]]:
    run: list[_Glyph] = []
    for glyph in glyphs:
        if run:
            last = run[-1]
            size = max(glyph.style.size, last.style.size)
            level = abs(glyph.baseline - last.baseline) < 0.7 * size
            if not level or not -1.5 * size < glyph.left - last.right < WIDEST_SPACE * size:
                yield run
                run = []
        run.append(glyph)
    if run:
        yield run


def _line(run: list[_Glyph], page: int) -> Line:
    size = Counter(glyph.style.size for glyph in run).most_common(1)[0][0]
    baseline = next(glyph.baseline for glyph in run if glyph.style.size == size)
    text, right = "", run[0].left
    for raised, group in groupby(run, lambda glyph: glyph.baseline > baseline + 0.2 * size):
        piece = ""
        for glyph in group:
            # A gap with no space may part words, and a space with no gap may only be kerning.
            gap = (glyph.left - right) / size
            apart = gap > 0.2 or (glyph.text[:1] == " " and abs(gap) > 0.05)
            piece += " " * apart + glyph.text.lstrip(" ")
            right = glyph.right
        text += superscript(text, piece) if raised else piece
    if not text.isascii():  # TeX draws an accent, then its letter
        text = re.sub(r"([´¨˜ˆˇ]) ?([a-zA-Z])", lambda m: m[2] + _ACCENTS[m[1]], text)
    bold = sum(glyph.style.bold for glyph in run) > 0.9 * len(run)
    return Line(text.strip(), page, run[0].left, right, baseline, size, bold)
