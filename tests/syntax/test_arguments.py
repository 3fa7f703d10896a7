import json

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from kgbuild.errors import InputError, ModelError
from kgbuild.syntax import component, network
from kgbuild.syntax.analysis import analyse
from kgbuild.syntax.arguments import find_arguments
from kgbuild.syntax.locating import locate_pipeline
from kgbuild.syntax.pipeline import load_pipeline, parse

READINGS = {
    "Water is heated by the sun.": "heated:object:Water heated:subject:sun",
    "The farmer gave the cows some hay.": "gave:subject:farmer gave:indirect:cows gave:object:hay",
    "The lake began to freeze in the night.": (
        "began:subject:lake freeze:subject:lake freeze:prepositional:night"
    ),
    "We drink the water that the river carries.": (
        "drink:subject:We drink:object:water carries:subject:river carries:object:water"
    ),
    "Cows and goats eat the grass.": "eat:subject:Cows eat:subject:goats eat:object:grass",
    "There are two reasons.": "are:subject:reasons",
    "The sky is blue.": "",
}
WORDS = "ice melts and is heated by the sun that to , . ( water gave it which 3 é".split()  # noqa: SIM905
sentences = st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join)


@pytest.mark.parametrize("vectors", ["own", "none", "narrower", "another model's"])
def test_readings_whatever_the_vectors(vectors, readings):
    docs = parse(list(READINGS))
    for doc in docs:
        shapes = {"own": doc.tensor, "none": np.zeros(0), "narrower": doc.tensor[:, :50]}
        doc.tensor = shapes.get(vectors, np.roll(doc.tensor, 7, axis=1))
    found = map(readings, docs, find_arguments(docs))
    assert list(found) == [set(expected.split()) for expected in READINGS.values()]


def test_unknown_vectors_are_ignored_and_known_ones_used():
    own, rolled, bare = parse(["Heavy rain washes the loose soil from hills into the rivers."] * 3)
    rolled.tensor, bare.tensor = np.roll(own.tensor, 7, axis=1), np.zeros(0)
    found = find_arguments([own, rolled, bare])
    assert found[0] != found[1] == found[2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rock is carried to the sea by rivers.", ["", "to", "by"]),
        ("I like the house that we live in.", ["", "", "in", ""]),
    ],
)
def test_prepositions(text, expected):
    assert [argument.preposition for argument in analyse(text).arguments] == expected


@given(st.lists(sentences, max_size=4))
def test_arguments_are_sound_and_do_not_depend_on_the_batch(texts):
    docs = parse(texts)
    for doc, found in zip(docs, find_arguments(docs), strict=True):
        assert [found] == find_arguments([doc])
        pairs = [(argument.verb, argument.head) for argument in found]
        assert pairs == sorted(set(pairs))
        assert all(
            verb != head and 0 <= min(verb, head) <= max(verb, head) < len(doc)
            for verb, head in pairs
        )


def test_no_product_of_the_shipped_weights_can_round():
    bounds = dict.fromkeys(["pair", "verb_rivals", "head_rivals", "role"], network.HIDDEN_BOUND)
    bounds["token"] = network.TENSOR_BOUND
    matrices = {
        name: weights
        for name, weights in network.load_network().weights.items()
        if name.endswith((".weight", ".input", ".state"))
    }
    assert len(matrices) == 12
    for name, weights in matrices.items():
        largest = np.abs(weights).sum(axis=-2).max() * bounds.get(name.split(".")[0], 1)
        assert largest < 2**24 * network.STEP**2, name


def test_weights_of_another_format_are_refused(tmp_path):
    np.savez(tmp_path / "new.npz", format=network.FORMAT + 1)
    with pytest.raises(ModelError, match=r"has format 2.*Install kgbuild again"):
        network.Network(tmp_path / "new.npz")
    (tmp_path / "cut.npz").write_bytes(network.WEIGHTS.read_bytes()[:999])
    with pytest.raises(ModelError, match="Cannot read the argument identifier"):
        network.Network(tmp_path / "cut.npz")


def test_unparsed_text_is_refused():
    with pytest.raises(InputError, match="not parsed"):
        find_arguments([load_pipeline().make_doc("Ice melts.")])


def test_the_component_works_in_a_users_pipeline_and_survives_saving(readings):
    nlp = spacy.load(locate_pipeline())
    nlp.add_pipe(component.NAME)
    text = "The wind moves the sand. Water is heated by the sun."
    doc, [piped] = nlp(text), nlp.pipe([text])
    expected = {
        "moves:subject:wind",
        "moves:object:sand",
        "heated:object:Water",
        "heated:subject:sun",
    }
    assert readings(doc, doc._.arguments) == expected
    assert Doc(nlp.vocab).from_bytes(doc.to_bytes())._.arguments == piped._.arguments


def test_the_command_writes_a_line_for_each_line(run):
    records = [
        {"id": "a", "text": "Sea-ice melts.", "tokens": ["Sea-ice", "melts", "."]},
        {"id": 2, "text": "The sun shines. The ice melts."},
        {"id": None, "text": ""},
    ]
    done = run("arguments", "-", input="\r\n\r\n".join(map(json.dumps, records)))
    kept, split, empty = map(json.loads, done.stdout.splitlines())
    assert (kept["id"], kept["tokens"]) == ("a", records[0]["tokens"])
    triples = [(a["verb"], a["head"], a["role"]) for a in split["arguments"]]
    assert triples == [(2, 1, "subject"), (6, 5, "subject")]
    assert empty == {"id": None, "tokens": [], "arguments": []}


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"sentence": "Ice melts."}, 'needs "text"'),
        ({"text": "Ice melts.", "tokens": "Ice melts ."}, "list of non-empty strings"),
        ({"text": "Ice", "tokens": ["Ice", ""]}, "list of non-empty strings"),
        ({"text": "ice " * 2000}, "over 5,000 characters"),
        ({"text": "\ud800"}, "not valid Unicode"),
    ],
)
def test_a_bad_line_is_named_before_anything_is_written(record, message, run):
    done = run("arguments", "-", input=f'{{"text": "Ice melts."}}\n{json.dumps(record)}')
    assert (done.returncode != 0, done.stdout) == (True, "")
    assert ":2" in done.stderr
    assert message in done.stderr
    assert "Traceback" not in done.stderr
