import json

import pytest

from kgbuild.errors import InputError
from kgbuild.labelling.records import read_labelled, read_unlabelled
from kgbuild.roles.spans import Sentence, Span

ICE = {"start": 0, "end": 3, "role": "undergoer"}
MELTS = {"process": "melting", "text": "Ice melts.", "spans": [ICE]}
WITH_NONE = MELTS | {"spans": [ICE | {"role": "none"}]}


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([MELTS, MELTS | {"spans": []}], [True, True]),
        ([MELTS, WITH_NONE], [False, False]),
        ([MELTS | {"complete": True}, WITH_NONE], [True, False]),
        ([MELTS | {"complete": False}, MELTS], [False, True]),
    ],
)
def test_which_sentences_are_complete(write, rows, expected):
    assert [sentence.complete for sentence in read_labelled(write(rows)).sentences] == expected


def test_spans_may_nest_repeat_and_be_typed_loosely(write):
    spans = [ICE, {"start": "0", "end": 3.0, "role": " Result"}, ICE | {"end": 9}]
    [sentence] = read_labelled(write([MELTS | {"spans": spans}])).sentences
    assert sentence.spans == (
        Span(0, 3, "undergoer"),
        Span(0, 3, "result"),
        Span(0, 9, "undergoer"),
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"process": None}, 'no "process"'),
        ({"process": "42"}, "must be a name"),
        ({"text": 7}, 'no "text"'),
        ({"text": "ice " * 2000}, "one sentence a line"),
        ({"spans": None}, 'no list of "spans"'),
        ({"spans": [ICE] * 501}, "over 500 spans"),
        ({"spans": [[0, 3]]}, "not an object"),
        ({"spans": [ICE | {"end": 11}]}, "10 characters"),
        ({"spans": [ICE | {"end": 0}]}, "not a stretch"),
        ({"spans": [ICE | {"start": -1}]}, "whole number"),
        ({"spans": [ICE | {"end": True}]}, "whole number"),
        ({"spans": [ICE | {"role": "agent"}]}, "unknown role 'agent'"),
        ({"spans": [ICE | {"role": None}]}, 'no "role"'),
        ({"complete": "yes"}, "true or false"),
    ],
)
def test_a_bad_record_is_refused_by_line(write, change, message):
    with pytest.raises(InputError, match=f"jsonl:2.*{message}"):
        read_labelled(write([MELTS, MELTS | change]))


@pytest.mark.parametrize("rows", [[], [WITH_NONE]])
def test_a_file_without_roles_is_refused(write, rows):
    with pytest.raises(InputError, match="no span with a role"):
        read_labelled(write(rows))


def test_sentences_to_label_need_neither_id_nor_spans(write):
    rows = [MELTS | {"id": "a"}, {"process": "melting", "text": "Ice \ud83d melts."}]
    assert read_unlabelled(write(rows)) == [
        Sentence("melting", "Ice melts.", (Span(0, 3),), "a"),
        Sentence("melting", "Ice ? melts.", None, 2),
    ]


def test_the_authors_layout_is_read(tmp_path):
    text = "salt (a solid) dissolves when water surrounds the salt."
    spans = [
        {"startIdx": 11, "text": "salt", "annotatedRole": "A0"},
        {"startIdx": 1, "text": "salt -LRB- a solid -RRB-", "annotatedRole": "NONE"},
    ]
    sentences = [{"sentenceId": 4, "text": text, "annotatedArgumentSpan": spans}]
    path = tmp_path / "dataset" / "fold-3" / "test" / "test.srlout.json"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps([{"process": "salt_solution", "sentences": sentences}]))
    labelled = read_labelled(tmp_path)
    expected = (Span(50, 54, "undergoer"), Span(0, 13))
    assert labelled.sentences == (Sentence("salt solution", text, expected, "salt_solution-4"),)
    assert labelled.folds == ("3",)
    path.write_text("[{}]")
    with pytest.raises(InputError, match="not as Louvan"):
        read_labelled(tmp_path)


def test_any_other_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="Name a JSON Lines file"):
        read_labelled(tmp_path)
