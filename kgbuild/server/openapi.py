"""The OpenAPI document: templates/openapi.json, completed from the templates and the types."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from kgbuild import __version__
from kgbuild.graph.templates import Parameter, Template, templates
from kgbuild.knowledge.profile import Profile
from kgbuild.recognition.results import Guess
from kgbuild.server.json_routes import Question

_FIXED_PART = Path(__file__).with_name("templates") / "openapi.json"


@cache
def document() -> dict[str, Any]:
    """Describe every route that programs call."""
    api: dict[str, Any] = json.loads(_FIXED_PART.read_text(encoding="utf-8"))
    api["info"]["version"] = __version__
    api["paths"] |= {f"/api/templates/{name}": _path(t) for name, t in templates().items()}
    _, schemas = msgspec.json.schema_components(
        (Profile, Guess, Question, Template), ref_template="#/components/schemas/{name}"
    )
    schemas["Guess"]["properties"]["known"] = {"type": "boolean"}
    api["components"]["schemas"] |= schemas
    return api


def _path(template: Template) -> dict[str, Any]:
    return {
        "get": {
            "operationId": f"template-{template.name}",
            "tags": ["Templates"],
            "summary": template.summary,
            "parameters": list(map(_parameter, template.parameters)),
            "responses": {
                "200": {"$ref": "#/components/responses/Rows"},
                "default": {"$ref": "#/components/responses/Error"},
            },
        }
    }


def _parameter(parameter: Parameter) -> dict[str, Any]:
    example = parameter.example.strip('"')
    return {
        "name": parameter.name,
        "in": "query",
        "description": parameter.description,
        "required": parameter.default is None,
        "schema": {"type": "string"},
    } | ({"example": example} if example else {})


async def _send(request: Request) -> Response:
    return JSONResponse(document())


ROUTES = [Route("/openapi.json", _send)]
