import json

import pytest


@pytest.fixture(scope="module")
def trained(run, records, write, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained") / "model"
    done = run("train", write(records[:30]), write(records[30:60]), "--output", folder)
    assert done.returncode == 0, done.stderr
    assert not done.stdout
    assert "60 sentences" in done.stderr
    return folder


def test_label_gives_exactly_the_spans_asked_in_order(run, records, write, trained):
    asked = [records[-1], records[0] | {"id": 7, "spans": []}, records[-2]]
    done = run("label", write(asked), "--model", trained, "--inference", "within")
    lines = list(map(json.loads, done.stdout.splitlines()))
    assert all(0 < span.pop("score") <= 1 for line in lines for span in line["spans"])
    assert lines == [{"id": row["id"], "spans": row["spans"]} for row in asked]


def test_label_finds_roles_with_the_shipped_model(run):
    text = "Evaporation is the process by which water is converted into water vapor."
    rows = [{"id": "é", "process": "evaporation", "text": t} for t in (text, "", "?")]
    done = run("label", "-", input="\n".join(map(json.dumps, rows)))
    first, *rest = map(json.loads, done.stdout.splitlines())
    found = {text[span["start"] : span["end"]]: span["role"] for span in first["spans"]}
    assert found == {"water": "undergoer", "converted": "action", "water vapor": "result"}
    assert rest == [{"id": "é", "spans": []}] * 2


def test_evaluate_scores_a_model(run, records, write, trained):
    done = run("evaluate", write(records[60:]), "--model", trained, "--format", "json")
    scores = json.loads(done.stdout)
    assert scores["all"]["spans"] == 48
    assert scores["all"]["f1"] > 95


def test_evaluate_cross_validates(run, records, write):
    done = run("evaluate", write(records), "--folds", 2)
    assert done.stdout.split()[:5] == ["role", "precision", "recall", "f1", "spans"]
    assert done.stdout.split()[-1] == "288"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "FILE", "--output", "FILE"], "Give --output a folder"),
        (["label", "FILE", "--model", "nowhere"], "holds no model"),
        (["evaluate", "FILE", "--folds", "9"], "Cannot make 9 folds"),
        (["evaluate", "FILE", "--folds", "2", "--model", "m"], "Leave out either"),
    ],
)
def test_a_mistake_gets_a_message(run, records, write, arguments, message):
    path = write(records)
    done = run(*(path if word == "FILE" else word for word in arguments))
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr
