"""Checking a graph against the SHACL shapes."""

from dataclasses import dataclass
from typing import Any

import pyshacl
from rdflib import SH, Graph, URIRef

from kgbuild.graph.store import Generation
from kgbuild.resources import ONTOLOGY


@dataclass(frozen=True, slots=True, order=True)
class Violation:
    """A node that breaks a shape."""

    node: str
    path: str
    """The property at fault, if it is one."""
    message: str


def validate(generation: Generation) -> list[Violation]:
    """Give what is wrong with a graph. A sound one gives nothing."""
    shapes = Graph().parse(ONTOLOGY / "shapes.ttl")
    data: Any = generation.store  # pySHACL reads it in place, though its signature does not say so
    _, report, _ = pyshacl.validate(data, shacl_graph=shapes, inplace=True)
    return sorted(
        {
            Violation(
                str(report.value(result, SH.focusNode)),
                _property(report.value(result, SH.resultPath)),
                str(report.value(result, SH.resultMessage) or ""),
            )
            for result in report.objects(None, SH.result)
        }
    )


def _property(path: object) -> str:
    return str(path) if isinstance(path, URIRef) else ""
