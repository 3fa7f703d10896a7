"""The process in which others' queries and RDF files meet Oxigraph.

Oxigraph cannot be interrupted, and some inputs overflow its stack. Here that costs one process,
which `kgbuild.graph.pool` watches and replaces. A job comes on standard input, and its output
goes to standard output.
"""

import faulthandler
import marshal
import os
import signal
import sys
from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import IO, Any

import pyoxigraph as ox

from kgbuild.errors import InputError, KgbuildError
from kgbuild.graph import guard
from kgbuild.graph.formats import GRAPH_TYPES, RESULT_TYPES, Chunks, write_table
from kgbuild.graph.frames import CHUNK, END, ERROR, JOB, MEDIA_TYPE, read_frame, write_frame
from kgbuild.graph.requests import BadQueryError, FormatError, Request
from kgbuild.graph.store import Generation
from kgbuild.graph.vocabulary import DEFAULT_BASE, PREFIXES

_Start = Callable[[str], Any]
"""Announces the media type of a job's output, and gives the file to write it to."""
_generation = lru_cache(maxsize=1)(lambda folder: Generation(Path(folder)))


def main() -> None:
    """Do jobs until standard input ends."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    pipe = os.fdopen(sys.stdout.fileno(), "wb")  # buffered, whatever PYTHONUNBUFFERED says
    while (frame := read_frame(sys.stdin.buffer))[0] == JOB:
        job, seconds, arguments = marshal.loads(frame[1])
        # Should the parent be killed, this still ends a runaway query.
        faulthandler.dump_traceback_later(seconds + 2, exit=True)
        _do(_query if job == "query" else _parse, arguments, pipe)
        faulthandler.cancel_dump_traceback_later()


def _do(job: Callable[..., None], arguments: tuple[Any, ...], pipe: IO[bytes]) -> None:
    outputs = []

    def start(media_type: str) -> Chunks:
        write_frame(pipe, MEDIA_TYPE, media_type.encode())
        outputs.append(Chunks(lambda chunk: write_frame(pipe, CHUNK, chunk), media_type))
        return outputs[0]

    try:
        job(start, *arguments)
        write_frame(pipe, END, outputs[0].rest())
    except KgbuildError as error:
        write_frame(pipe, ERROR, f"{type(error).__name__} {error}".encode(errors="replace"))


def _query(start: _Start, folder: str, *fields: Any) -> None:
    request = Request(*fields)
    store = _generation(folder).store
    try:
        guard.check(request.text)
        dataset: dict[str, Any] = {}
        if request.default_graphs or request.named_graphs:
            dataset["default_graph"] = list(map(ox.NamedNode, request.default_graphs))
            dataset["named_graphs"] = list(map(ox.NamedNode, request.named_graphs))
        _write(
            store.query(request.text, base_iri=DEFAULT_BASE, prefixes=PREFIXES, **dataset),
            request,
            start,
        )
    except SyntaxError as error:
        raise guard.explained(request.text, error) from error
    except (OSError, RuntimeError, ValueError) as error:
        raise BadQueryError(f"The query cannot be answered: {error}. Correct it.") from error


def _write(
    results: ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples, request: Request, start: _Start
) -> None:
    suitable = GRAPH_TYPES if isinstance(results, ox.QueryTriples) else RESULT_TYPES
    media_type = next((kind for kind in request.formats if kind in suitable.values()), None)
    if media_type is None:
        form = "CONSTRUCT or DESCRIBE" if suitable is GRAPH_TYPES else "SELECT or ASK"
        raise FormatError(
            f"The answer to a {form} query cannot be written in that format. "
            f"Ask for one of {', '.join(suitable)}."
        )
    output = start(media_type)
    if isinstance(results, ox.QueryTriples):
        ox.serialize(results, output, ox.RdfFormat.from_media_type(media_type), prefixes=PREFIXES)
    elif (
        request.spreadsheet and media_type == "text/csv" and isinstance(results, ox.QuerySolutions)
    ):
        header = [variable.value for variable in results.variables]
        write_table(chain([header], (map(_cell, row) for row in results)), output.write)
    else:
        results.serialize(output, ox.QueryResultsFormat.from_media_type(media_type))


def _cell(term: object) -> str:
    return term.value if isinstance(term, ox.NamedNode | ox.Literal) else str(term or "")


def _parse(start: _Start, data: bytes, media_type: str) -> None:
    """Turn RDF into N-Triples, dropping the names of graphs."""
    quads = ox.parse(data, ox.RdfFormat.from_media_type(media_type), base_iri=DEFAULT_BASE)
    try:
        triples = map(attrgetter("triple"), quads)
        ox.serialize(triples, start(GRAPH_TYPES["ntriples"]), ox.RdfFormat.N_TRIPLES)
    except (SyntaxError, OSError, ValueError) as error:
        raise InputError(getattr(error, "msg", error)) from error
