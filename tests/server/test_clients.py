"""Other people's SPARQL clients, against the running server."""

import json
import shutil
import subprocess

import pytest
import rdflib
import SPARQLWrapper as wrapper
from rdflib.namespace import RDF, SKOS
from rdflib.plugins.stores.sparqlstore import SPARQLStore

PK = rdflib.Namespace("https://w3id.org/kgbuild/ontology#")
PREFIXES = f"PREFIX pk: <{PK}> PREFIX skos: <{SKOS}>\n"
PATTERN = "{ ?p pk:undergoer/skos:prefLabel 'water'@en ; skos:prefLabel ?name }"
SELECT = f"{PREFIXES} SELECT ?name {PATTERN} ORDER BY ?name"
CONSTRUCT = f"{PREFIXES} CONSTRUCT {{ ?p skos:prefLabel ?name }} {PATTERN}"
EXPECTED = ["evaporation", "freezing"]
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # SPARQLWrapper's "wrong format"


def ask(server, query, format, method="GET", encoding=wrapper.URLENCODED):
    client = wrapper.SPARQLWrapper(f"{server.url}/sparql", returnFormat=format)
    client.setQuery(query)
    client.setMethod(method)
    client.setRequestMethod(encoding)
    return client.queryAndConvert()


@pytest.mark.parametrize(
    "way", [("GET",), ("POST", wrapper.URLENCODED), ("POST", wrapper.POSTDIRECTLY)]
)
def test_sparqlwrapper_selects(server, way):
    rows = ask(server, SELECT, wrapper.JSON, *way)["results"]["bindings"]
    assert [row["name"]["value"] for row in rows] == EXPECTED


def test_sparqlwrapper_reads_the_other_result_formats(server):
    literals = ask(server, SELECT, wrapper.XML).getElementsByTagName("literal")
    assert [node.firstChild.data for node in literals] == EXPECTED
    assert ask(server, SELECT, wrapper.CSV).decode().split()[1:] == EXPECTED
    assert ask(server, SELECT, wrapper.TSV).split()[1] == b'"evaporation"@en'


@pytest.mark.parametrize("format", [wrapper.RDFXML, wrapper.JSONLD, wrapper.TURTLE, wrapper.N3])
def test_sparqlwrapper_constructs(server, format):
    answer = ask(server, CONSTRUCT, format)
    graph = rdflib.Graph().parse(data=answer) if isinstance(answer, bytes) else answer
    assert sorted(map(str, graph.objects())) == EXPECTED


def test_sparqlwrapper_hears_of_a_syntax_error(server):
    with pytest.raises(wrapper.SPARQLExceptions.QueryBadFormed, match="not valid SPARQL"):
        ask(server, "SELECT nonsense", wrapper.JSON)


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
@pytest.mark.parametrize("format", ["xml", "json"])
def test_rdflib_store(server, method, format):
    graph = rdflib.Graph(SPARQLStore(f"{server.url}/sparql", returnFormat=format, method=method))
    assert [str(row.name) for row in graph.query(SELECT)] == EXPECTED
    assert len(set(graph.subjects(RDF.type, PK.Process))) == 4
    assert (None, SKOS.prefLabel, rdflib.Literal("ice", "en")) in graph
    assert len(graph) == len(server.get("/download/graph.nt").text.splitlines())


@pytest.mark.integration
@pytest.mark.skipif(
    not shutil.which("comunica-sparql"),
    reason="optional: needs comunica-sparql, from npm's @comunica/query-sparql",
)
@pytest.mark.parametrize("hint", ["", "sparql@"], ids=["by its description", "declared"])
def test_comunica(server, hint):
    # Comunica 4 loses language tags from any endpoint, Oxigraph's included, so ask for none.
    query = SELECT.replace("SELECT ?name", "SELECT (STR(?name) AS ?text)")
    command = ["comunica-sparql", f"{hint}{server.url}/sparql", query]
    rows = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert [row["text"].split('"')[1] for row in rows] == EXPECTED
