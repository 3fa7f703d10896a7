"""The ASGI application: every route, behind the safety checks."""

from collections.abc import Iterable
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from kgbuild.api import KnowledgeGraph
from kgbuild.server import downloads, json_routes, openapi, protocol
from kgbuild.server.pages import browsing, editor
from kgbuild.server.problems import HANDLERS
from kgbuild.server.safety import Gate, checked_host, checked_origin


def create_app(
    graph: KnowledgeGraph, *, origins: Iterable[str] = (), hosts: Iterable[str] = ()
) -> Starlette:
    """Make the application that serves a graph.

    Scripts from ``origins`` may call it. It answers to loopback's names and to ``hosts``.
    """
    origins, hosts = set(map(checked_origin, origins)), set(map(checked_host, hosts))
    middleware = [Middleware(Gate, hosts, origins)]
    if origins:
        methods = ("GET", "POST")
        middleware += [Middleware(CORSMiddleware, origins, methods, allow_headers=["*"])]
    parts = protocol, json_routes, openapi, downloads, browsing, editor
    static = Mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    routes = [*(route for part in parts for route in part.ROUTES), static]
    app = Starlette(routes=routes, middleware=middleware, exception_handlers=HANDLERS)
    app.state.graph = graph
    return app
