import io
import json
import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from kgbuild.building import extraction, reading, session
from kgbuild.building.build import build
from kgbuild.building.remove import remove
from kgbuild.errors import InputError, KgbuildError, ModelError, StoreError
from kgbuild.graph.editing import edit_store
from kgbuild.graph.store import StoreReader
from kgbuild.resources import DATA

CORRECTIONS = "correction,process,role,filler\nadd,erosion,enabler,glacier\n"


def labels(report):
    return [process.label for process in report.processes]


def file_names(paths):
    return [os.path.split(path)[1] for path in paths]


def cache_keys(store):
    with closing(sqlite3.connect(store / "cache" / "build.sqlite")) as cache:
        return {key for (key,) in cache.execute("SELECT key FROM work")}


def test_the_report_says_what_was_read_and_learnt(docs, store, triples):
    stages = set()
    report = build(
        docs,
        processes=["evaporation", "subduction"],
        store=store,
        progress=lambda stage, done, total: stages.add(stage),
    )
    assert (report.documents, report.sentences, report.ok) == (3, 9, True)
    assert [(p.label, p.sentences) for p in report.empty] == [("subduction", 0)]
    assert {"Reading", "Parsing", "Writing the graph"} <= stages
    assert '"rain.txt"' in triples(store)
    assert str(docs) not in triples(store)


def test_an_unchanged_rebuild_writes_nothing(docs, store, names):
    first = build(docs, processes=names, store=store)
    generation = StoreReader(store).current().name
    for path in docs.iterdir():
        os.utime(path, (1, 1))
    again = build(store=store)
    assert (again.changed, again.read, again.processes) == (False, (), first.processes)
    assert StoreReader(store).current().name == generation


def test_only_new_sentences_are_parsed(docs, store, names, texts):
    build(docs, processes=names, store=store)
    (docs / "rocks.txt").write_text(texts["rocks.txt"] + " Erosion produces sediment.")
    (docs / "rain.txt").rename(docs / "water.txt")
    report = build(store=store)
    assert report.parsed == 1
    assert file_names(report.read) == ["rocks.txt", "water.txt"]
    assert file_names(report.removed) == ["rain.txt"]


def test_a_sentence_about_two_processes_is_parsed_once(tmp_path, store):
    (tmp_path / "a.txt").write_text("Weathering breaks rock and erosion moves the pieces.")
    report = build(tmp_path / "a.txt", processes=["erosion", "weathering"], store=store)
    assert ([process.sentences for process in report.processes], report.parsed) == ([1, 1], 1)


def test_new_code_redoes_the_work_and_sweeps_the_old(docs, store, names, monkeypatch):
    first = build(docs, processes=names, store=store)
    old = cache_keys(store)
    for module in (extraction, reading, session):
        monkeypatch.setattr(module, "fingerprint", lambda: "the next version")
    assert build(store=store).parsed == first.parsed > 0
    assert len(cache_keys(store)) == len(old)
    assert not cache_keys(store) & old


def test_the_starter_corpus_and_its_names_give_way(starter_store, docs, store, tmp_path, triples):
    shutil.copytree(starter_store, store)
    assert build(store=store).starter
    report = build(docs, store=store)
    build(docs, store=tmp_path / "fresh")
    assert (report.starter, report.discovered, report.removed) == (False, True, ())
    assert triples(store) == triples(tmp_path / "fresh")


def test_names_alone_are_looked_up_in_the_starter_corpus(store):
    report = build(processes="rusting", store=store)
    assert (report.starter, labels(report), report.empty) == (True, ["rusting"], ())


def test_discover_forgets_the_names(docs, store):
    build(docs, processes="subduction", store=store)
    report = build(store=store, discover=True)
    assert report.discovered
    assert "subduction" not in labels(report)


def test_a_walk_passes_over_what_is_not_a_document(docs, names):
    (docs / ".notes.txt").write_text("Erosion is hidden here.")
    (docs / "photo.jpg").write_bytes(b"\xff\xd8\xff")
    (docs / "names.txt").write_text("\n".join(names))
    (docs / "loop").symlink_to(docs)
    (docs / "twin.txt").symlink_to(docs / "rain.txt")
    os.mkfifo(docs / "pipe.txt")
    build([docs, docs / "rain.txt"], process_list=docs / "names.txt", store=docs / "store")
    report = build(docs, store=docs / "store")
    assert (report.documents, report.ok, report.changed) == (3, True, False)
    assert file_names(skipped.path for skipped in report.skipped) == ["photo.jpg", "pipe.txt"]


def test_odd_characters_in_names_and_text_are_built(docs, store, names):
    (docs / os.fsdecode(b"caf\xe9.v\xe9.txt")).write_text("Erosion wears away the coast.")
    (docs / "half.jsonl").write_text('{"text": "Erosion \\ud83d wears away the hills."}\n')
    report = build(docs, processes=names, store=store)
    assert (report.documents, report.ok) == (5, True)
    assert not build(store=store).changed


def test_a_leading_tilde_may_be_part_of_a_name(docs, store, names, monkeypatch):
    monkeypatch.chdir(docs)
    (docs / "rain.txt").rename("~draft.txt")
    assert build("~draft.txt", processes=names, store=store).documents == 1


def test_one_bad_file_is_named_and_the_rest_is_built(docs, store, names):
    (docs / "broken.txt").write_bytes(bytes(range(256)))
    report = build(docs, processes=names, store=store)
    [problem] = report.problems
    assert (report.documents, problem.kept) == (3, False)
    assert "broken.txt" in problem.message
    assert "binary" in problem.message


def test_a_bad_file_given_by_name_is_not_remembered(docs, store, names, tmp_path):
    (tmp_path / "empty.txt").touch()
    assert not build([docs, tmp_path / "empty.txt"], processes=names, store=store).ok
    assert build(store=store).ok


@pytest.mark.parametrize("source", ["missing.txt", "empty.txt", "bare", "https://example.org/a"])
def test_only_bad_sources_change_nothing(source, docs, store, names, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.txt").touch()
    (tmp_path / "bare").mkdir()
    build(docs, processes=names, store=store)
    with pytest.raises(InputError, match=source):
        build(source, processes="condensation", store=store)
    assert not build(store=store).changed


@pytest.mark.parametrize(
    "options",
    [{"processes": "???"}, {"base": "no iri"}, {"inference": "all"}, {"jobs": 0}, {"model": "."}],
)
def test_a_bad_setting_changes_nothing(options, docs, store, names, monkeypatch):
    monkeypatch.chdir(docs)
    build(docs, processes=names, store=store)
    with pytest.raises(KgbuildError):
        build(store=store, **options)
    assert not build(store=store).changed


def test_an_unreadable_file_keeps_its_text_for_later_names(docs, store, names, tmp_path, triples):
    build(docs, processes=[*names, "condensation"], store=tmp_path / "whole")
    build(docs, processes=names, store=store)
    (docs / "rain.txt").write_bytes(bytes(range(256)))
    build(store=store)
    [problem] = build(processes="condensation", store=store).problems
    assert problem.kept
    assert triples(store) == triples(tmp_path / "whole")


def test_a_missing_folder_keeps_its_facts_until_it_turns_up(docs, store, names, tmp_path, triples):
    build(docs, processes=names, store=store)
    before = triples(store)
    docs.rename(tmp_path / "renamed")
    [problem] = build(store=store).problems
    assert (problem.kept, triples(store)) == (True, before)
    report = build(tmp_path / "renamed", store=store)
    assert (report.ok, report.documents, report.parsed, triples(store)) == (True, 3, 0, before)


@pytest.mark.parametrize("with_sources", [False, True])
def test_a_moved_store_keeps_working(with_sources, docs, names, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    build("docs", processes=names, store="store")
    elsewhere = tmp_path / "deep" / "er"
    elsewhere.mkdir(parents=True)
    for name in ["store", "docs"][: 1 + with_sources]:
        shutil.move(name, elsewhere)
    ((elsewhere / "docs" if with_sources else docs) / "leaves.md").unlink()
    monkeypatch.chdir(elsewhere.parent)
    report = build(store="er/store")
    assert (report.ok, report.documents, report.read, report.parsed) == (True, 2, (), 0)


def test_piped_text_stays_until_it_is_removed(store, texts, names, monkeypatch):
    for name in ["rain.txt", "rocks.txt", "rain.txt"]:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(texts[name].encode())))
        build("-", processes="erosion", store=store)
    report = build(processes="condensation", store=store)
    assert (report.starter, report.documents, report.empty) == (False, 2, ())
    assert remove("-", store=store).documents == 0


def test_settings_are_remembered(docs, store, names, triples):
    build(docs, processes=names, store=store, base="https://example.org/kg", inference="none")
    build(processes="condensation", store=store)
    assert "<https://example.org/kg/process/condensation>" in triples(store)
    assert not build(store=store, inference="none").changed
    report = build(store=store, inference="cross")
    assert (report.changed, report.parsed) == (True, 0)


def test_a_model_is_remembered_until_it_is_removed(docs, store, names, tmp_path, triples):
    model = shutil.copytree(DATA / "model", tmp_path / "model")
    build(docs, processes=names, store=store, model=model)
    before = triples(store)
    shutil.rmtree(model)
    with pytest.raises(ModelError, match="no longer there"):
        build(store=store)
    assert remove(model, store=store).parsed > 0
    assert triples(store) == before


def test_corrections_follow_their_file_and_outlive_it(docs, store, names, triples):
    path = docs / "fixes.csv"
    path.write_text(CORRECTIONS)
    assert build(docs, processes=names, store=store, corrections=path).documents == 3
    path.write_text(CORRECTIONS.replace("glacier", "iceberg") + "reject,erosion,result,jam\n")
    assert "line 3" in build(store=store).notes[0]
    path.unlink()
    assert "still applies" in build(processes="condensation", store=store).notes[0]
    assert '"iceberg"' in triples(store)
    assert '"glacier"' not in triples(store)
    remove(path, store=store)
    assert '"iceberg"' not in triples(store)


def test_loaded_triples_survive(docs, store, names, triples):
    own = '<https://example.org/a> <https://example.org/says> "mine" .\n'
    build(docs, processes=names, store=store)
    with edit_store(store) as draft:
        draft.add_loaded({own.encode()})
    assert not build(store=store).changed
    build(processes="condensation", store=store)
    remove(docs, store=store)
    assert own in triples(store)


def test_a_damaged_cache_can_be_deleted(docs, store, names, triples):
    build(docs, processes=names, store=store)
    before = triples(store)
    (store / "cache" / "build.sqlite").write_bytes(b"not a database" * 99)
    with pytest.raises(StoreError, match="Delete that file"):
        build(store=store)
    (store / "cache" / "build.sqlite").unlink()
    assert build(store=store, processes="erosions").ok
    assert triples(store).count("\n") >= before.count("\n")


def test_a_newer_record_is_refused(docs, store, names):
    with edit_store(store) as draft:
        draft.write_state("build.json", json.dumps({"format": 99}).encode())
    with pytest.raises(StoreError, match="Upgrade"):
        build(docs, processes=names, store=store)


def test_a_closed_standard_input_gets_a_message(store, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(InputError, match="Cannot read standard input: it is closed"):
        build("-", store=store)
