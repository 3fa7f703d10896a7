import json
import os

import pytest

from kgbuild.errors import InputError
from kgbuild.recognition.questions import read_questions

PUDDLE = "a puddle drying in the sun"
QUESTIONS = [
    {
        "id": "α",
        "question": "a gas changes to a liquid",
        "options": ["Evaporate", "Condense", "qz"],
    },
    {"id": 7, "question": PUDDLE},
]


@pytest.fixture
def questions(tmp_path):
    path = tmp_path / "questions.jsonl"
    lines = (json.dumps(question, ensure_ascii=False) for question in QUESTIONS)
    path.write_bytes("\r\n\r\n".join(lines).encode("utf-8-sig"))
    return path


def test_explain_shows_roles_evidence_and_sparql(run, starter_store):
    done = run("recognize", PUDDLE, "--explain", "--store", starter_store)
    assert done.stdout.splitlines()[2].startswith("evaporation")
    assert "puddle → " in done.stdout.splitlines()[2]
    for expected in ("puddle → ", ".md)", "SELECT", '("puddle" "undergoer"'):
        assert expected in done.stdout


def test_unknown_options_and_a_poor_fit_are_said(run, starter_store):
    options = ("--option", "melting", "--option", "banking")
    done = run("recognize", "The jury read the contract.", *options, "--store", starter_store)
    assert done.returncode == 0
    assert "Nothing" in done.stdout
    assert any("banking" in line and "unknown" in line for line in done.stdout.splitlines())


def test_batch_answers_in_order_and_alike_after_export_and_load(
    run, starter_store, questions, tmp_path
):
    exported, copy = tmp_path / "graph.ttl", tmp_path / "copy"
    run("export", "--output", exported, "--store", starter_store, check=True)
    run("load", exported, "--store", copy, check=True)
    here, there = (
        run("recognize", "--batch", questions, "--explain", "--store", store, check=True).stdout
        for store in (starter_store, copy)
    )
    assert here == there
    answers = [json.loads(line) for line in here.splitlines()]
    assert [(a["id"], a["ranking"][0]["process"]) for a in answers] == [
        ("α", "Condense"),
        (7, "evaporation"),
    ]
    assert [guess["process"] for guess in answers[0]["ranking"] if not guess["known"]] == ["qz"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": 1}', 'no "question"'),
        ('{"question": 5}', 'no "question"'),
        ('{"question": "ice", "options": "melting"}', 'bad "options"'),
        ('{"question": "ice", "options": [1]}', 'bad "options"'),
        ('{"question": ""}', "no words"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    path = tmp_path / "questions.jsonl"
    path.write_text(f'{{"question": "ice melts"}}\n{line}\n')
    with pytest.raises(InputError, match=f":2.*{cause}"):
        read_questions(path)


def test_a_description_or_a_batch_is_needed(run, starter_store):
    done = run("recognize", "--store", starter_store)
    assert done.returncode == 1
    assert "--batch" in done.stderr


def test_offline_the_message_says_what_to_do(run, starter_store, tmp_path):
    folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE"], str(tmp_path))
    environment = {**os.environ, **folders, "HF_HUB_OFFLINE": "1", "KGBUILD_SENTENCE_MODEL": ""}
    done = run("recognize", PUDDLE, "--store", starter_store, env=environment)
    assert done.returncode == 1
    assert "Connect to the internet" in done.stderr
    assert "Traceback" not in done.stderr
