"""What a page's margins hold: line numbers, page numbers and running heads."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

from kgbuild.corpus.readers.pdf.lines import Line

_NUMBERED = re.compile(r"(\d{1,5})(?:\s+|$)")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?\W*", re.I)
_EDGE_ROWS = 3
_SET_APART = 1.5
"""In type sizes: the least step from a running head's baseline to the text's."""


def without_line_numbers(page: list[Line]) -> list[Line]:
    """Remove numbers that count upwards at the start of most lines, or alone in a margin."""
    numbered = [(line, found) for line in page if (found := _NUMBERED.match(line.text))]
    rows = len({round(line.baseline / 3) for line in page})
    numbers = [int(found[1]) for _, found in sorted(numbered, key=lambda pair: -pair[0].baseline)]
    if sum(b == a + 1 for a, b in pairwise(numbers)) >= max(2, 0.6 * rows):
        cut = {line: replace(line, text=line.text[found.end() :]) for line, found in numbered}
        page = [kept for line in page if (kept := cut.get(line, line)).text]
    text = [line for line in page if not line.text.isdigit() and len(line.text) > 20]
    left = min((line.left for line in text), default=0)
    right = max((line.right for line in text), default=0)
    return [x for x in page if not (x.text.isdigit() and (x.right < left or x.left > right))]


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """Remove page numbers, and what recurs at the same height in the top or bottom margin."""
    edges = [_edge(page, 1) + _edge(page, -1) for page in pages]
    heights: dict[str, Counter[int]] = defaultdict(Counter)
    for edge in edges:
        for key, height in {_place(line) for line in edge}:
            heights[key].update((height - 1, height, height + 1))

    def recurs(line: Line) -> bool:
        key, height = _place(line)
        return heights[key][height] > 1

    found = [{x for x in edge if recurs(x) or _PAGE_NUMBER.fullmatch(x.text)} for edge in edges]
    # A head that names the section changes, but shares its row with the page number.
    rows = [{round(line.baseline / 3) for line in heads} for heads in found]
    return [
        [line for line in page if line not in edge or round(line.baseline / 3) not in row]
        for page, edge, row in zip(pages, map(set, edges), rows, strict=True)
    ]


def _place(line: Line) -> tuple[str, int]:
    return re.sub(r"[\d\W]+", "", line.text), round(line.baseline / 4)


def _edge(page: list[Line], upwards: int) -> list[Line]:
    """Give the outermost few rows that white space sets apart from the rest."""
    ordered = sorted(page, key=lambda line: -upwards * line.baseline)
    rows, end = 0, 0
    for index, (outer, inner) in enumerate(pairwise(ordered), start=1):
        step = abs(outer.baseline - inner.baseline)
        rows += step > outer.size / 2
        if rows > _EDGE_ROWS:
            break
        if step > _SET_APART * min(outer.size, inner.size):
            end = index
    return ordered[:end]
