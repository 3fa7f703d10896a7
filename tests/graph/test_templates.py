import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdflib.plugins.sparql import prepareQuery

from kgbuild.errors import InputError, UnknownProcessError
from kgbuild.graph.templates import template, templates


@pytest.mark.parametrize("name", templates())
def test_a_template_is_described_and_is_standard_sparql(name):
    shipped = template(name)
    assert shipped.summary
    assert all(parameter.description for parameter in shipped.parameters)
    assert prepareQuery(shipped.example()).algebra.name == "SelectQuery"


@pytest.mark.parametrize(
    ("name", "parameters", "rows"),
    [
        (
            "profile",
            {"process": "weathering"},
            [("result", 1, "erosion", 0.6, 1), ("undergoer", 1, "rock", 0.9, 1)],
        ),
        (
            "by-filler",
            {"filler": "Liquid", "role": "Undergoer"},
            [
                ("evaporation", "undergoer", "water", 1, 0.97),
                ("photosynthesis", "undergoer", "water", 1, 0.85),
            ],
        ),
        (
            "by-filler",
            {"filler": "h2o", "role": "result"},
            [("condensation", "result", "water", 1, 0.9)],
        ),
        (
            "feeds",
            {},
            [
                ("condensation", "water", "evaporation"),
                ("condensation", "water", "photosynthesis"),
                ("evaporation", "water vapor", "condensation"),
            ],
        ),
        ("feeds", {"process": "photosynthesis"}, [("condensation", "water", "photosynthesis")]),
        ("opposites", {}, [("condensation", "water vapor", "water", "evaporation")]),
        (
            "opposites",
            {"process": "evaporate"},
            [("evaporation", "water", "water vapor", "condensation")],
        ),
        (
            "compare",
            {"process": "weathering", "other": "chemical weathering"},
            [
                ("enabler", "=acid", "chemical weathering"),
                ("result", "erosion", "weathering"),
                ("undergoer", "rock", "both"),
            ],
        ),
        ("kinds", {}, [("weathering", "chemical weathering")]),
        ("corrections", {}, [("evaporation", "enabler", 2, "wind")]),
    ],
)
def test_templates_answer_their_questions(sample, name, parameters, rows):
    assert list(sample.query(name, parameters).rows) == rows


def test_evidence_leads_to_words_sentence_and_document(sample):
    [row] = sample.query("evidence", {"process": "evaporation", "filler": "H2O"})
    assert (row["words"], row["document"], row["locator"]) == (
        "water",
        "weather/notes.md",
        "page 4",
    )
    assert row["sentence"].startswith("At 20 °C")


def test_a_template_finds_other_labels_without_our_help(sample):
    assert len(sample.query(template("profile").fill({"process": "EVAPORATE"}))) == 6


@pytest.mark.parametrize("name", ["Evaporation", " evaporate ", "evaporates", "evaporating"])
def test_a_process_is_found_by_any_name(sample, name):
    assert sample.profile(name).process.label == "evaporation"


@pytest.mark.parametrize(
    ("name", "hint"),
    [("fotosynthesis", "Did you mean photosynthesis"), ("chemical", "chemical weathering")],
)
def test_an_unknown_name_gets_suggestions(sample, name, hint):
    with pytest.raises(UnknownProcessError, match=hint):
        sample.query("profile", {"process": name})


@given(
    st.text() | st.sampled_from(['" } #', "\\u0022", "?_other", "\\", "'''", "SERVICE <x:a> {}"])
)
def test_a_value_stays_a_value(sample, text):
    result = sample.query(
        "SELECT ?x ?y { BIND (?_v AS ?x) BIND (?_other AS ?y) }", {"v": text, "other": 1}
    )
    assert result.rows == ((text, 1),)


def test_plain_variables_take_values_too(sample):
    query = """SELECT ?name (COUNT(*) AS ?facts) {
        { SELECT ?p { ?p skos:prefLabel ?name } } ?a pk:process ?p
    } GROUP BY ?p ?name ORDER BY ?name"""
    assert sample.query(query, {"name": "weathering"}).rows == (("weathering", 2),)
    query = "SELECT ?p { ?p skos:altLabel ?name FILTER (BOUND(?name)) }"
    assert len(sample.query(query, {"name": "evaporate"})) == 1


@pytest.mark.parametrize(
    ("query", "parameters", "message"),
    [
        ("profile", {}, "needs the parameter process"),
        ("profile", {"process": "erosion", "rol": "x"}, "no parameter 'rol'. It takes process"),
        ("profile", {"name": "erosion"}, "process"),
        ("feeds", {"role": "result"}, "no parameter 'role'"),
        ("by-filler", {"filler": "water", "role": "output"}, "undergoer, enabler"),
        ("profil", {}, "no template"),
        ("SELECT * {} LIMIT ?_n_integer", {"n": "1 }"}, "whole number"),
        ("DESCRIBE ?_x_iri", {"x": "x:a> <x:b"}, "not an IRI"),
    ],
)
def test_bad_parameters_are_named(sample, query, parameters, message):
    with pytest.raises(InputError, match=message):
        sample.query(query, parameters)
