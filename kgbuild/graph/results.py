"""A query's answer as Python values."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import pyoxigraph as ox

from kgbuild.graph.formats import GRAPH_TYPES, RESULT_TYPES
from kgbuild.graph.pool import QueryPool
from kgbuild.graph.requests import QueryStoppedError, Request
from kgbuild.graph.store import Generation
from kgbuild.graph.vocabulary import iri

Cell = str | int | float | bool | None
"""An IRI or a string as text, a number, a truth value, or None where a variable is unbound."""
LARGEST_RESULT = 128 << 20
_NUMBERS = {iri("xsd:integer"): int} | {
    iri(f"xsd:{n}"): float for n in ("decimal", "double", "float")
}


@dataclass(frozen=True, slots=True)
class Result:
    """A table. Iterating it gives each row as a dict.

    CONSTRUCT and DESCRIBE give the columns subject, predicate and object. ASK gives one row with
    the column answer, which is also the result's truth value.
    """

    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    answer: bool | None = None

    def __iter__(self) -> Iterator[dict[str, Cell]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __bool__(self) -> bool:
        return bool(self.rows) if self.answer is None else self.answer


def solve(
    pool: QueryPool, query: str, generation: Generation
) -> ox.QuerySolutions | ox.QueryBoolean | ox.QuadParser:
    """Run a query in a worker, and bring its whole answer into this process as RDF terms."""
    data = bytearray()
    request = Request(query, (RESULT_TYPES["json"], GRAPH_TYPES["ntriples"]))
    with pool.run(request, generation) as answer:
        for chunk in answer:
            data += chunk
            if len(data) > LARGEST_RESULT:
                raise QueryStoppedError(
                    f"The answer is over {LARGEST_RESULT >> 20} MB, too much to hold as a table. "
                    "Add a LIMIT, or stream it with --format csv."
                )
    if answer.media_type == RESULT_TYPES["json"]:
        return ox.parse_query_results(bytes(data), ox.QueryResultsFormat.JSON)
    return ox.parse(bytes(data), ox.RdfFormat.N_TRIPLES, lenient=True)


def tabulate(solved: ox.QuerySolutions | ox.QueryBoolean | ox.QuadParser) -> Result:
    """Turn any form of answer into a table."""
    if isinstance(solved, ox.QueryBoolean):
        return Result(("answer",), ((bool(solved),),), bool(solved))
    if isinstance(solved, ox.QuerySolutions):
        columns = tuple(variable.value for variable in solved.variables)
        return Result(columns, tuple(tuple(map(value_of, row)) for row in solved))
    triples = tuple(tuple(map(value_of, quad.triple)) for quad in solved)
    return Result(("subject", "predicate", "object"), triples)


def value_of(term: object) -> Cell:
    """Give the Python value of an RDF term."""
    if isinstance(term, ox.Literal):
        datatype = term.datatype.value
        if datatype in _NUMBERS:
            with suppress(ValueError):
                return _NUMBERS[datatype](term.value)
        return term.value in ("true", "1") if datatype == iri("xsd:boolean") else term.value
    if isinstance(term, ox.NamedNode):
        return term.value
    return None if term is None else str(term)
