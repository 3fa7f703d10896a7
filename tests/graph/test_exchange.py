import csv
import io
import json

import pytest
import rdflib
from rdflib.compare import isomorphic

from kgbuild.errors import InputError, KgbuildError, UnknownProcessError
from kgbuild.graph.export import FORMATS

RDFLIB_NAMES = {"turtle": "turtle", "ntriples": "nt", "jsonld": "json-ld", "rdfxml": "xml"}
EXTRA = '<x:ice> <x:note> "froid, très \\u0001 \\r\\n" , [ <x:part> [] ] .'


def exported(graph, format="ntriples"):
    output = io.BytesIO()
    graph.export(output, format)
    return output.getvalue()


@pytest.fixture
def file(tmp_path):
    def file(content, name="input"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return file


@pytest.mark.parametrize("format", RDFLIB_NAMES)
def test_an_export_loads_into_the_same_graph(sample, empty, file, everything, format):
    empty.load(file(exported(sample, format)))
    assert everything(empty) == everything(sample)
    assert all(exported(empty, each) == exported(sample, each) for each in FORMATS)


@pytest.mark.parametrize(("format", "name"), RDFLIB_NAMES.items())
def test_rdflib_reads_every_export(sample, format, name):
    expected = rdflib.Graph().parse(sample.generation().triples)
    assert isomorphic(rdflib.Graph().parse(data=exported(sample, format), format=name), expected)


def test_the_order_of_profiles_does_not_show(sample, empty, write, profiles):
    write(empty.path, reversed(profiles.values()))
    assert all(exported(empty, format) == exported(sample, format) for format in FORMATS)


def test_the_table_runs_no_formula_and_loads_into_the_same_facts(sample, empty, file):
    table = exported(sample, "csv")
    cells = [cell for row in csv.reader(io.StringIO(table.decode())) for cell in row]
    assert "'=acid" in cells and not any(cell.startswith("=") for cell in cells)
    empty.load(file(table))
    assert exported(empty, "csv") == table
    assert empty.query("feeds") == sample.query("feeds")
    assert not empty.validate()


def test_a_table_needs_three_columns(empty, file):
    empty.load(
        file(
            "My facts\n\nFiller;Role;Process\nice;Undergoer;melting\nwax;undergoer;melting", "a.csv"
        )
    )
    facts = empty.profile("melting").facts
    assert [(f.filler.label, f.rank, f.corrected) for f in facts] == [
        ("ice", 1, True),
        ("wax", 2, True),
    ]


def test_the_suffix_chooses_the_format(sample, tmp_path):
    sample.export(tmp_path / "graph.JSONLD")
    assert (tmp_path / "graph.JSONLD").read_bytes() == exported(sample, "jsonld")
    assert len(list(tmp_path.iterdir())) == 1


def test_an_unwritable_export_is_explained(sample, tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "graph.ttl"):
        with pytest.raises(InputError, match="Cannot write"):
            sample.export(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_loads(empty, file, encoding):
    empty.load(file('<x:a> <x:b> "très" .\r\n'.encode(encoding)))
    assert empty.query("SELECT ?o { ?s ?p ?o }").rows == (("très",),)


def test_rdfxml_is_refused_where_it_cannot_name_a_property(empty, file):
    empty.load(file("<x:a> <https://example.org/123> 1 ."))
    with pytest.raises(InputError, match="Export as Turtle"):
        exported(empty, "rdfxml")


def test_named_graphs_join_the_default_graph_once(empty, file):
    assert empty.load(file("<x:g> { <x:a> <x:b> 1 } <x:h> { <x:a> <x:b> 1 }")) == 1
    assert len(empty.query("SELECT * { ?s ?p ?o }")) == 1


def test_loaded_triples_outlive_rebuilds_until_replaced(graph, file, write, profiles):
    graph.load(file(EXTRA))
    write(graph.path, [profiles["erosion"]])
    assert len(graph.query("SELECT * { <x:ice> ?p ?o }")) == 2
    assert len(rdflib.Graph().parse(data=exported(graph, "rdfxml"), format="xml")) > 3
    graph.load(file("<x:a> <x:b> 1 ."), replace=True)
    assert not graph.query("ASK { <x:ice> ?p ?o }")
    assert graph.processes() == ["erosion"]


def test_loading_twice_or_loading_an_export_adds_nothing(graph, file):
    graph.load(file(EXTRA))
    once = exported(graph)
    graph.load(file(EXTRA))
    graph.load(file(exported(graph, "turtle")))
    assert exported(graph) == once


@pytest.mark.parametrize("load_first", [True, False])
def test_loaded_facts_rank_after_built_ones(empty, file, write, load_first):
    table = (
        "process,role,filler,confidence\nweathering,undergoer,brick,1\nweathering,undergoer,rock,.1"
    )
    steps = [lambda: write(empty.path), lambda: empty.load(file(table))]
    for step in reversed(steps) if load_first else steps:
        step()
    facts = [f for f in empty.profile("weathering").facts if f.role == "undergoer"]
    assert [(f.filler.label, f.rank, f.confidence) for f in facts] == [
        ("rock", 1, 0.9),
        ("brick", 2, 1),
    ]
    assert not empty.validate()


def expanding_entities():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    rdf = '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/>'
    return f'<!DOCTYPE r [<!ENTITY e0 "laugh">{entities}]>{rdf}'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("# only a comment", "no triples"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "binary"),
        ("<x:a> <x:b> <x:c> .\n<x:a> <x:b> .", "not valid Turtle.*line 2"),
        ("<x:a> <x:b> <<( <x:a> <x:b> <x:c> )>> .", "RDF-star"),
        ('{"@id": ', "not valid JSON-LD"),
        ('<?xml version="1.0"?><a', "not valid RDF/XML"),
        ('{"x:a":' * 100_000, "nests|not valid"),
        (expanding_entities(), "expands|not valid"),
        ("process,role,filler\nmelting,agent,heat", "row 2.*'agent'"),
        ("process,role,filler,confidence\nmelting,enabler,heat,90", "row 2.*confidence"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_file_is_explained_and_changes_nothing(graph, file, content, message):
    name, graph.pool.memory = graph.generation().name, 200 << 20
    with pytest.raises(InputError, match=message):
        graph.load(file(content))
    assert graph.generation().name == name


def test_a_remote_context_is_not_fetched(empty, file, listener):
    with pytest.raises(InputError, match="JSON-LD"):
        empty.load(file(json.dumps({"@context": listener.url, "@id": "x:a", "name": "b"})))
    assert not listener.requests and not empty.path.exists()


def test_a_file_name_that_is_too_long_is_refused(sample, empty, tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        empty.load(tmp_path / ("a" * 300))
    with pytest.raises(InputError, match="Cannot write"):
        sample.export(tmp_path / ("a" * 300))


def test_an_export_may_have_the_longest_file_name(sample, tmp_path):
    path = tmp_path / f"{'a' * 252}.nt"
    sample.export(path)
    assert path.read_bytes() == exported(sample)


def test_a_name_finds_the_process_and_not_a_filler_with_that_label(empty, file):
    empty.load(file("process,role,filler\nerosion,enabler,runoff\nrunoff,undergoer,water\n"))
    assert [fact.filler.label for fact in empty.profile("runoff").facts] == ["water"]
    with pytest.raises(UnknownProcessError):
        empty.profile("water")


def test_a_load_without_a_worker_does_not_blame_the_file(empty, file, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.executable", str(tmp_path / "missing"))
    with pytest.raises(KgbuildError, match="Cannot start a worker"):
        empty.load(file(EXTRA))
