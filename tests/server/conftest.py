import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx
import psutil
import pytest

from kgbuild.corpus.process import Mention, Process
from kgbuild.graph.documents import Document
from kgbuild.graph.editing import edit_store
from kgbuild.graph.triples import describe
from kgbuild.knowledge.profile import Evidence, Fact, Filler, Profile
from kgbuild.role import ROLES

MARKUP = """<img src=x onerror="alert('π')"></textarea>]]> &amp; {{7*7}} \\"""
SENTENCES = {
    "evaporation": "In evaporation, [water] warmed by [sunlight] [turns] into [water vapor].",
    "condensation": "In condensation, [water vapor] chilled by [cold air] [changes] to [water].",
    "freezing": "In freezing, [water] left in [cold air] [hardens] into [ice].",
    f"a/b? {MARKUP}": f"It\x00 takes\x1b [{MARKUP}] and [=1+1] to [make]\n[ice].",
}
WIKI = "https://wiki.example/Freezing"


def profile_of(name, marked):
    """Make a profile from a sentence with its four fillers in square brackets."""
    parts = re.split(r"\[((?:[^]]|]]>|](?=]>))+)]", marked)
    document = {"freezing": "wiki"}.get(name, "water.md" if name.isalpha() else "odd")
    mention, facts = Mention(name, "".join(parts), document, "Changes of state"), []
    for role, place in zip(ROLES, range(1, len(parts), 2), strict=True):
        label, start = parts[place], len("".join(parts[:place]))
        filler = Filler(label, broader=("liquid",) * (label == "water"))
        evidence = Evidence(mention, start, start + len(label), 0.9)
        facts.append(Fact(role, filler, 1, 0.9, 1, True, (evidence,)))
    if name == "evaporation":
        doubt = Mention(name, "Puddles shrink by evaporation.", document)
        span = Evidence(doubt, 0, 7, 0.4)
        facts.insert(1, Fact(ROLES[0], Filler("puddle"), 2, 0.4, 1, False, (span,)))
    others = ("evaporate",) * (name == "evaporation")
    return Profile(Process(name, others), tuple(facts), (mention,))


def triples_of(sentences):
    documents = [
        Document("water.md", 3),
        Document("wiki", 1, "Freezing", WIKI),
        Document("odd", 1, MARKUP.replace("/", ""), "javascript:alert(1)"),
    ]
    return describe([profile_of(*pair) for pair in sentences.items()], documents)


def write_store(path):
    with edit_store(path) as draft:
        draft.set_built(triples_of(SENTENCES))
    return path


class Server(httpx.Client):
    """A client of a real `kgbuild serve`, which it starts on a free port of loopback."""

    def __init__(self, store, *options):
        command = [sys.executable, "-m", "kgbuild", "serve", "--store", store, "--port", "0"]
        self.process = psutil.Popen([*command, *options], stderr=subprocess.PIPE, encoding="utf-8")
        first = self.process.stderr.readline()
        assert first.startswith("Pages:"), first + self.process.stderr.read()
        self.store, self.url = store, first.split()[1].rstrip("/")
        super().__init__(base_url=self.url, timeout=120, trust_env=False)

    def ask(self, query, accept="*/*", **parameters):
        parameters["query"] = query
        return self.get("/sparql", params=parameters, headers={"Accept": accept})

    def wait_for_runaway(self):
        """Give the worker that has been computing for longer than any start-up takes."""
        for _ in range(600):
            for worker in self.process.children():
                with suppress(psutil.Error):
                    if worker.cpu_times().user > 0.4:
                        return worker
            time.sleep(0.05)
        raise AssertionError("no worker is busy")


@contextmanager
def serving(store, *options):
    with Server(store, *options) as server:
        try:
            yield server
        finally:
            with suppress(psutil.NoSuchProcess):
                server.process.terminate()
            _, messages = server.process.communicate(timeout=30)
        assert "Traceback" not in messages, messages


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A server with the default settings, on a small graph that no test changes."""
    with serving(write_store(tmp_path_factory.mktemp("served") / "store")) as server:
        yield server


@pytest.fixture
def start(tmp_path):
    """Start a server with some options, on a store of its own."""
    return lambda *options: serving(write_store(tmp_path / "store"), *options)


@pytest.fixture(scope="session")
def starter_server(starter_store):
    with serving(starter_store) as server:
        yield server


@pytest.fixture
def markup():
    return MARKUP


@pytest.fixture
def make_triples():
    return triples_of
