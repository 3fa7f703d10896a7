"""The order in which a person reads a page, whatever order it was drawn in."""

from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

from kgbuild.corpus.readers.pdf.lines import Line

_NARROWEST_COLUMN = 8
"""In type sizes. Narrower pieces are table cells, labels or words of a loose line."""
_MOST_EDGES = 8
_DEEPEST = 4


def reading_order(lines: list[Line], depth: int = 0) -> list[list[Line]]:
    """Split lines into columns of whole lines. Lines that cross a gutter divide it into bands."""
    lines = sorted(lines, key=lambda line: -line.baseline)
    gutter = _gutter(lines) if depth < _DEEPEST else None
    if gutter is None:
        return [_whole_lines(lines)] if lines else []
    crossing = {round(line.baseline) for line in lines if line.left < gutter < line.right}
    parts: list[list[Line]] = []
    for is_across, group in groupby(lines, lambda line: round(line.baseline) in crossing):
        band = list(group)
        sides = [[x for x in band if x.left < gutter], [x for x in band if x.left >= gutter]]
        parts += [band] if is_across else sides
    return [column for part in parts for column in reading_order(part, depth + 1)]


def _gutter(lines: list[Line]) -> float | None:
    """Find the gap that has the most text on both sides."""
    long = [line for line in lines if line.right - line.left >= _NARROWEST_COLUMN * line.size]
    best, most = None, 1
    for edge, count in Counter(round(line.left / 2) for line in long).most_common(_MOST_EDGES):
        gutter = 2 * edge - 3.0
        column = [line.baseline for line in long if gutter < line.left < gutter + 2 * line.size]
        if count < 2 or not column:
            continue
        low, high = column[-1], column[0]
        beside = [line for line in long if low - line.size < line.baseline < high + line.size]
        ends = sorted(line.right for line in beside if line.right <= gutter)
        crossing = sum(line.left < gutter < line.right for line in beside)
        if (score := min(len(ends), len(column)) - crossing // 4) > most:
            # Hug the left column: bullets and numbers may hang to the left of the right one.
            best, most = min(gutter, ends[-1] + 1), score
    return best if best is not None else _beside_last_column(lines, long)


def _beside_last_column(lines: list[Line], long: list[Line]) -> float | None:
    """Find the gutter before a column of a line or two, as on a document's last page."""
    start = min((line.left for line in long), default=0)
    ends = [line.right for line in long if line.left < start + 2 * line.size]
    gutter = max(ends, default=0) + 1
    return gutter if len(ends) >= 5 and any(line.left > gutter for line in lines) else None


def _whole_lines(pieces: list[Line]) -> list[Line]:
    rows: list[list[Line]] = []
    for piece in pieces:
        if rows and rows[-1][0].baseline - piece.baseline < 0.5 * max(piece.size, rows[-1][0].size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [_joined(sorted(row, key=lambda piece: piece.left)) for row in rows]


def _joined(row: list[Line]) -> Line:
    """Join a row's pieces, with a tab where the gap is too wide for a space."""
    main = max(row, key=lambda piece: len(piece.text))
    text = row[0].text
    for before, piece in pairwise(row):
        gap = (piece.left - before.right) / main.size
        text += ("\t" if gap > 3 else " " if gap > 0.15 else "") + piece.text
    return replace(main, text=text, left=row[0].left, right=max(piece.right for piece in row))
