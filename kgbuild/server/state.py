"""What the routes share: the graph, and things worked out once for each of its generations."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar, cast

from starlette.requests import Request

from kgbuild.api import KnowledgeGraph
from kgbuild.graph.store import Generation

_T = TypeVar("_T")


def graph_of(request: Request) -> KnowledgeGraph:
    """Give the graph that is being served."""
    return cast(KnowledgeGraph, request.app.state.graph)


class PerGeneration(Generic[_T]):
    """Remembers a function's value for the newest generation, without keeping that on the disk."""

    def __init__(self, make: Callable[[Generation], _T]) -> None:
        self._make = make
        self._lock = threading.Lock()
        self._made: dict[str, _T] = {}

    def __call__(self, request: Request) -> _T:
        with self._lock:
            generation = graph_of(request).generation()
            if (key := str(generation.folder)) not in self._made:
                self._made = {key: self._make(generation)}
            return self._made[key]
