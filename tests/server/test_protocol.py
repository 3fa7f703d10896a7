import json

import pytest
import rdflib
from rdflib.namespace import RDF, SH, VOID
from rdflib.query import Result

from kgbuild.graph.formats import GRAPH_TYPES, RESULT_TYPES
from kgbuild.graph.templates import templates

SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")
SELECT = "SELECT ?name { ?p pk:result/skos:prefLabel 'water'@en ; skos:prefLabel ?name }"
ECHO = "SELECT ('café' AS ?x) {}"
CONSTRUCT = "CONSTRUCT WHERE { ?s pk:text ?text }"
FORM, DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
JSON, XML, CSV, TSV = RESULT_TYPES.values()


def values(response):
    assert response.status_code == 200, response.text
    return [
        term["value"] for row in response.json()["results"]["bindings"] for term in row.values()
    ]


def media_type(response):
    return response.headers["Content-Type"].partition(";")[0]


def test_get(server):
    response = server.ask(SELECT)
    assert values(response) == ["condensation"]
    assert (media_type(response), response.headers["Vary"]) == (JSON, "Accept")


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        (FORM, b"query=SELECT+('caf%C3%A9'+AS+?x)+{}"),
        (f"{FORM}; charset=UTF-8", b"query=SELECT%20('caf\xc3\xa9'%20AS%20?x)%20{}"),
        (f"{FORM};charset=ISO-8859-1", b"query=SELECT+('caf%E9'+AS+?x)+{}"),
        (DIRECT, ECHO.encode()),
        ('Application/SPARQL-Query; Charset="utf-8"', ECHO.encode("utf-8-sig")),
        (f"{DIRECT}; charset=windows-1252", f"# note\r\n{ECHO}\r\n".encode("cp1252")),
    ],
)
def test_post(server, content_type, body):
    response = server.post("/sparql", content=body, headers={"Content-Type": content_type})
    assert values(response) == ["café"]


@pytest.mark.parametrize(
    ("method", "parameters", "content_type", "body", "status", "cause"),
    [
        ("GET", "query=SELECT", None, None, 400, "error at 1:"),
        ("GET", "query=", None, None, 400, "not valid SPARQL"),
        ("GET", "query=ASK{}&query=ASK{}", None, None, 400, "2 times"),
        ("GET", "query=ASK{}%FF", None, None, 400, "UTF-8"),
        ("GET", "query=ASK{}&default-graph-uri=a b", None, None, 400, "not an IRI"),
        ("GET", "query=ASK{}" + "&x" * 3000, None, None, 400, "parameters"),
        ("GET", "query=CLEAR ALL", None, None, 400, "update"),
        ("GET", "update=CLEAR ALL", None, None, 403, "read-only"),
        ("POST", "", FORM, b"update=CLEAR+ALL", 403, "read-only"),
        ("POST", "", "application/sparql-update", b"CLEAR ALL", 403, "read-only"),
        ("POST", "", FORM, b"", 400, "one query"),
        ("POST", "query=ASK{}", DIRECT, b"ASK{}", 400, "one query"),
        ("POST", "", DIRECT, b"ASK{} #\xff", 400, "UTF-8"),
        ("POST", "", f"{DIRECT}; charset=UTF-16", "ASK{}".encode("utf-16"), 415, "UTF-8"),
        ("POST", "", f"{DIRECT}; charset=nonsense", b"ASK{}", 415, "UTF-8"),
        ("POST", "", "text/plain", b"ASK{}", 415, DIRECT),
        ("POST", "", None, b"query=ASK{}", 415, FORM),
        ("PUT", "query=ASK{}", None, None, 405, "only reads"),
        ("DELETE", "", None, None, 405, "only reads"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_told_why(server, method, parameters, content_type, body, status, cause):
    headers = {"Content-Type": content_type} if content_type else {}
    response = server.request(method, f"/sparql?{parameters}", content=body, headers=headers)
    assert (response.status_code, media_type(response)) == (status, "text/plain")
    assert cause in response.text
    assert ("Allow" in response.headers) == (status == 405)


def test_head_gives_the_headers_of_get(server):
    head, get = (server.request(m, "/sparql", params={"query": SELECT}) for m in ("HEAD", "GET"))
    assert (head.content, head.headers["Content-Length"]) == (b"", str(len(get.content)))


def test_unknown_parameters_are_ignored(server):
    response = server.ask(SELECT, format="xml", output=["a", "b"], **{"default-graph-uri": ""})
    assert values(response) == ["condensation"]


def test_relative_iris_resolve(server):
    assert server.ask("CONSTRUCT { <s> <p> 1 } WHERE {}").status_code == 200


@pytest.mark.parametrize("name", ["default-graph-uri", "named-graph-uri"])
def test_dataset_parameters_replace_the_default_graph(server, name):
    dataset, query = {name: ["urn:a", "urn:b"]}, "ASK { ?s ?p ?o }"
    answers = [
        server.ask(query, **dataset),
        server.post("/sparql", data={"query": query, **dataset}),
        server.post("/sparql", params=dataset, content=query, headers={"Content-Type": DIRECT}),
        server.ask(query),
    ]
    assert [answer.json()["boolean"] for answer in answers] == [False, False, False, True]


@pytest.mark.parametrize(
    ("query", "accept", "expected"),
    [
        (SELECT, "", JSON),
        (SELECT, "application/json", JSON),
        (SELECT, f"{JSON};q=0.2, {XML};q=0.9", XML),
        (SELECT, "text/*", CSV),
        (SELECT, f"text/*, {CSV};q=0", TSV),
        (SELECT, f"*/*, {TSV}", TSV),
        (SELECT, "TEXT/CSV; charset=utf-8; Q=0.5, text/turtle", CSV),
        (SELECT, "text/html, image/gif, *; q=.2", JSON),
        (CONSTRUCT, "*/*", "text/turtle"),
        (CONSTRUCT, f"{JSON}, application/n-triples;q=0.1", "application/n-triples"),
        ("DESCRIBE ?p { ?p a pk:Process }", "application/json", "application/ld+json"),
    ],
)
def test_accept_chooses_the_format(server, query, accept, expected):
    response = server.ask(query, accept)
    assert (response.status_code, media_type(response)) == (200, expected)


@pytest.mark.parametrize(
    ("query", "accept"),
    [(SELECT, "image/png"), (SELECT, "*/*;q=0"), (SELECT, "text/turtle"), (CONSTRUCT, CSV)],
)
def test_no_acceptable_format(server, query, accept):
    assert server.ask(query, accept).status_code == 406


@pytest.mark.parametrize("kind", RESULT_TYPES.values())
def test_text_survives_every_result_format(server, markup, kind, tmp_path):
    query = r'SELECT ?text ("a\u0001b" AS ?control) { ?s pk:text ?text }'
    (tmp_path / "answer").write_bytes(server.ask(query, kind).content)
    with (tmp_path / "answer").open("rb") as file:
        texts = {str(row.text) for row in Result.parse(file, content_type=kind)}
    assert f"It  takes  {markup} and =1+1 to make ice." in texts


@pytest.mark.parametrize("kind", GRAPH_TYPES.values())
def test_text_survives_every_graph_format(server, markup, kind):
    graph = rdflib.Graph().parse(data=server.ask(CONSTRUCT, kind).text, format=kind)
    assert len(graph) == 5
    assert any(markup in text for text in graph.objects())


def test_a_large_answer_streams(server):
    response = server.ask("SELECT ?a ?d { ?a ?b ?c . ?d ?e ?f } LIMIT 20000")
    assert response.headers["Transfer-Encoding"] == "chunked"
    assert len(json.loads(response.content)["results"]["bindings"]) == 20000


@pytest.mark.parametrize("kind", GRAPH_TYPES.values())
def test_service_description(server, kind):
    response = server.get("/sparql", headers={"Accept": kind})
    graph = rdflib.Graph().parse(data=response.text, format=media_type(response))
    service = graph.value(None, RDF.type, SD.Service)
    assert str(graph.value(service, SD.endpoint)) == f"{server.url}/sparql"
    assert len(set(graph.objects(service, SD.resultFormat))) == 8
    data = graph.value(graph.value(service, SD.defaultDataset), SD.defaultGraph)
    counts = (
        "SELECT (COUNT(*) AS ?a) (COUNT(DISTINCT ?s) AS ?b) (COUNT(DISTINCT ?o) AS ?c) {?s ?p ?o}"
    )
    stated = [
        graph.value(data, p) for p in (VOID.triples, VOID.distinctSubjects, VOID.distinctObjects)
    ]
    assert sorted(map(str, stated)) == sorted(values(server.ask(counts)))
    part = graph.value(
        None, VOID["class"], rdflib.URIRef("https://w3id.org/kgbuild/ontology#Process")
    )
    assert int(graph.value(part, VOID.entities)) == 4


def test_the_offered_examples_run(server):
    examples = list(rdflib.Graph().parse(data=server.get("/sparql").text).objects(None, SH.select))
    assert len(examples) == len(templates())
    assert {server.ask(str(example)).status_code for example in examples} == {200}


def test_a_browser_is_sent_to_the_editor(server):
    response = server.get("/sparql", headers={"Accept": "text/html,*/*;q=0.8"})
    assert (response.status_code, response.headers["Location"]) == (303, "/query")
