"""Choosing a format by the Accept header (RFC 9110, section 12.5.1)."""

from collections.abc import Iterator
from functools import lru_cache

from kgbuild.graph.formats import GRAPH_TYPES, RESULT_TYPES

ANSWER_TYPES = (*RESULT_TYPES.values(), *GRAPH_TYPES.values())
_OTHER_NAMES = {
    RESULT_TYPES["json"]: ("application/json",),
    RESULT_TYPES["xml"]: ("application/xml", "text/xml"),
    GRAPH_TYPES["turtle"]: ("application/x-turtle", "application/turtle", "text/n3"),
    GRAPH_TYPES["ntriples"]: ("text/plain",),
    GRAPH_TYPES["jsonld"]: ("application/json",),
    GRAPH_TYPES["rdfxml"]: ("application/xml", "text/xml"),
}


@lru_cache(maxsize=64)
def acceptable(accept: str, offered: tuple[str, ...] = ANSWER_TYPES) -> tuple[str, ...]:
    """Give the offered media types that a client accepts, the most wanted first.

    >>> acceptable("text/*;q=0.5, text/turtle, text/csv;q=0")
    ('text/turtle', 'text/tab-separated-values')
    """
    ranges = dict(_ranges(accept if accept.strip() else "*/*"))
    places = {name: place for place, name in enumerate(ranges)}
    ranks = {}
    for kind in offered:
        # The most specific range that matches decides, even if a wider one has a higher quality.
        names = (kind, *_OTHER_NAMES.get(kind, ()), f"{kind.partition('/')[0]}/*", "*/*")
        name = next((name for name in names if name in ranges), None)
        if name and ranges[name] > 0:
            ranks[kind] = -ranges[name], name.count("*"), name != kind, places[name]
    return tuple(sorted(ranks, key=ranks.__getitem__))


def _ranges(accept: str) -> Iterator[tuple[str, float]]:
    for item in accept.lower().split(","):
        name, *parameters = (part.strip() for part in item.split(";"))
        pairs = (parameter.partition("=") for parameter in parameters)
        quality = next((value for key, _, value in pairs if key.strip() == "q"), "1")
        try:
            yield "*/*" if name == "*" else name, float(quality)  # Java's client sends a bare *
        except ValueError:
            continue
