"""The graph for rdflib's users: read-only, with queries under the same guards as any other."""

from collections.abc import Mapping
from typing import Any, NoReturn

import pyoxigraph as ox
from oxrdflib import OxigraphStore
from rdflib import BNode, Graph, Literal, URIRef, Variable
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID
from rdflib.query import Result
from rdflib.term import Identifier

from kgbuild.errors import StoreError
from kgbuild.graph.parameters import Value, bind, tokens
from kgbuild.graph.pool import QueryPool
from kgbuild.graph.results import solve
from kgbuild.graph.store import Generation
from kgbuild.graph.vocabulary import PREFIXES, iri


class _GuardedStore(OxigraphStore):
    def __init__(self, generation: Generation, pool: QueryPool) -> None:
        super().__init__(store=generation.store)
        self._generation, self._pool = generation, pool

    def query(  # type: ignore[override]
        self,
        query: Any,
        prefixes: Mapping[str, Any],
        bindings: Mapping[str, Any],
        *_: Any,
        **__: Any,
    ) -> Result:
        if not isinstance(query, str):  # rdflib would run a prepared query on its own engine
            query, own_prefixes, _base = query._original_args
            prefixes = {**prefixes, **own_prefixes}
        used = {token[1:] for token in tokens(query) if token[0] in "?$"}
        values = {str(name): _to_oxigraph(v) for name, v in bindings.items() if str(name) in used}
        header = "".join(f"PREFIX {name}: <{value}> " for name, value in prefixes.items())
        solved = solve(self._pool, header + bind(query, values), self._generation)
        if isinstance(solved, ox.QueryBoolean):
            result = Result("ASK")
            result.askAnswer = bool(solved)
        elif isinstance(solved, ox.QuerySolutions):
            result = Result("SELECT")
            result.vars = names = [Variable(variable.value) for variable in solved.variables]
            rows = (zip(names, row, strict=True) for row in solved)
            result.bindings = [{k: _to_rdflib(v) for k, v in row if v is not None} for row in rows]
        else:
            result = Result("CONSTRUCT")
            result.graph = Graph()
            for s, p, o, _name in solved:
                result.graph.add((_to_rdflib(s), _to_rdflib(p), _to_rdflib(o)))
        return result

    def _refuse(self, *arguments: Any, **options: Any) -> NoReturn:
        raise StoreError("This graph is read-only. Change a copy: `rdflib.Graph() + graph`.")

    add = addN = remove = update = add_graph = remove_graph = _refuse


class GuardedGraph(Graph):
    """One generation as an rdflib graph. No option hands a query to rdflib's own engine."""

    def __init__(self, generation: Generation, pool: QueryPool) -> None:
        super().__init__(_GuardedStore(generation, pool), identifier=DATASET_DEFAULT_GRAPH_ID)
        for prefix, namespace in PREFIXES.items():
            self.bind(prefix, namespace)

    def query(  # type: ignore[override]
        self,
        query_object: Any,
        processor: Any = None,
        result: Any = None,
        initNs: Mapping[str, Any] | None = None,
        initBindings: Mapping[str, Identifier] | None = None,
        **options: Any,
    ) -> Result:
        prefixes = {**dict(self.namespaces()), **(initNs or {})}
        return self.store.query(query_object, prefixes, initBindings or {}, "")

    def update(self, *arguments: Any, **options: Any) -> None:
        self.store.update(*arguments)


def _to_oxigraph(term: Identifier) -> Value:
    if isinstance(term, Literal):
        datatype = ox.NamedNode(term.datatype) if term.datatype else None
        return ox.Literal(str(term), datatype=datatype, language=term.language)
    return ox.NamedNode(term)


def _to_rdflib(term: Any) -> Identifier:
    if not isinstance(term, ox.Literal):
        return BNode(term.value) if isinstance(term, ox.BlankNode) else URIRef(term.value)
    if term.language or term.datatype.value == iri("xsd:string"):
        return Literal(term.value, lang=term.language)
    return Literal(term.value, datatype=term.datatype.value)
