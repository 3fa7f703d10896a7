"""The graph in a store, for Python programs. The command line and the server call this too."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Self, TypeVar, cast

from kgbuild.errors import InputError
from kgbuild.graph.formats import media_types
from kgbuild.graph.pool import MEMORY, TIMEOUT, WORKERS, Answer, QueryPool
from kgbuild.graph.requests import Request
from kgbuild.graph.store import Generation, StoreReader
from kgbuild.graph.vocabulary import DEFAULT_GRAPH
from kgbuild.resources import DEFAULT_STORE
from kgbuild.role import ROLES

# Each method imports what only it needs, so that every command starts quickly.
if TYPE_CHECKING:
    import rdflib

    from kgbuild.graph.documents import Document
    from kgbuild.graph.names import Names
    from kgbuild.graph.parameters import Value
    from kgbuild.graph.results import Result
    from kgbuild.graph.validation import Violation
    from kgbuild.knowledge.profile import Profile
    from kgbuild.recognition.recognizer import Recognizer
    from kgbuild.recognition.results import Recognition

_T = TypeVar("_T")
_PROCESS_PARAMETERS = ("process", "other")


class KnowledgeGraph:
    """A store's graph. Every call sees the newest build, and threads may share one.

    A query may run for ``timeout`` seconds in ``memory`` bytes, and ``workers`` may run at once.
    """

    def __init__(
        self,
        store: str | PathLike[str] = DEFAULT_STORE,
        *,
        timeout: float = TIMEOUT,
        memory: int = MEMORY,
        workers: int = WORKERS,
    ) -> None:
        self._reader = StoreReader(Path(store))
        self.path = self._reader.path
        self.pool = QueryPool(self._reader, timeout=timeout, memory=memory, workers=workers)
        self._derived: dict[str, tuple[Generation, object]] = {}
        self._locks = {"names": threading.Lock(), "recognizer": threading.Lock()}

    def __repr__(self) -> str:
        return f"KnowledgeGraph({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """End the worker processes and let go of the store's files."""
        self.pool.close()
        self._derived.clear()
        self._reader.close()

    def generation(self) -> Generation:
        """Give the graph as it is now, which later builds do not change."""
        return self._reader.current()

    def processes(self) -> list[str]:
        """List the processes by their preferred labels."""
        return list(self._names().labels)

    def profile(self, name: str, *, sentences: bool = True) -> Profile:
        """Give a process's ranked fillers with their evidence, by any of its names.

        Leaving out the ``sentences`` that merely describe it saves time.
        """
        from kgbuild.graph.profiles import read_profile

        names = self._names()
        return read_profile(names.generation.store, names.node(name), sentences=sentences)

    def profiles(self) -> list[Profile]:
        """Give the profile of every process."""
        from kgbuild.graph.profiles import read_profiles

        generation = self.generation()
        return read_profiles(generation.store)

    def documents(self) -> list[Document]:
        """List the documents that were read."""
        from kgbuild.graph.profiles import read_documents

        generation = self.generation()
        return read_documents(generation.store)

    def sparql(self, query: str | Path, parameters: Mapping[str, Value] | None = None) -> str:
        """Give the SPARQL for a query's text, a file or a template's name, with values in place."""
        from kgbuild.graph.templates import Template, template

        values = dict(parameters or {})
        if isinstance(query, Path):
            from kgbuild.files import read_text

            if not (text := read_text(query)).strip():
                raise InputError(f"{query} is empty. Write a SPARQL query in it.")
            return Template.from_text(str(query), text).fill(values)
        if not re.fullmatch(r"[\w-]*", query):
            return Template.from_text("The query", query).fill(values)
        shipped = template(query)
        for parameter in shipped.parameters:
            given = str(values.get(parameter.name, ""))
            if given and parameter.name in _PROCESS_PARAMETERS:
                values[parameter.name] = self._names().label(given)
            elif given and parameter.name == "role" and given.lower() not in ROLES:
                raise InputError(f"{given!r} is not a role. Use {', '.join(ROLES)}.")
        return shipped.fill(values)

    def query(self, query: str | Path, parameters: Mapping[str, Value] | None = None) -> Result:
        """Answer a SPARQL 1.1 query, given as text, a file or the name of a template."""
        generation = self._ready()
        from kgbuild.graph.results import solve, tabulate

        return tabulate(solve(self.pool, self.sparql(query, parameters), generation))

    def stream(
        self, query: str | Path, parameters: Mapping[str, Value] | None = None, *, format: str
    ) -> Answer:
        """Answer a query as chunks of bytes, in one of the formats of `kgbuild query`."""
        generation = self._ready()
        request = Request(self.sparql(query, parameters), media_types(format), spreadsheet=True)
        return self.pool.run(request, generation)

    def export(self, output: str | PathLike[str] | IO[bytes], format: str | None = None) -> None:
        """Write the graph as turtle, ntriples, jsonld, rdfxml or csv: by default, by its suffix."""
        from kgbuild.graph.export import export

        target = Path(output) if isinstance(output, str | PathLike) else output
        export(self.generation(), target, format)

    def load(self, file: str | PathLike[str], *, replace: bool = False) -> int:
        """Add a file's triples, which outlive rebuilds, and say how many it has.

        With ``replace`` they take the place of all that was loaded before.
        """
        self.pool.warm(1)
        from kgbuild.graph.editing import edit_store
        from kgbuild.graph.loading import read_triples

        triples = read_triples(Path(file), self.pool)
        with edit_store(self.path) as draft:
            draft.add_loaded(triples, replace=replace)
        return len(triples)

    def validate(self) -> list[Violation]:
        """Check the graph against the SHACL shapes. A sound graph gives an empty list."""
        generation = self.generation()
        from kgbuild.graph.validation import validate

        return validate(generation)

    def push(self, url: str, graph: str = DEFAULT_GRAPH) -> int:
        """Replace a named graph in another store with this one, and count the triples sent."""
        from kgbuild.graph.push import push

        return push(self.generation(), url, graph)

    def to_rdflib(self) -> rdflib.Graph:
        """Give the graph as it is now, as a read-only rdflib graph. Nothing is copied."""
        from kgbuild.graph.rdflib_graph import GuardedGraph

        return GuardedGraph(self.generation(), self.pool)

    def recognize(
        self, description: str, options: Sequence[str] | None = None, limit: int = 10
    ) -> Recognition:
        """Rank the processes, or just the options, by how well they fit a description."""
        return self.recognizer().recognize(description, options, limit)

    def recognizer(self) -> Recognizer:
        """Give the recognizer for the newest graph, loading its models on first use."""
        from kgbuild.recognition.recognizer import Recognizer

        return self._derive("recognizer", Recognizer)

    def _names(self) -> Names:
        from kgbuild.graph.names import Names

        return self._derive("names", Names)

    def _derive(self, key: str, make: Callable[[Generation], _T]) -> _T:
        """Make something once for each generation."""
        with self._locks[key]:
            generation = self.generation()
            if key not in self._derived or self._derived[key][0].name != generation.name:
                self._derived[key] = generation, make(generation)
            return cast(_T, self._derived[key][1])

    def _ready(self) -> Generation:
        """Have a worker start while the query is being prepared."""
        generation = self.generation()
        self.pool.warm(1)
        return generation
