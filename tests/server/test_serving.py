"""Runaway queries, rebuilds, starting and stopping."""

import csv
import io
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
import rdflib

from kgbuild.graph.editing import edit_store
from kgbuild.graph.vocabulary import iri

ENDLESS = "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
RUNAWAY = ENDLESS.replace("*", "(COUNT(*) AS ?n)")
SOUND = "ASK { ?p a pk:Process }"


def test_the_time_limit(start):
    with start("--timeout", "2") as server, ThreadPoolExecutor() as threads:
        runaway = threads.submit(server.ask, RUNAWAY)
        endless = threads.submit(server.ask, ENDLESS, "text/csv")
        old_client = threads.submit(ask_by_http_1_0, server, ENDLESS)
        assert server.ask(SOUND).json()["boolean"]
        assert (runaway.result().status_code, "2 s" in runaway.result().text) == (503, True)
        with pytest.raises(httpx.RemoteProtocolError, match="incomplete"):
            endless.result()
        with pytest.raises(csv.Error):
            list(csv.reader(io.StringIO(old_client.result()), strict=True))
        assert server.ask(SOUND).json()["boolean"]


def send_by_http_1_0(server, query):
    connection = socket.create_connection((server.base_url.host, server.base_url.port))
    address = f"/sparql?{httpx.QueryParams(query=query)}"
    connection.sendall(f"GET {address} HTTP/1.0\r\nAccept: text/csv\r\n\r\n".encode())
    return connection


def ask_by_http_1_0(server, query):
    """Give the last lines of an answer that ends when the connection does."""
    with send_by_http_1_0(server, query) as connection, connection.makefile("rb") as answer:
        return answer.read()[-300:].decode(errors="replace")


def test_the_memory_limit(start):
    with start("--memory", "100") as server:
        response = server.ask(f"{ENDLESS} ORDER BY ?l")
        assert (response.status_code, "100 MB" in response.text) == (503, True)
        assert server.ask(SOUND).json()["boolean"]


@pytest.mark.parametrize(
    "query",
    ["ASK " + "{" * 3000 + "}" * 3000, f"ASK {{ FILTER({'+'.join('1' * 50_000)}) }}"],
    ids=len,
)
def test_a_query_that_overflows_the_stack_harms_no_other(server, query):
    assert server.post("/sparql", data={"query": query}).status_code in (400, 503)
    assert server.ask(SOUND).json()["boolean"]


@pytest.mark.parametrize("query", [RUNAWAY, ENDLESS], ids=["before the first row", "later"])
def test_hanging_up_ends_the_query(start, query):
    with start("--workers", "1", "--timeout", "600") as server:
        with send_by_http_1_0(server, query) as connection:
            assert server.wait_for_runaway() if query == RUNAWAY else connection.recv(1)
        assert server.ask(SOUND).json()["boolean"]


def test_it_follows_a_rebuild(start, make_triples):
    def seen():
        return (
            server.ask("ASK { ?p skos:prefLabel 'melting'@en }").json()["boolean"],
            "melting" in server.get("/api/processes").json()["processes"],
            "/process/melting" in server.get("/").text,
            counted_processes(server) == 1,
        )

    with start() as server:
        with edit_store(server.store) as draft:
            draft.set_built(make_triples({"melting": "[Ice] in [heat] [turns] to [water]."}))
            assert seen() == (False,) * 4
        assert seen() == (True,) * 4


def counted_processes(server):
    description = rdflib.Graph().parse(data=server.get("/sparql").text)
    part = description.value(None, rdflib.VOID["class"], rdflib.URIRef(iri("pk:Process")))
    return int(description.value(part, rdflib.VOID.entities))


def test_a_store_that_goes_missing_is_reported(start):
    with start() as server:
        server.store.rename(server.store.with_name("moved"))
        for path in ("/", "/sparql?query=ASK{}", "/api/processes"):
            response = server.get(path)
            assert (response.status_code, "kgbuild build" in response.text) == (503, True)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_leaves_no_worker(start, stop):
    with start("--timeout", "600") as server, ThreadPoolExecutor() as threads:
        runaway = threads.submit(server.ask, RUNAWAY)
        server.wait_for_runaway()
        workers = server.process.children()
        server.process.send_signal(stop)
        assert server.process.wait(30) == 0
        assert not [worker for worker in workers if psutil.pid_exists(worker.pid)]
        assert runaway.result().status_code == 503


def test_a_busy_port(server, run):
    result = run("serve", "--store", server.store, "--port", server.base_url.port, timeout=60)
    assert (result.returncode, "already in use" in result.stderr) == (1, True)
    assert "--port" in result.stderr


def test_a_missing_store(run, tmp_path):
    result = run("serve", "--store", tmp_path / "none", "--port", 0, timeout=60)
    assert (result.returncode, "kgbuild build" in result.stderr) == (1, True)
    assert not (tmp_path / "none").exists()
