"""The query operation of the SPARQL 1.1 Protocol."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from kgbuild.errors import InputError
from kgbuild.graph.formats import GRAPH_TYPES
from kgbuild.graph.requests import Request as Query
from kgbuild.graph.vocabulary import checked_iri
from kgbuild.server.answers import VARY, answer
from kgbuild.server.description import describe_service
from kgbuild.server.inputs import FORM, Parameters, posted, single, url_parameters
from kgbuild.server.negotiation import ANSWER_TYPES, acceptable
from kgbuild.server.threads import in_thread

DIRECT = "application/sparql-query"
_UPDATE = "application/sparql-update"
_READ_ONLY = "This endpoint is read-only. Change the graph with `kgbuild build` or `kgbuild load`."


async def sparql(request: Request) -> Response:
    """Answer a query, or describe the service to a GET that has none."""
    if request.headers.get("Content-Type", "").lower().startswith(_UPDATE):
        raise HTTPException(403, _READ_ONLY)
    parameters, body = url_parameters(request), None
    if request.method == "POST":
        parameters, body = await posted(request, FORM, DIRECT)
    if "update" in parameters:
        raise HTTPException(403, _READ_ONLY)
    text = single(parameters, "query")
    if text is None and request.method != "POST":
        return await _description(request)
    if (text is None) == (body is None):
        raise InputError("Send one query: as the parameter `query`, or as the body, but not both.")
    query = Query(
        text or body or "",
        wanted_formats(request),
        _graphs(parameters, "default-graph-uri"),
        _graphs(parameters, "named-graph-uri"),
    )
    return await answer(request, lambda: query)


def wanted_formats(request: Request, offered: tuple[str, ...] = ANSWER_TYPES) -> tuple[str, ...]:
    """Give the formats that a client accepts, best first, or refuse it with 406."""
    if formats := acceptable(", ".join(request.headers.getlist("Accept")), offered):
        return formats
    raise HTTPException(406, f"No accepted format is offered. Accept one of {', '.join(offered)}.")


def _graphs(parameters: Parameters, name: str) -> tuple[str, ...]:
    # HTML forms send the field even when it was left empty.
    return tuple(dict.fromkeys(checked_iri(value) for value in parameters.getlist(name) if value))


async def _description(request: Request) -> Response:
    best = wanted_formats(request, (*GRAPH_TYPES.values(), "text/html"))[0]
    if best == "text/html":
        return RedirectResponse("/query", 303, VARY)
    description = await in_thread(lambda: describe_service(request, best))
    return Response(description, headers=VARY, media_type=best)


ROUTES = [Route(path, sparql, methods=["GET", "POST"]) for path in ("/sparql", "/sparql/")]
