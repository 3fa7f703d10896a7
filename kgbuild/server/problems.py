"""Turning errors into responses: JSON under /api, plain text at /sparql, and a page elsewhere."""

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from kgbuild.errors import InputError, KgbuildError, UnknownProcessError
from kgbuild.graph.requests import BadQueryError, FormatError
from kgbuild.server.pages.rendering import page

_STATUSES = {InputError: 400, BadQueryError: 400, UnknownProcessError: 404, FormatError: 406}
_UNAVAILABLE = 503  # a query was stopped, or the store or a model is missing
_REMEDIES = {
    "Not Found": "There is nothing at this address. /api lists the routes.",
    "Method Not Allowed": "That method is not allowed: this server only reads. Use GET.",
}


def status_of(error: Exception) -> int:
    """Give the HTTP status for an error."""
    if isinstance(error, HTTPException):
        return error.status_code
    return next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), _UNAVAILABLE)


async def explain(request: Request, error: Exception) -> Response:
    """Tell a client what went wrong and what to do."""
    status, message, headers = status_of(error), str(error), None
    if isinstance(error, HTTPException):
        message, headers = _REMEDIES.get(error.detail, error.detail), error.headers
    path = request.scope["path"]
    if path.startswith("/api/"):
        return JSONResponse({"error": message}, status, headers)
    if path.startswith("/sparql"):
        return PlainTextResponse(f"{message}\n", status, headers)
    response = page("problem", status, message=message)
    response.headers.update(headers or {})
    return response


HANDLERS = dict.fromkeys((HTTPException, KgbuildError, ClientDisconnect), explain)
