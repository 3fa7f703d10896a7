import shutil

import pytest

from kgbuild.building.build import build
from kgbuild.building.remove import remove
from kgbuild.errors import InputError, StoreError, UnknownProcessError


@pytest.fixture
def built(docs, store, names):
    return build(docs, processes=names, store=store)


def test_a_file_stays_out_until_its_folder_is_given_again(built, docs, store, triples):
    before = triples(store)
    remove(docs / "leaves.md", store=store)
    assert "sweat" not in triples(store)
    assert (docs / "leaves.md").exists()
    assert build(store=store).documents == 2
    build(docs, store=store)
    assert triples(store) == before


def test_a_document_can_be_named_as_the_graph_names_it(built, store):
    assert remove("rain.txt", store=store).documents == 2


def test_namesakes_must_be_told_apart(built, docs, store):
    (docs / "more").mkdir()
    (docs / "more" / "rain.txt").write_text("Rain causes the erosion of soil.")
    build(store=store)
    with pytest.raises(InputError, match="Several documents"):
        remove("rain.txt", store=store)
    assert remove("more/rain.txt", store=store).documents == 3


def test_removing_a_bad_file_ends_the_complaints(built, docs, store):
    (docs / "empty.txt").touch()
    assert not build(store=store).ok
    remove(docs / "empty.txt", store=store)
    assert build(store=store).ok


def test_removing_everything_does_not_bring_in_the_starter_corpus(built, docs, store, triples):
    report = remove(docs, store=store)
    assert (report.starter, report.documents, len(report.empty)) == (False, 0, 3)
    assert "Heat from the sun" not in triples(store)
    assert b"Heat from the sun" not in (store / "cache" / "build.sqlite").read_bytes()


def test_a_name_is_dropped_by_any_variant(built, store):
    report = remove(processes="Evaporates", store=store)
    assert [process.label for process in report.processes] == ["erosion", "photosynthesis"]


def test_a_name_that_kgbuild_chose_stays_dropped(starter_store, store):
    shutil.copytree(starter_store, store)
    remove(processes="rusting", store=store)
    assert "rusting" not in [process.label for process in build(store=store).processes]
    assert "rusting" in [process.label for process in build(store=store, discover=True).processes]


def test_a_mistake_gets_a_suggestion_and_changes_nothing(built, docs, store):
    with pytest.raises(InputError, match=r"Did you mean .*rain\.txt"):
        remove([docs / "leaves.md", docs / "rian.txt"], store=store)
    with pytest.raises(UnknownProcessError, match="Did you mean 'erosion'"):
        remove(processes="erosian", store=store)
    assert not build(store=store).changed


def test_no_store_is_made_to_remove_from(docs, store):
    with pytest.raises(StoreError, match="no graph"):
        remove(docs, store=store)
    assert not store.exists()
