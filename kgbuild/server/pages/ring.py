"""Where the names and arrows of a cycle go, on a circle around the origin."""

import math
import textwrap
from dataclasses import dataclass

from kgbuild.server.pages.flows import Cycle

LINE_HEIGHT = 16
_LETTER_WIDTH = 7.6
_LONGEST_LINE = 16


@dataclass(frozen=True, slots=True)
class Stop:
    """A process or a thing on the circle."""

    name: str
    kind: str
    lines: list[str]
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Ring:
    """A cycle, clockwise from the top."""

    radius: int
    stops: list[Stop]
    arrows: list[int]
    """Degrees from the top."""


def ring(cycle: Cycle) -> Ring:
    """Lay out processes and things in turn, with an arrow in the clear between each two."""
    names = [pair for link in cycle for pair in ((link.maker, "process"), (link.thing, "filler"))]
    radius, step = 50 + 20 * len(cycle), 360 // len(names)
    stops = [_stop(*pair, *_point(radius, place * step)) for place, pair in enumerate(names)]
    arrows = []
    for start in range(0, 360, step):
        arc = range(start, start + step)
        clear = [a for a in arc if not any(_covers(stop, *_point(radius, a)) for stop in stops)]
        arrows.append((clear or arc)[len(clear) // 2])
    return Ring(radius, stops, arrows)


def _point(radius: int, degrees: int) -> tuple[int, int]:
    angle = math.radians(degrees)
    return round(radius * math.sin(angle)), round(-radius * math.cos(angle))


def _stop(name: str, kind: str, x: int, y: int) -> Stop:
    lines = textwrap.wrap(name, _LONGEST_LINE, max_lines=2, placeholder="…") or [name]
    width = round(max(map(len, lines)) * _LETTER_WIDTH) + 20
    return Stop(name, kind, lines, x, y, width, len(lines) * LINE_HEIGHT + 10)


def _covers(stop: Stop, x: int, y: int) -> bool:
    return abs(x - stop.x) <= stop.width / 2 and abs(y - stop.y) <= stop.height / 2
