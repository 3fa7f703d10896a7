"""The examples in the pages about the graph, run on the starter graph."""

import shlex
import shutil
from pathlib import Path

import pytest

from kgbuild.api import KnowledgeGraph
from kgbuild.graph.templates import templates
from kgbuild.graph.vocabulary import DEFAULT_BASE, KINDS, PREFIXES

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def folder(starter_store, tmp_path, monkeypatch):
    shutil.copytree(starter_store, tmp_path / "kgbuild-store")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KGBUILD_STORE", raising=False)


@pytest.mark.parametrize("page", ["queries.md", "store.md"])
def test_commands_succeed(run, blocks, folder, page):
    for line in "".join(blocks(page, "sh")).splitlines():
        done = run(*shlex.split(line)[1:])
        assert done.returncode == 0 and done.stderr != "0 rows\n", (line, done.stderr)


def test_queries_have_answers(starter_store, blocks):
    with KnowledgeGraph(starter_store) as graph:
        assert [query for query in blocks("queries.md", "sparql") if not graph.query(query)] == []


def test_python_runs(folder, blocks, capsys):
    [code] = blocks("queries.md", "python")
    exec(code)
    assert "producer,filler,consumer" in capsys.readouterr().out


def test_every_template_is_listed():
    page = (DOCS / "queries.md").read_text(encoding="utf-8")
    assert [name for name in templates() if f"`{name}`" not in page] == []


def test_the_example_fact_fits_the_shapes(empty, blocks, tmp_path):
    prefixes = PREFIXES | {kind: f"{DEFAULT_BASE}{kind}/" for kind in KINDS}
    header = "".join(f"@prefix {name}: <{value}> .\n" for name, value in prefixes.items())
    (tmp_path / "fact.ttl").write_text(header + blocks("ontology.md", "turtle")[0])
    empty.load(tmp_path / "fact.ttl")
    assert empty.validate() == []
    assert [row["words"] for row in empty.query("evidence", {"process": "evaporate"})] == ["water"]
