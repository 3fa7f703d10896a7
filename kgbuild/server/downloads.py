"""Files to keep: the whole graph, the ontology, and a query's answer."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Route

from kgbuild.graph.formats import GRAPH_TYPES, RESULT_TYPES
from kgbuild.graph.requests import Request as Query
from kgbuild.resources import ONTOLOGY
from kgbuild.server.answers import answer
from kgbuild.server.inputs import single, url_parameters
from kgbuild.server.state import graph_of
from kgbuild.server.threads import blocking

GRAPH_FILES = {"ttl": "turtle", "nt": "ntriples", "jsonld": "jsonld", "rdf": "rdfxml"}
# Not TSV: it has no way to keep a spreadsheet from running text as a formula.
TABLE_FILES = {name: name for name in ("csv", "json", "xml")}
"""The names of formats, by a file's suffix."""
_TYPES = RESULT_TYPES | GRAPH_TYPES


@blocking
def whole_graph(request: Request) -> Response:
    format, headers = _file(request, GRAPH_FILES | {"csv": "csv"})
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        graph_of(request).export(file, format)
        on_failure.pop_all()
    headers["Content-Length"] = str(file.tell())

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(lambda: file.read(1 << 20), b"")

    return StreamingResponse(chunks(), headers=headers, media_type=_TYPES[format])


async def query_answer(request: Request) -> Response:
    format, headers = _file(request, GRAPH_FILES | TABLE_FILES)
    text = single(url_parameters(request), "query") or ""
    return await answer(request, lambda: Query(text, (_TYPES[format],), spreadsheet=True), headers)


async def ontology(request: Request) -> Response:
    return FileResponse(ONTOLOGY / "kgbuild.ttl", media_type=_TYPES["turtle"])


def _file(request: Request, formats: dict[str, str]) -> tuple[str, dict[str, str]]:
    """Give the format that the address asks for, and the header that has a browser save it."""
    if (suffix := request.path_params["suffix"]) not in formats:
        raise HTTPException(404, f"There is no such format. End the name in {', '.join(formats)}.")
    return formats[suffix], {"Content-Disposition": "attachment"}


ROUTES = [
    Route("/download/graph.{suffix}", whole_graph),
    Route("/download/answer.{suffix}", query_answer),
    Route("/download/ontology.ttl", ontology),
]
