"""The endpoint's description of itself: its formats, VoID counts and example queries."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyoxigraph as ox
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import Request

from kgbuild.graph.formats import GRAPH_TYPES, RESULT_TYPES
from kgbuild.graph.store import Generation
from kgbuild.graph.templates import templates
from kgbuild.graph.vocabulary import PREFIXES, checked_iri, iri
from kgbuild.server.state import PerGeneration

_TURTLE = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), undefined=StrictUndefined
)
_TURTLE.filters["literal"] = lambda text: str(ox.Literal(text))


@dataclass(frozen=True, slots=True)
class _Counts:
    subjects: int
    objects: int
    properties: Counter[str]
    classes: Counter[str]


@PerGeneration
def _counts(generation: Generation) -> _Counts:
    """Count from the N-Triples file, which is several times quicker than asking the store."""
    subjects, objects, typed = set(), set(), f"<{iri('rdf:type')}>"
    properties, classes = Counter[str](), Counter[str]()
    with generation.triples.open(encoding="utf-8", newline="\n") as lines:
        for line in lines:
            subject, predicate, rest = line.split(" ", 2)
            subjects.add(hash(subject))
            objects.add(hash(rest))
            properties[predicate] += 1
            if predicate == typed and rest.startswith("<"):
                classes[rest.partition(" ")[0]] += 1
    return _Counts(len(subjects), len(objects), properties, classes)


def describe_service(request: Request, media_type: str) -> bytes:
    """Write the SPARQL 1.1 Service Description in an RDF format."""
    turtle = _TURTLE.get_template("service.ttl").render(
        endpoint=checked_iri(str(request.url.replace(path="/sparql", query=""))),
        formats=[
            *(ox.QueryResultsFormat.from_media_type(kind) for kind in RESULT_TYPES.values()),
            *(ox.RdfFormat.from_media_type(kind) for kind in GRAPH_TYPES.values()),
        ],
        counts=_counts(request),
        templates=templates().values(),
        vocabulary=PREFIXES["pk"],
    )
    parser: Any = ox.parse(turtle, ox.RdfFormat.TURTLE)
    triples, format = list(parser), ox.RdfFormat.from_media_type(media_type)
    return ox.serialize(triples, format=format, prefixes=parser.prefixes | PREFIXES) or b""
