import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.errors import InputError
from kgbuild.graph.templates import template
from kgbuild.recognition.recognizer import Recognizer
from kgbuild.recognition.weights import PARTS, Weights, weights_of

PUDDLE = "a puddle drying in the sun"


def test_the_puddle_is_evaporation_because_it_is_water(recognizer):
    best = recognizer.recognize(PUDDLE).best
    assert best.process == "evaporation"
    [water] = [match for match in best.matches if match.words == "puddle"]
    assert (water.role, water.link) == ("undergoer", "substance")
    assert "water" in water.filler
    assert "water" in water.evidence.lower()
    assert water.document


@pytest.mark.parametrize(
    ("description", "process", "opposite"),
    [
        ("a liquid changes to a gas", "evaporation", "condensation"),
        ("a gas changes to a liquid", "condensation", "evaporation"),
        ("a solid changes to a liquid", "melting", "freezing"),
        ("a liquid changes to a solid", "freezing", "melting"),
        (
            "it takes in carbon dioxide and releases oxygen",
            "photosynthesis",
            "cellular respiration",
        ),
        (
            "it takes in oxygen and releases carbon dioxide",
            "cellular respiration",
            "photosynthesis",
        ),
    ],
)
def test_direction_counts(recognizer, description, process, opposite):
    assert recognizer.recognize(description, [opposite, process]).best.process == process


def test_a_description_may_use_the_verb(recognizer):
    assert recognizer.recognize("the milk evaporates").best.process == "evaporation"


def test_options_keep_their_spelling_and_unknown_ones_are_marked(recognizer):
    options = ["Zymurgy", "to Condense", "EVAPORATING"]
    ranking = recognizer.recognize(PUDDLE, options, limit=1).ranking
    assert ranking[0].process == "EVAPORATING"
    assert {guess.process: guess.label for guess in ranking} == {
        "EVAPORATING": "evaporation",
        "to Condense": "condensation",
        "Zymurgy": None,
    }
    assert sum(guess.score for guess in ranking) == pytest.approx(1, abs=1e-3)


def test_the_order_of_options_does_not_matter(recognizer):
    options = ["evaporate", "melting", "evaporation", "erosion"]
    forward, backward = (recognizer.recognize(PUDDLE, order) for order in (options, options[::-1]))
    assert forward.ranking == backward.ranking


@pytest.mark.parametrize("description", ["The jury read the contract twice.", "qwzx", "what is it"])
def test_nothing_fits(recognizer, description):
    recognition = recognizer.recognize(description)
    assert not recognition.fits
    assert recognition.best is None


def test_no_option_fits_when_the_graph_has_none_of_them(recognizer):
    assert not recognizer.recognize(PUDDLE, ["qwzx", "banking"]).fits


def test_the_sparql_runs_as_it_is_on_another_engine(recognizer, generation):
    lines = generation.triples.read_text(encoding="utf-8").splitlines()
    facts = [line for line in lines if "/span/" not in line and "/sentence/" not in line]
    graph = rdflib.Graph().parse(data="\n".join(facts), format="nt")
    sparql = recognizer.recognize("ice melts").sparql
    theirs = {str(row.process): float(row.score) for row in graph.query(sparql)}
    ours = {r["process"].value: float(r["score"].value) for r in generation.store.query(sparql)}
    assert "melting" in ours
    assert theirs == pytest.approx(ours)


@pytest.mark.parametrize(
    ("undergoer", "result", "process"),
    [("Water", "water vapor", "evaporation"), ("water vapor", "liquid", "condensation")],
)
def test_plain_sparql_recognises_from_role_words(generation, undergoer, result, process):
    query = template("recognize").fill({"undergoer": undergoer, "result": result, "limit": 3})
    assert process in [row["process"].value for row in generation.store.query(query)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((" ?! ",), "no words"),
        (("ice " * 2000,), "Shorten"),
        (("ice", ["melting", " "]), "not a name"),
        (("ice", ["x" * 500]), "not a name"),
        (("ice", "melting"), "as a list"),
        (("ice", ["melting"] * 2000), "at most"),
        (("ice", None, 0), "at least one"),
    ],
)
def test_bad_input_is_refused_with_its_cause(recognizer, arguments, cause):
    with pytest.raises(InputError, match=cause):
        recognizer.recognize(*arguments)


@given(st.text(st.characters(exclude_categories=()), max_size=40), st.text(max_size=10))
def test_any_text_gives_a_proper_ranking(recognizer, text, option):
    recognition = recognizer.recognize(f'ice " }} \\ {text}', ["melting", f"x{option}"])
    scores = [guess.score for guess in recognition.ranking]
    assert scores == sorted(scores, reverse=True)
    assert sum(scores) == pytest.approx(1, abs=1e-3)
    json.dumps(recognition.to_json(explain=True), allow_nan=False)


def test_threads_and_earlier_questions_change_nothing(recognizer, generation):
    descriptions = [PUDDLE, "leaves make sugar", "a river carries sand away"] * 2
    with ThreadPoolExecutor(3) as threads:
        shared = list(threads.map(Recognizer(generation).recognize, descriptions))
    assert shared == [recognizer.recognize(description) for description in descriptions]


def test_every_weight_belongs_to_a_part_of_the_explanation():
    weights, names = Weights.load(), [name for part in PARTS.values() for name in part]
    assert weights_of(names, weights.shortlist) == weights.shortlist
    assert weights_of(names, weights.options) == weights.options


def test_an_unknown_option_is_judged_by_the_sentences_that_name_it(recognizer):
    first, _ = recognizer.recognize("cells get energy from sugar", ["respiration", "qz"]).ranking
    assert (first.process, first.known) == ("respiration", False)
    assert all("respir" in sentence.lower() for sentence in first.sentences)
    assert first.sentences


def test_accents_and_subscripts_may_be_written_either_way(recognizer):
    one, other = (
        recognizer.recognize(f"{text} is made") for text in ("rose\u0301 CO₂", "rosé CO2")
    )
    assert one.ranking == other.ranking
