"""What feeds what, cut into pictures that stay small however large the graph is.

A process feeds another when a typical result of the first is a typical undergoer of the second.
Drawn link by link that is a tangle, so links are gathered at the thing that is handed on.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from kgbuild.role import Role
from kgbuild.server.pages.atlas import Atlas, Use

LONGEST_CYCLE = 4
_BRANCHES = 8  # links followed from each process, which bounds the search for cycles


@dataclass(frozen=True, slots=True)
class Junction:
    """A thing, with the processes that make it and those that act on it, the surest first."""

    thing: str
    makers: list[Use]
    users: list[Use]

    @property
    def links(self) -> int:
        """The number of pairs of processes that it joins."""
        both = {use.process for use in self.makers} & {use.process for use in self.users}
        return len(self.makers) * len(self.users) - len(both)


@dataclass(frozen=True, slots=True)
class Link:
    """One process handing a thing to another."""

    maker: str
    thing: str
    user: str
    confidence: float


Cycle = tuple[Link, ...]


def junction(atlas: Atlas, thing: str, without: str = "") -> Junction:
    """Give what makes a thing and what acts on it, leaving one process out."""
    makers, users = (
        [use for use in atlas.uses(thing, role) if use.fact.typical and use.process != without]
        for role in (Role.RESULT, Role.UNDERGOER)
    )
    return Junction(thing, makers, users)


def junctions(atlas: Atlas) -> list[Junction]:
    """Give every thing that joins two processes, the busiest first."""
    found = (junction(atlas, thing) for thing in atlas.fillers)
    return sorted((j for j in found if j.links), key=lambda j: (-j.links, j.thing))


def cycles(joints: list[Junction]) -> list[Cycle]:
    """Give the surest closed chains, no two of which share a process."""
    onward: dict[str, list[Link]] = defaultdict(list)
    for link in sorted(_links(joints), key=lambda link: -link.confidence):
        if len(onward[link.maker]) < _BRANCHES:
            onward[link.maker].append(link)
    found = [c for links in onward.values() for link in links for c in _closed((link,), onward)]
    chosen, drawn = [], set[str]()
    for cycle in sorted(found, key=lambda c: (-min(link.confidence for link in c), len(c))):
        if drawn.isdisjoint(link.maker for link in cycle):
            drawn.update(link.maker for link in cycle)
            chosen.append(cycle)
    return chosen


def _links(joints: list[Junction]) -> Iterator[Link]:
    for joint in joints:
        for maker, user in product(joint.makers, joint.users[:_BRANCHES]):
            if maker.process != user.process:
                confidence = maker.fact.confidence * user.fact.confidence
                yield Link(maker.process, joint.thing, user.process, confidence)


def _closed(chain: Cycle, onward: dict[str, list[Link]]) -> Iterator[Cycle]:
    """Extend a chain back to its start. Each cycle is found from its first name only."""
    start, end = chain[0].maker, chain[-1].user
    if end == start:
        yield chain
    elif end > start and len(chain) < LONGEST_CYCLE and all(end != link.maker for link in chain):
        for step in onward.get(end, ()):
            if all(step.thing != link.thing for link in chain):
                yield from _closed((*chain, step), onward)
