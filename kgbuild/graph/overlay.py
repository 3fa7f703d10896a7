"""Merging two graphs that may describe the same processes, so that the shapes still hold."""

from collections import defaultdict
from collections.abc import Set

from kgbuild.graph.vocabulary import iri


def _term(name: str) -> bytes:
    return f"<{iri(name)}>".encode()


_PROCESS, _ROLE, _RANK = _term("pk:process"), _term("pk:role"), _term("pk:rank")
_SINGLE_VALUED = {
    _term(f"pk:{name}")
    for name in ("rank", "confidence", "support", "score", "sentenceCount", "revision")
}


def overlay(upper: Set[bytes], lower: Set[bytes]) -> Set[bytes]:
    """Unite two sets of N-Triples lines.

    Where a property takes one value, the upper graph's stands. Fillers that only the lower
    graph has are ranked after the upper graph's.
    """
    if not upper or not lower:
        return upper or lower
    above, below = _values(upper), _values(lower)
    merged = set(upper | lower)
    for key in above.keys() & below.keys():
        if key[1] in _SINGLE_VALUED and above[key] != below[key]:
            merged.discard(b" ".join((*key, below[key])))
    taken = _ranked(above)
    for slot, assertions in _ranked(below).items():
        added = [assertion for assertion in assertions if (assertion, _RANK) not in above]
        for rank, assertion in enumerate(added, start=len(taken[slot]) + 1):
            if taken[slot]:
                merged.discard(b" ".join((assertion, _RANK, below[assertion, _RANK])))
                merged.add(b'%b %b "%d"^^%b .\n' % (assertion, _RANK, rank, _term("xsd:integer")))
    return merged


def _values(lines: Set[bytes]) -> dict[tuple[bytes, bytes], bytes]:
    wanted = _SINGLE_VALUED | {_PROCESS, _ROLE}
    triples = sorted(parts for line in lines if (parts := line.split(b" ", 2))[1] in wanted)
    return {(subject, predicate): rest for subject, predicate, rest in triples}


def _ranked(values: dict[tuple[bytes, bytes], bytes]) -> dict[tuple[bytes, bytes], list[bytes]]:
    """List the assertions of each process and role, in order of rank."""
    # A shorter number is a smaller one.
    ranks = [(len(rest), rest, node) for (node, term), rest in values.items() if term == _RANK]
    slots = defaultdict(list)
    for *_, node in sorted(ranks):
        if (node, _PROCESS) in values and (node, _ROLE) in values:
            slots[values[node, _PROCESS], values[node, _ROLE]].append(node)
    return slots
