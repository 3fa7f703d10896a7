import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.corpus.discovery.choice import discover
from kgbuild.corpus.discovery.tally import tally
from kgbuild.corpus.names import name_key
from kgbuild.corpus.passage import Passage
from kgbuild.corpus.process_list import read_process_list
from kgbuild.corpus.readers import read_passages
from kgbuild.resources import DATA


def found(text):
    return discover(tally([Passage(text)]))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Glorbation is the process by which slate turns into jelly.", "glorbation"),
        ("GLORBATION IS THE PROCESS BY WHICH SLATE SOFTENS.", "glorbation"),
        ("Glorbation, the process by which slate softens, needs heat.", "glorbation"),
        ("Florp is a slow chemical process in which sand softens.", "florp"),
        ("In a process called “zindering”, blicks turn into frob.", "zindering"),
        ("Plants lose wex at night. This process is called dremmation.", "dremmation"),
        ("Through the process of krelling, ice becomes glass.", "krelling"),
        ("Quenthosis occurs in heat. During quenthosis, drell turns into vask.", "quenthosis"),
        ("Rocks undergo snarvation in deserts.", "snarvation"),
        ("zorbolysis: breakdown of zorb by water", "zorbolysis"),
        ("The Velmar cycle is a series of reactions that makes dax.", "velmar cycle"),
        ("Crystal drift is the process in which salt moves through ice.", "crystal drift"),
        ("Flaking off is the process in which bark is lost.", "flaking off"),
        ("RNA plimmation is a process that trims a strand.", "RNA plimmation"),
    ],
)
def test_a_described_process_is_found_whatever_its_name(text, name):
    assert found(text) == [name]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "A glorbon is an organelle that stores salt. The glorbon contains water.",
        "Zorbite is a mineral. Zorbite occurs in granite. Zorbite forms crystals.",
        "Glorbase is an enzyme. Glorbase converts starch into sugar. Glorbase requires zinc.",
        "Flurbance is the ratio of mass to length. The flurbance of steel is high.",
        "Glorbation is not a process.",
        "The result is a process that nobody likes.",
        "The change occurs during formation. An increase occurs during the observation.",
    ],
)
def test_things_quantities_and_generic_events_are_not_processes(text):
    assert found(text) == []


def test_a_paraphrase_is_not_a_second_process():
    text = "Fusion is the process that powers stars. " + "Fusion reactions occur in the core. " * 3
    assert found(text) == ["fusion"]


def test_the_best_supported_comes_first():
    text = "Abration is a process. Zorbation is a process. " + "Salt forms during zorbation. " * 5
    assert found(text) == ["zorbation", "abration"]


def test_a_heading_counts_once_however_many_passages_it_has():
    passages = [Passage("Salt forms.", "2.1 Thermal Zorbation")] * 3
    assert tally(passages)["thermal zorbation\theading"] == 1


def test_most_of_the_starter_corpus_processes_are_found():
    folder = DATA / "starter"
    names = discover(sum((tally(read_passages(p)) for p in folder.glob("*.md")), Counter()))
    listed = set(map(name_key, read_process_list(folder / "processes.txt")))
    assert len(listed & set(map(name_key, names))) >= 0.8 * len(listed)


def test_a_full_tally_keeps_what_is_frequent(monkeypatch):
    monkeypatch.setattr("kgbuild.corpus.discovery.tally.MOST_COUNTS", 40)
    rare = [Passage(f"It needs {a}{b}zation.") for a in "bcdfg" for b in "aeiou"]
    counts = tally([Passage("Glorbation is a process.")] * 3 + rare * 2)
    assert len(counts) <= 40
    assert "glorbation" in discover(counts)


WORDS = "glorbation melting is a the process called during of over , : ( . - ’s é 水 _ ² İ"
TEXTS = st.lists(st.sampled_from(WORDS.split()), max_size=20).map(" ".join) | st.text(max_size=30)


@given(st.lists(TEXTS, max_size=4), st.lists(TEXTS, max_size=4))
def test_tallies_add_up_in_any_order_and_survive_json(first, second):
    a, b = (tally(map(Passage, texts)) for texts in (first, second))
    assert a + b == tally(map(Passage, first + second))
    assert discover(a + b) == discover(Counter(json.loads(json.dumps(b + a))))
