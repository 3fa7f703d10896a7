import csv
import json
import os
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import psutil
import pytest
from rdflib import Graph

from kgbuild.cli.output import table

JOIN = "?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?n ?o"


@pytest.fixture
def ask(run, sample_store):
    return lambda *arguments, **options: run(*arguments, "--store", sample_store, **options)


def test_show_puts_typical_facts_first_with_their_evidence(ask):
    lines = [line.strip() for line in ask("show", "Evaporate").stdout.splitlines()]
    assert lines[:8] == [
        "evaporation",
        "also called: evaporate",
        "",
        "Undergoer: what it acts on",
        "1. water        ██████████ 0.97  1 sentence",
        "At 20 °C, heat makes [water] or sweat change into water vapor.",
        "— weather/notes.md, page 4",
        "others: sweat (0.30)",
    ]
    assert "2. wind         ██████████ 1.00  from the user" in lines


def test_show_takes_unquoted_words_and_writes_utf8_in_any_locale(ask):
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    shown = ask("show", "chemical", "weathering", env=environment).stdout
    assert "😀" in shown and "\x1b" not in shown


def test_show_as_data(ask):
    profile = json.loads(ask("show", "weathering", "--format", "json").stdout)
    assert [fact["filler"]["label"] for fact in profile["facts"]] == ["rock", "erosion"]
    assert len(ask("show", "weathering", "--format", "csv").stdout.splitlines()) == 3


def test_query_in_each_format(ask):
    def answer(format, query="kinds"):
        return ask("query", query, "--format", format).stdout

    assert answer("table").splitlines()[2] == "weathering  chemical weathering"
    assert answer("csv").splitlines() == ["process,kind", "weathering,chemical weathering"]
    assert answer("tsv").startswith("?process\t?kind\n")
    assert json.loads(answer("json"))["head"]["vars"] == ["process", "kind"]
    assert len(ElementTree.fromstring(answer("xml")).findall(".//{*}result")) == 1
    assert len(Graph().parse(data=answer("turtle", "CONSTRUCT WHERE { ?s a pk:Process }"))) == 6
    assert answer("table", "ASK{}") == "true\n"


def test_query_reads_a_file_or_standard_input(ask, tmp_path):
    text = "SELECT (?_x AS ?x) (-1 AS ?n) {}"
    (tmp_path / "my query.rq").write_text(text, encoding="utf-16")
    for source in (tmp_path / "my query.rq", "-"):
        done = ask("query", source, "--param", "x==1+1", "--format", "csv", input=text)
        assert list(csv.reader(done.stdout.splitlines())) == [["x", "n"], ["'=1+1", "-1"]]


def test_a_table_obeys_no_escape_and_wraps_to_fit():
    lines = table(["n", "text"], [[1, "\x1b[2J " + "word " * 20]], room=40)
    assert max(map(len, lines)) <= 40 and "\x1b" not in "".join(lines)
    assert "".join(lines).count("word") == 20


def test_templates_are_listed_and_printed(run):
    assert "What feeds what" in run("templates").stdout
    assert "SELECT" in run("templates", "feeds").stdout


def test_export_load_and_validate(ask, run, tmp_path):
    turtle, copy = ask("export").stdout, tmp_path / "copy"
    assert "Loaded" in run("load", "-", "--store", copy, input=turtle).stderr
    assert run("export", "--store", copy).stdout == turtle
    assert run("validate", "--store", copy).returncode == 0
    run("load", "-", "--store", copy, input="<x:a> a <https://w3id.org/kgbuild/ontology#Process> .")
    invalid = run("validate", "--store", copy)
    assert invalid.returncode == 1 and "x:a" in invalid.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "evaperation"], "Did you mean evaporation"),
        (["query", "SELECT nothing"], "not valid SPARQL"),
        (["query", "missing.rq"], "Cannot read missing.rq"),
        (["query", "profile", "--param", "erosion"], "NAME=VALUE"),
        (["query", "kinds", "--format", "turtle"], "cannot be written"),
        (["query", f"SELECT (COUNT(*) AS ?x) {{ {JOIN} }}", "--timeout", "0.5"], "time limit"),
        (["load", "missing.ttl"], "Cannot read missing.ttl"),
    ],
)
def test_a_mistake_gets_a_message_and_no_output(ask, arguments, message):
    done = ask(*arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr and "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_query_and_its_worker(sample_store):
    query = f"SELECT (COUNT(*) AS ?count) {{ {JOIN} }}"
    command = [sys.executable, "-m", "kgbuild", "query", query, "--store", sample_store]
    listen = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with psutil.Popen(command, stderr=subprocess.PIPE, preexec_fn=listen) as process:
        while not (workers := [w for w in process.children() if w.cpu_times().user > 0.3]):
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
        assert process.wait() == 130
    assert not workers[0].is_running()
