import json
import threading
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import psutil
import pytest

from kgbuild.api import KnowledgeGraph
from kgbuild.graph.formats import RESULT_TYPES
from kgbuild.graph.requests import BadQueryError, FormatError, QueryStoppedError, Request

JOIN = "?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?n ?o"
RUNAWAY = f"SELECT (COUNT(*) AS ?count) {{ {JOIN} }}"
ENDLESS = f"SELECT * {{ {JOIN} }}"


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { sErViCe SILENT <URL> { ?s ?p ?o } }",
        "ASK { ?a ?b 1SERVICE<URL>{ ?s ?p ?o } }",
        "PREFIX : <URL> PREFIX service: <x:> ASK { service:x{ ?s ?p ?o } }",
        "PREFIX : <URL> PREFIX trueserzice: <x:> ASK { ?a ?b trueservice:x{ ?s ?p ?o } }",
        "PREFIX : <URL> PREFIX trueSERVICE: <x:> ASK { ?a ?b trueservice:x{ ?s ?p ?o } }",
        "ASK { \\u0053ER\\U00000056ICE <URL> { ?s ?p ?o } }",
        "ASK { FILTER EXISTS { # comment\rSERVICE <URL> { ?s ?p ?o } } }",
        "LOAD <URL>",
    ],
)
def test_no_query_makes_a_request(sample, listener, query):
    with pytest.raises(BadQueryError):
        sample.query(query.replace("URL", listener.url))
    assert not listener.requests


def test_the_word_service_may_be_data(sample):
    query = (
        'PREFIX service: <x:service> SELECT ?service { BIND ("SERVICE {" AS ?service) } # service'
    )
    assert sample.query(query).rows == (("SERVICE {",),)


def test_from_fetches_nothing(sample, listener, tmp_path):
    (tmp_path / "private.nt").write_text("<x:a> <x:b> <x:c> .")
    for source in (listener.url, (tmp_path / "private.nt").as_uri()):
        assert not sample.query(f"SELECT * FROM <{source}> {{ ?s ?p ?o }}")
    assert not listener.requests


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT ?x WHERE { ?x", "not valid SPARQL: error at 1:"),
        ("ASK { ?x a foo:bar }", "Prefix not found, near `.*foo:bar"),
        ("ASK { SERVICE <x:y> {} }", "SERVICE is not allowed"),
        ("INSERT DATA { <x:a> <x:b> <x:c> }", "update"),
        ("drop all", "update"),
        ("ASK " + "{" * 3000 + "}" * 3000, "nests"),
        ("ASK {}" + " " * 1_000_000, "characters long"),
        ("ASK { FILTER (<x:unknown>(1)) }", "cannot be answered"),
        ('ASK { FILTER ("\ud800") }', "cannot be answered"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_query_is_refused_with_its_cause(sample, query, message):
    with pytest.raises(BadQueryError, match=message):
        sample.query(query)


def test_a_crash_costs_one_query(sample):
    with pytest.raises(QueryStoppedError, match="crashed"):
        sample.query(f"SELECT ({'+'.join('1' * 200_000)} AS ?sum) {{}}")
    assert sample.query("ASK { ?s ?p ?o }")


def test_a_runaway_query_is_stopped_and_harms_no_other(sample_store):
    with KnowledgeGraph(sample_store, timeout=2) as graph, ThreadPoolExecutor(4) as threads:
        runaway = threads.submit(graph.query, RUNAWAY)
        answers = threads.map(lambda n: graph.query(f"SELECT ({n} AS ?n) {{}}").rows, range(30))
        assert list(answers) == [((n,),) for n in range(30)]
        with pytest.raises(QueryStoppedError, match="time limit of 2 s"):
            runaway.result()


def test_a_greedy_query_is_stopped(sample_store):
    graph = KnowledgeGraph(sample_store, memory=100 << 20)
    with graph, pytest.raises(QueryStoppedError, match="memory limit of 100 MB"):
        graph.query(f"{ENDLESS} ORDER BY ?a")


def test_an_answer_streams_and_one_cut_off_raises(sample):
    answer = sample.pool.run(Request(ENDLESS))
    assert not answer.complete and answer.first.startswith(b'{"head"')
    chunks = iter(answer)
    assert next(chunks) and next(chunks)
    answer.close()
    with pytest.raises(QueryStoppedError):
        list(chunks)


def test_an_abandoned_answer_frees_its_worker(sample_store):
    with KnowledgeGraph(sample_store, workers=1) as graph:
        graph.pool.run(Request(ENDLESS)).close()
        assert graph.query("ASK {}")


def test_a_query_can_be_abandoned_before_its_first_row(sample):
    abandoned = threading.Event()
    threading.Timer(0.1, abandoned.set).start()
    with pytest.raises(QueryStoppedError, match="abandoned"):
        sample.pool.run(Request(RUNAWAY), abandoned=abandoned)


def test_closing_leaves_no_process_and_a_dead_worker_is_replaced(sample_store):
    others = set(psutil.Process().children())
    with KnowledgeGraph(sample_store) as graph:
        graph.query("ASK {}")
        [worker] = set(psutil.Process().children()) - others
        worker.kill()
        worker.wait()
        assert graph.query("ASK {}")
    assert set(psutil.Process().children()) <= others


def test_a_worker_follows_a_rebuild(graph, write, profiles):
    assert len(graph.query("processes")) == 6
    write(graph.path, [profiles["erosion"]])
    assert graph.query("processes").rows == (("erosion", 0),)


def test_the_first_format_that_suits_is_used(sample):
    formats = ("text/turtle", "text/csv")
    assert sample.pool.run(Request("ASK {}", formats)).media_type == "text/csv"
    assert sample.pool.run(Request("DESCRIBE <x:a>", formats)).media_type == "text/turtle"
    with pytest.raises(FormatError, match="turtle"):
        sample.pool.run(Request("DESCRIBE <x:a>", ("text/csv",)))


@pytest.mark.parametrize("dataset", ["default_graphs", "named_graphs"])
def test_dataset_parameters_replace_the_default_graph(sample, dataset):
    answer = sample.pool.run(Request("ASK { ?s ?p ?o }", **{dataset: ("x:other",)}))
    assert json.loads(answer.first)["boolean"] is False


def test_xml_stays_well_formed_whatever_a_literal_holds(sample):
    literal = "é\\u0001<\\r\\uFFFF" * 20_000
    request = Request(f'SELECT ("{literal}" AS ?x) {{}}', (RESULT_TYPES["xml"],))
    root = ElementTree.fromstring(b"".join(sample.pool.run(request)))
    assert root.find(".//{*}literal").text == "é <\r " * 20_000


def test_a_worker_that_cannot_start_gives_a_message(sample_store, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.executable", str(tmp_path / "missing"))
    with KnowledgeGraph(sample_store) as graph, pytest.raises(QueryStoppedError, match="start"):
        graph.query("ASK {}")
