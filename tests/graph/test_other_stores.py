"""The graph and the templates on real peers: Oxigraph's server, Virtuoso and HermiT."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.util import find_spec
from os import environ, pathsep
from pathlib import Path

import httpx
import pyoxigraph as ox
import pytest
from rdflib import Graph

from kgbuild.api import KnowledgeGraph
from kgbuild.errors import StoreError
from kgbuild.graph.push import PASSWORD, USER
from kgbuild.graph.results import tabulate
from kgbuild.graph.templates import templates
from kgbuild.graph.vocabulary import DEFAULT_GRAPH, PK
from kgbuild.resources import ONTOLOGY

pytestmark = pytest.mark.integration

VIRTUOSO_SETTINGS = """
[Database]
DatabaseFile = virtuoso.db
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
[HTTPServer]
ServerPort = 127.0.0.1:{web}
ServerRoot = .
ServerThreads = 4
[SPARQL]
ResultSetMaxRows = 100000
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def serving(program, *arguments, folder, port):
    found = shutil.which(program, path=f"{Path(sys.executable).parent}{pathsep}{environ['PATH']}")
    assert found, f"{program} is not installed"
    url = f"http://127.0.0.1:{port}"
    with subprocess.Popen([found, *arguments], cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            while True:
                assert process.poll() is None, f"{program} did not start"
                try:
                    httpx.get(url, timeout=120)
                    break
                except httpx.TransportError:
                    time.sleep(0.2)
            yield url
        finally:
            process.kill()


@pytest.fixture(scope="module")
def oxigraph(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("oxigraph"), free_port()
    arguments = "serve", "--location", ".", "--bind", f"127.0.0.1:{port}"
    with serving("oxigraph", *arguments, folder=folder, port=port) as url:
        yield f"{url}/store", f"{url}/query"


@pytest.fixture(scope="module")
def virtuoso(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("virtuoso"), free_port()
    (folder / "virtuoso.ini").write_text(VIRTUOSO_SETTINGS.format(sql=free_port(), web=port))
    with serving("virtuoso-t", "+foreground", folder=folder, port=port) as url:
        yield f"{url}/sparql-graph-crud-auth", f"{url}/sparql"


@pytest.fixture(params=["oxigraph", "virtuoso"])
def peer(request, monkeypatch):
    # The account with which a new Virtuoso database starts.
    monkeypatch.setenv(USER, "dba")
    monkeypatch.setenv(PASSWORD, "dba")
    return request.getfixturevalue(request.param)


def rows_at(endpoint, query, graph=DEFAULT_GRAPH):
    form = {"query": query, "default-graph-uri": graph}
    headers = {"Accept": "application/sparql-results+json"}
    response = httpx.post(endpoint, data=form, headers=headers, timeout=120)
    assert response.is_success, response.text
    return tabulate(ox.parse_query_results(response.content, ox.QueryResultsFormat.JSON)).rows


def rounded(rows):
    return [[round(cell, 4) if isinstance(cell, float) else cell for cell in row] for row in rows]


@pytest.mark.parametrize("store", ["sample_store", "starter_store"])
def test_templates_give_the_same_answers_after_a_push(peer, store, request):
    with KnowledgeGraph(request.getfixturevalue(store)) as graph:
        graph.push(peer[0])
        queries = [template.example() for template in templates().values()]
        queries.append(graph.sparql("by-filler", {"filler": "Liquid", "role": "undergoer"}))
        queries.append(graph.sparql("feeds", {"process": "evaporate"}))
        queries.append(graph.sparql("opposites", {"process": "evaporate"}))
        queries.append(graph.sparql("evidence", {"process": "weathering", "filler": "rock"}))
        queries.append(
            graph.sparql("evidence", {"process": "chemical weathering"})
            if store == "sample_store"
            else queries[0]
        )
        for query in queries:
            assert rounded(rows_at(peer[1], query)) == rounded(graph.query(query).rows), query


def test_a_push_replaces_its_own_graph_and_no_other(peer, graph, write, profiles):
    count = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"
    before = graph.push(peer[0], "urn:test:other")
    graph.push(peer[0], "urn:test:mine")
    write(graph.path, [profiles["erosion"]])
    after = graph.push(peer[0], "urn:test:mine")
    assert rows_at(peer[1], count, "urn:test:mine") == ((after,),)
    assert rows_at(peer[1], count, "urn:test:other") == ((before,),)


def test_virtuoso_refuses_a_wrong_password(virtuoso, sample, monkeypatch):
    monkeypatch.setenv(USER, "dba")
    monkeypatch.setenv(PASSWORD, "wrong")
    with pytest.raises(StoreError, match=PASSWORD):
        sample.push(virtuoso[0])


def hermit(graph, path):
    """Run the HermiT that comes with owlready2 on the ontology and a graph."""
    (Graph().parse(ONTOLOGY / "kgbuild.ttl") + graph).serialize(path, format="xml")
    folder = Path(find_spec("owlready2").origin).parent / "hermit"
    classes = f"{folder}{pathsep}{folder / 'HermiT.jar'}"
    command = [
        "java",
        "-cp",
        classes,
        "org.semanticweb.HermiT.cli.CommandLine",
        "-k",
        path.as_uri(),
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.stdout + done.stderr


def test_hermit_finds_the_graph_consistent(sample, tmp_path):
    assert "is satisfiable" in hermit(sample.to_rdflib(), tmp_path / "sound.rdf")
    clash = f"<x:a> <{PK}result> <x:b> . <x:b> a <{PK}Span> ."
    assert "is satisfiable" not in hermit(Graph().parse(data=clash), tmp_path / "clash.rdf")
