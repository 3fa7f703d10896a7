import pytest
from rdflib import SKOS, Graph, Literal
from rdflib.plugins.sparql import prepareQuery

from kgbuild.errors import QueryError, StoreError


def test_it_holds_the_same_triples(sample):
    copy = Graph() + sample.to_rdflib()
    assert len(copy) == len(sample.to_rdflib()) == len(sample.generation().store)
    assert (None, SKOS.altLabel, Literal("H2O", lang="en")) in copy


def test_it_answers_each_form_of_query(sample):
    graph, name = sample.to_rdflib(), Literal("water", lang="en")
    query = "SELECT ?other ?none { ?f skos:prefLabel ?name ; skos:altLabel ?other }"
    [row] = graph.query(query, initBindings={"name": name})
    assert (row.other, row.none) == (Literal("H2O", lang="en"), None)
    assert graph.query(prepareQuery("ASK { ?s s:broader ?o }", initNs={"s": SKOS})).askAnswer
    assert len(graph.query("CONSTRUCT WHERE { ?s skos:closeMatch ?o }").graph) == 1


@pytest.mark.parametrize("prepare", [str, prepareQuery])
def test_no_query_reads_a_file_or_makes_a_request(sample, listener, tmp_path, prepare):
    (tmp_path / "private.nt").write_text("<x:a> <x:b> <x:c> .")
    graph, uri = sample.to_rdflib(), (tmp_path / "private.nt").as_uri()
    query = prepare(f"SELECT * FROM <{uri}> {{ ?s ?p ?o }}")
    assert not list(graph.query(query, use_store_provided=False))
    with pytest.raises(QueryError, match="SERVICE"):
        graph.query(prepare(f"ASK {{ SERVICE <{listener.url}> {{ ?s ?p ?o }} }}"))
    with pytest.raises(StoreError, match="read-only"):
        graph.update(f"LOAD <{listener.url}>", use_store_provided=False)
    assert not listener.requests


def test_it_stays_as_it_was_through_a_rebuild(graph, write):
    view = graph.to_rdflib()
    write(graph.path, [])
    graph.close()
    write(graph.path, [])
    assert view.query("ASK { ?s a pk:Process }").askAnswer
