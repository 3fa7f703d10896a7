"""A small graph, written out so that these tests load no model."""

import http.server
import shutil
import threading

import pytest

from kgbuild.api import KnowledgeGraph
from kgbuild.corpus.process import Mention, Process
from kgbuild.graph.documents import Document
from kgbuild.graph.editing import edit_store
from kgbuild.graph.triples import describe
from kgbuild.knowledge.profile import Evidence, Fact, Filler, Profile
from kgbuild.role import Role

WEATHER, ROCKS, WIKI = "/home/ann/weather/notes.md", "/home/ann/rocks/notes.md", "wiki:7"
DOCUMENTS = (
    Document(WEATHER, 12),
    Document(ROCKS, 5),
    Document(WIKI, 40, "Photosynthesis", "https://wiki.example/Photosynthesis", "981"),
)
WATER = Filler("water", ("H2O",), "14845743-n", ("compound", "liquid"))
VAPOR = Filler("water vapor", broader=("gas",))


def stated(process, text, document, *facts, locator=""):
    """Make a profile from one sentence. A fact is a role, a filler, its words and a confidence."""
    mention = Mention(process.label, text, document, locator)
    made = []
    for role, filler, words, confidence in facts:
        start = text.index(words) if words else 0
        evidence = (Evidence(mention, start, start + len(words), confidence),) * bool(words)
        rank = 1 + sum(fact.role == role for fact in made)
        typical = confidence > 0.5
        made.append(
            Fact(Role(role), filler, rank, confidence, len(evidence), typical, evidence, not words)
        )
    return Profile(process, tuple(made), (mention,))


PROFILES = (
    stated(
        Process("chemical weathering", broader=("weathering",)),
        '=SUM(A1) <b>"acid"</b> & \\ \x1b[31m\x00 😀 eats at rock',
        ROCKS,
        ("undergoer", Filler("rock"), "rock", 0.8),
        ("enabler", Filler("=acid"), "acid", 0.7),
    ),
    stated(
        Process("condensation"),
        "Cooling makes water vapor change into droplets of water.",
        WEATHER,
        ("undergoer", VAPOR, "water vapor", 0.9),
        ("action", Filler("change"), "change", 0.8),
        ("result", WATER, "droplets of water", 0.9),
    ),
    Profile(Process("erosion"), ()),
    stated(
        Process("evaporation", ("evaporate",)),
        "At 20 °C, heat makes water or sweat change into water vapor.",
        WEATHER,
        ("undergoer", WATER, "water", 0.97),
        ("undergoer", Filler("sweat"), "sweat", 0.3),
        ("enabler", Filler("heat"), "heat", 0.9),
        ("enabler", Filler("wind"), "", 1.0),
        ("action", Filler("change"), "change", 0.8),
        ("result", VAPOR, "water vapor", 0.95),
        locator="page 4",
    ),
    stated(
        Process("photosynthesis"),
        "Leaves use light to build sugar out of water.",
        WIKI,
        ("undergoer", WATER, "water", 0.85),
        ("enabler", Filler("light"), "light", 0.9),
        ("result", Filler("sugar"), "sugar", 0.9),
    ),
    stated(
        Process("weathering"),
        "Weathering of rock leads to erosion.",
        ROCKS,
        ("undergoer", Filler("rock"), "rock", 0.9),
        ("result", Filler("erosion"), "erosion", 0.6),
    ),
)


@pytest.fixture(scope="session")
def profiles():
    return {profile.process.label: profile for profile in PROFILES}


@pytest.fixture(scope="session")
def write():
    """Put some profiles in a store, as a build does."""

    def write(store, profiles=PROFILES, **options):
        with edit_store(store) as draft:
            draft.set_built(describe(profiles, DOCUMENTS, **options))
        return store

    return write


@pytest.fixture(scope="session")
def sample_store(tmp_path_factory, write):
    return write(tmp_path_factory.mktemp("sample") / "store")


@pytest.fixture(scope="session")
def sample(sample_store):
    """The sample graph, shared by the tests that only read it."""
    with KnowledgeGraph(sample_store) as graph:
        yield graph


@pytest.fixture
def graph(sample_store, tmp_path):
    """A copy of the sample graph to change."""
    with KnowledgeGraph(shutil.copytree(sample_store, tmp_path / "store")) as graph:
        yield graph


@pytest.fixture
def empty(tmp_path):
    with KnowledgeGraph(tmp_path / "empty") as graph:
        yield graph


@pytest.fixture(scope="session")
def everything():
    """Give a graph's triples as the query engine sees them."""
    return lambda graph: set(graph.query("SELECT ?s ?p ?o { ?s ?p ?o }").rows)


@pytest.fixture
def listener():
    """A server on loopback that notes its requests, and answers as `respond` says."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.requests.append(self)
            status, headers = server.respond(self)
            self.send_response(status)
            for name, value in {"Content-Length": "0", **headers}.items():
                self.send_header(name, value)
            self.end_headers()

        do_HEAD = do_POST = do_PUT = do_GET

        def log_message(self, *arguments):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.respond = [], lambda request: (204, {})
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
