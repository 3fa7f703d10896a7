"""What may be asked of a worker process, and the ways in which it can fail."""

from typing import NamedTuple

from kgbuild.errors import QueryError
from kgbuild.graph.formats import GRAPH_TYPES, RESULT_TYPES


# Importing dataclasses would add a fifth to the time that a worker takes to start.
class Request(NamedTuple):
    """A SPARQL query, with the options of the SPARQL protocol."""

    text: str
    formats: tuple[str, ...] = (*RESULT_TYPES.values(), *GRAPH_TYPES.values())
    """Media types, the most wanted first. The first that suits the query's form is used."""
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()
    spreadsheet: bool = False
    """Whether CSV departs from the standard by putting ``'`` before what looks like a formula."""


class BadQueryError(QueryError):
    """A query is malformed, or is of a kind that kgbuild does not run."""


class FormatError(QueryError):
    """None of the formats asked for suits the form of the query."""


class QueryStoppedError(QueryError):
    """A query ran out of time or memory, crashed, or found no free worker."""


class NoWorkerError(QueryStoppedError):
    """A job never began, because no worker was free and none could be started."""
