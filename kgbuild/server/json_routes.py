"""The JSON routes under /api: profiles, recognition and the query templates."""

from dataclasses import asdict
from typing import Annotated

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from kgbuild.errors import InputError
from kgbuild.graph.requests import Request as Query
from kgbuild.graph.templates import Template, template, templates
from kgbuild.server.answers import answer
from kgbuild.server.inputs import Parameters, posted, single, url_parameters
from kgbuild.server.protocol import wanted_formats
from kgbuild.server.state import graph_of
from kgbuild.server.threads import blocking, in_thread

JSON = "application/json"


class Question(msgspec.Struct, frozen=True):
    """A description to recognise, as in a line of `kgbuild recognize --batch`."""

    question: Annotated[str, msgspec.Meta(description="A description that need not name it.")]
    options: Annotated[list[str] | None, msgspec.Meta(description="Rank only these.")] = None
    limit: Annotated[int, msgspec.Meta(ge=1, le=100, description="How many to rank.")] = 10
    explain: Annotated[bool, msgspec.Meta(description="Add the reasons and the SPARQL.")] = False
    id: Annotated[str | int | None, msgspec.Meta(description="Given back as it is.")] = None


@blocking
def list_processes(request: Request) -> Response:
    return JSONResponse({"processes": graph_of(request).processes()})


@blocking
def show_profile(request: Request) -> Response:
    profile = graph_of(request).profile(request.path_params["name"])
    return Response(msgspec.json.encode(profile), media_type=JSON)


async def recognize(request: Request) -> Response:
    asked, graph = await _question(request), graph_of(request)
    found = await in_thread(lambda: graph.recognize(asked.question, asked.options, asked.limit))
    kept = {} if asked.id is None else {"id": asked.id}
    return JSONResponse(kept | found.to_json(explain=asked.explain))


async def _question(request: Request) -> Question:
    try:
        if request.method == "POST":
            _, body = await posted(request, JSON)
            return msgspec.json.decode(body or "", type=Question)
        parameters = url_parameters(request)
        fields = {name: single(parameters, name) for name in parameters if name != "option"}
        options = {"options": parameters.getlist("option")} if "option" in parameters else {}
        return msgspec.convert(fields | options, Question, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f'{error}. Send {{"question": "...", "options": ["...", "..."]}}, '
            "or the parameters question and option."
        ) from error


async def list_templates(request: Request) -> Response:
    return JSONResponse({"templates": list(map(asdict, templates().values()))})


async def run_template(request: Request) -> Response:
    chosen, graph = named_template(request.path_params["name"]), graph_of(request)
    values, formats = template_values(chosen, url_parameters(request)), wanted_formats(request)
    return await answer(request, lambda: Query(graph.sparql(chosen.name, values), formats))


def named_template(name: str) -> Template:
    """Give a template, or refuse with 404."""
    try:
        return template(name)
    except InputError as error:
        raise HTTPException(404, str(error)) from error


def template_values(chosen: Template, parameters: Parameters) -> dict[str, str]:
    """Give the values for a template. An empty one, as a form sends, counts as left out."""
    values = {name: value for name in parameters if (value := single(parameters, name))}
    for parameter in chosen.parameters:
        if parameter.default is None and parameter.name not in values:
            raise InputError(
                f"The template {chosen.name} needs {parameter.name}: {parameter.description}."
            )
    return values


ROUTES = [
    Route("/api/processes", list_processes),
    Route("/api/processes/{name:path}", show_profile),
    Route("/api/recognize", recognize, methods=["GET", "POST"]),
    Route("/api/templates", list_templates),
    Route("/api/templates/{name}", run_template),
]
