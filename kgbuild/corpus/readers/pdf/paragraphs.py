"""Columns of lines to paragraphs, which may run on across columns, pages and floats."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.citations import GAP, is_back_matter
from kgbuild.corpus.readers.pdf.lines import Line
from kgbuild.corpus.readers.prose import Block, Heading, ends_sentence, is_prose_cell
from kgbuild.corpus.readers.text import is_title
from kgbuild.corpus.readers.wrapping import BULLET, unwrap
from kgbuild.corpus.words import word_list

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_CAPTION = re.compile(r"(?:Fig(?:ure|\.)|Table|Scheme) S?\d[\d.]*[:.]?\s+[A-Z(]")
_TERM = re.compile(r"[\w-]+(?: [\w-]+){0,2}: ")
_LONGEST_HEADING = 160
_MOST_FLOATS = 60

Paragraph = list[Line]


def paragraphs(columns: Sequence[Sequence[Line]]) -> Iterator[Block]:
    """Yield the headings and paragraphs of a document's columns."""
    lines = [line for column in columns for line in column]
    sizes: Counter[float] = Counter()
    for line in lines:  # references and tables may outweigh the body, but seldom say "the"
        sizes[line.size] += len(line.text) * (5 if "the" in line.text.split() else 1)
    body = max(sizes, key=sizes.__getitem__, default=0)
    vocabulary = {word for line in lines for word in _WORD.findall(line.text.lower())}
    leading = _usual_steps(columns)
    found: list[Paragraph] = []
    unfinished: list[tuple[int, Paragraph]] = []
    for column in columns:
        for paragraph, is_open in _split(column, leading):
            start = next((p for n, p in reversed(unfinished) if _resumes(p, paragraph)), None)
            if start is None:
                found.append(paragraph)
            else:
                start += paragraph
            unfinished = [
                (number, waiting)
                for number, waiting in unfinished
                if len(found) - number < _MOST_FLOATS
                and not _interrupts(waiting, start or paragraph)
            ]
            if is_open and not _is_heading(start or paragraph, body):
                unfinished.append((len(found), start or paragraph))
    for paragraph in found:
        yield from _block(paragraph, body, vocabulary)


def _usual_steps(columns: Sequence[Sequence[Line]]) -> dict[float, float]:
    """Give each type size's commonest distance between two lines of one sentence."""
    steps = Counter(
        (above.size, round(above.baseline - below.baseline))
        for column in columns
        for above, below in pairwise(column)
        if above.size == below.size and not _ends(above) and below.text[:1].islower()
    )
    return {size: step for (size, step), _ in reversed(steps.most_common()) if step < 3 * size}


def _ends(line: Line) -> bool:
    return ends_sentence(line.text.rstrip(GAP))


def _is_alike(a: Line, b: Line) -> bool:
    return abs(a.size - b.size) <= 0.04 * a.size


def _split(column: Sequence[Line], leading: dict[float, float]) -> Iterator[tuple[Paragraph, bool]]:
    """Yield a column's paragraphs, each with whether it may go on elsewhere."""
    paragraph: Paragraph = []
    for index, line in enumerate(column):
        paragraph.append(line)
        near = column[max(0, index - 6) : index + 7]
        margin = max(other.right for other in near if _is_alike(line, other))
        below = column[index + 1] if index + 1 < len(column) else None
        step = leading.get(line.size, 1.4 * line.size)
        if not below or _are_entries(paragraph, below) or not _continues(line, below, margin, step):
            is_text = len(paragraph) > 1 or len(line.text) > 20
            is_open = is_text and not _ends(line) and "\t" not in line.text
            yield paragraph, is_open and _is_full(line, margin, 15) and not _is_caption(paragraph)
            paragraph = []


def _are_entries(paragraph: Paragraph, below: Line) -> bool:
    """Tell whether a glossary's entry, which has no full stop, is followed by the next."""
    last_word = paragraph[-1].text.rpartition(" ")[2]
    is_whole = last_word not in word_list("function") and last_word[-1:] not in ",;-"
    return is_whole and bool(_TERM.match(paragraph[0].text) and _TERM.match(below.text))


def _is_full(line: Line, margin: float, letters: int) -> bool:
    """Tell whether a word of so many letters would not have fitted on a line."""
    letter = (line.right - line.left) / max(len(line.text), 1)
    return line.right + (letters + 3) * 1.2 * letter >= margin


def _continues(line: Line, below: Line, margin: float, step: float) -> bool:
    full = _is_full(line, margin, len(below.text.partition(" ")[0]))
    runs_on = not _ends(line) and below.text[:1].islower()
    if line.baseline - below.baseline > (1.6 if runs_on else 1.2) * step + 1:
        return False
    if not _is_alike(line, below) or "\t" in line.text[6:] or "\t" in below.text[6:]:
        return runs_on and abs(line.size - below.size) < 0.15 * line.size
    if runs_on and (full or below.bold or not line.bold):
        return True
    if line.bold != below.bold and (_ends(line) or not full or line.bold):
        return False
    if _ends(line):
        indented = below.left - line.left > 0.6 * line.size
        return full and not indented and not BULLET.match(below.text)
    return full and not (BULLET.match(below.text) and not below.text[0].isalnum())


def _is_caption(paragraph: Paragraph) -> bool:
    return bool(_CAPTION.match(paragraph[0].text))


def _resumes(start: Paragraph, rest: Paragraph) -> bool:
    last, first = start[-1], rest[0]
    if not _is_alike(last, first) or last.bold != first.bold or not _is_running_text(rest):
        return False
    if _are_entries(start, first):
        return False
    moved = first.page > last.page or first.baseline > last.baseline
    wrapped = len(start) > 1 or not is_title(last.text)
    return first.text[:1].islower() or (moved and wrapped and not BULLET.match(first.text))


def _is_running_text(paragraph: Paragraph) -> bool:
    first = paragraph[0]
    is_label = len(paragraph) == 1 and not _ends(first) and not is_prose_cell(first.text, 6)
    return not is_label and "\t" not in first.text and not _is_caption(paragraph)


def _interrupts(waiting: Paragraph, later: Paragraph) -> bool:
    """Tell whether a paragraph shows that an earlier one will not go on; a float does not."""
    last, first = waiting[-1], later[0]
    same_flow = _is_alike(last, first) and _is_running_text(later)
    return waiting is later or same_flow or is_back_matter(first.text) or first.page > last.page + 3


def _is_heading(paragraph: Paragraph, body: float) -> bool:
    text = " ".join(line.text for line in paragraph[:8])
    last = paragraph[-1]
    stands_out = last.size > 1.1 * body or (last.bold and last.size > 0.95 * body)
    short = len(text) < _LONGEST_HEADING and len(paragraph) < 8 and not text.endswith(".")
    return short and (is_back_matter(text) or (stands_out and text[:1].isalnum()))


def _block(paragraph: Paragraph, body: float, vocabulary: set[str]) -> Iterator[Block]:
    first, last = paragraph[0], paragraph[-1]
    text = unwrap((line.text for line in paragraph), vocabulary)
    bullet = BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    if _is_heading(paragraph, body):
        yield Heading(text)
    elif _is_prose(text, is_small=first.size < 0.95 * body):
        one_page = first.page == last.page
        yield Passage(text, f"page {first.page}" if one_page else f"pages {first.page}–{last.page}")


def _is_prose(text: str, is_small: bool) -> bool:
    """Tell sentences and list items from tables, formulas and the labels of figures."""
    if ". . . ." in text or "....." in text:  # a table of contents
        return False
    if is_small or "\t" in text:
        return is_prose_cell(text, 6) and (ends_sentence(text.rstrip(GAP)) or ". " in text)
    words = sum(len(word) > 2 for word in _WORD.findall(text[:200]))
    return not is_title(text) and words >= 2
