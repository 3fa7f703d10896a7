"""The pages for exploring: search, processes, fillers, what feeds what, and recognition."""

import re

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kgbuild.errors import KgbuildError, UnknownProcessError
from kgbuild.graph.profiles import read_documents, read_profiles
from kgbuild.graph.store import Generation
from kgbuild.server.inputs import url_parameters
from kgbuild.server.openapi import document
from kgbuild.server.pages.atlas import Atlas
from kgbuild.server.pages.flows import cycles, junctions
from kgbuild.server.pages.quotations import Quoter
from kgbuild.server.pages.rendering import page
from kgbuild.server.problems import status_of
from kgbuild.server.state import PerGeneration, graph_of
from kgbuild.server.threads import blocking

_GUESSES = 5


@PerGeneration
def _atlas(generation: Generation) -> Atlas:
    return Atlas(read_profiles(generation.store, evidence=False, sentences=False))


@PerGeneration
def _sources(generation: Generation) -> dict[str, str]:
    """Give each document's web address, or "". A loaded graph could hold any kind of link."""
    documents = read_documents(generation.store)
    return {d.key: d.url if re.match("https?://", d.url) else "" for d in documents}


@blocking
def home(request: Request) -> Response:
    return page("home", atlas=_atlas(request), documents=_sources(request))


@blocking
def search(request: Request) -> Response:
    return _search(request, url_parameters(request).get("q", "").strip())


def _search(request: Request, text: str, missing: str = "") -> Response:
    atlas = _atlas(request)
    found = {"processes": atlas.find_processes(text), "fillers": atlas.find_fillers(text)}
    return page("search", 404 if missing else 200, atlas=atlas, text=text, missing=missing, **found)


@blocking
def process(request: Request) -> Response:
    name = request.path_params["name"]
    try:
        profile = graph_of(request).profile(name)
    except UnknownProcessError:
        return _search(request, name, missing="process")
    atlas, urls = _atlas(request), _sources(request)
    return page("process", profile=profile, quoter=Quoter(profile), urls=urls, atlas=atlas)


@blocking
def filler(request: Request) -> Response:
    atlas, name = _atlas(request), request.path_params["name"]
    if name not in atlas.fillers:
        return _search(request, name, missing="filler")
    return page("filler", atlas=atlas, filler=atlas.fillers[name])


@blocking
def flows(request: Request) -> Response:
    atlas, parameters = _atlas(request), url_parameters(request)
    if name := parameters.get("process", "").strip():
        try:
            return page("chain", atlas=atlas, profile=graph_of(request).profile(name))
        except UnknownProcessError:
            return _search(request, name, missing="process")
    joints = junctions(atlas)
    return page("flows", atlas=atlas, junctions=joints, cycles=cycles(joints))


@blocking
def recognize(request: Request) -> Response:
    parameters = url_parameters(request)
    question, listed = parameters.get("question", ""), parameters.get("options", "")
    options = [name.strip() for name in re.split(r"[,;\n]", listed) if name.strip()]
    form = {"question": question, "options": listed, "atlas": _atlas(request)}
    try:
        found = graph_of(request).recognize(question, options, _GUESSES) if question else None
    except KgbuildError as error:
        return page("recognize", status_of(error), **form, found=None, error=str(error))
    return page("recognize", **form, found=found, error="")


async def reference(request: Request) -> Response:
    return page("reference", api=document(), base=str(request.base_url))


ROUTES = [
    Route("/", home),
    Route("/search", search),
    Route("/process/{name:path}", process),
    Route("/filler/{name:path}", filler),
    Route("/flows", flows),
    Route("/recognize", recognize),
    Route("/api", reference),
]
