"""The SPARQL editor. Its address holds the query, so an answer can be bookmarked or shared."""

import threading
import time
from dataclasses import dataclass, replace

import pyoxigraph as ox
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kgbuild.api import KnowledgeGraph
from kgbuild.errors import KgbuildError
from kgbuild.graph.formats import GRAPH_TYPES, RESULT_TYPES
from kgbuild.graph.requests import Request as Query
from kgbuild.graph.results import Result, tabulate
from kgbuild.graph.templates import Template, templates
from kgbuild.server.downloads import GRAPH_FILES, TABLE_FILES
from kgbuild.server.inputs import Parameters, url_parameters
from kgbuild.server.json_routes import named_template, template_values
from kgbuild.server.pages.rendering import page
from kgbuild.server.problems import status_of
from kgbuild.server.state import graph_of
from kgbuild.server.threads import attended

MOST_ROWS = 500
_MOST_BYTES = 1 << 20
_LINE_FORMATS = RESULT_TYPES["tsv"], GRAPH_TYPES["ntriples"]


@dataclass(frozen=True, slots=True)
class Preview:
    """The start of an answer."""

    table: Result
    whole: bool
    seconds: float
    files: tuple[str, ...]
    """The suffixes of the formats in which all of it can be downloaded."""


async def editor(request: Request) -> Response:
    graph, parameters = graph_of(request), url_parameters(request)
    return await attended(request, lambda gone: _editor(graph, parameters, gone))


def _editor(graph: KnowledgeGraph, parameters: Parameters, gone: threading.Event) -> Response:
    chosen = named_template(name) if (name := parameters.get("template")) else None
    given = {key: value for key, value in parameters.items() if key != "template"}
    text, preview, problem = given.get("query", ""), None, None
    try:
        if chosen:
            given = given or _examples(graph, chosen)
            filled = graph.sparql(chosen.name, template_values(chosen, Parameters(given)))
            text = "\n".join(line for line in filled.split("\n") if not line.startswith("#+"))
        if text.strip():
            preview = _preview(graph, text, gone)
    except KgbuildError as error:
        problem = error
    return page(
        "editor",
        status_of(problem) if problem else 200,
        templates=templates().values(),
        chosen=chosen,
        given=given,
        text=text,
        preview=preview,
        error=str(problem or ""),
    )


def _examples(graph: KnowledgeGraph, chosen: Template) -> dict[str, str]:
    """Give a template's example values, with the graph's own processes for any that it lacks."""
    values, known = {p.name: p.example.strip('"') for p in chosen.parameters}, graph.processes()
    for name, stand_in in zip(("process", "other"), known, strict=False):
        if values.get(name) and values[name] not in known:
            values[name] = stand_in
    return values


def _preview(graph: KnowledgeGraph, text: str, gone: threading.Event) -> Preview:
    """Read an answer in a format of one row a line, and stop the query once there are enough."""
    started, data, whole = time.perf_counter(), b"", True
    with graph.pool.run(Query(text, _LINE_FORMATS), abandoned=gone) as answer:
        for chunk in answer:
            data += chunk
            if data.count(b"\n") > MOST_ROWS + 1 or len(data) > _MOST_BYTES:
                data, whole = data[: data.rfind(b"\n") + 1], False
                break
    if answer.media_type == RESULT_TYPES["tsv"]:
        table, files = (
            tabulate(ox.parse_query_results(data, ox.QueryResultsFormat.TSV)),
            TABLE_FILES,
        )
    else:
        table, files = tabulate(ox.parse(data, ox.RdfFormat.N_TRIPLES, lenient=True)), GRAPH_FILES
    shown = replace(table, rows=table.rows[:MOST_ROWS])
    return Preview(shown, whole and shown == table, time.perf_counter() - started, tuple(files))


ROUTES = [Route("/query", editor)]
