import errno
import json
import random
import subprocess
import sys
import time

import pytest

from kgbuild.api import KnowledgeGraph
from kgbuild.errors import StoreError
from kgbuild.graph.editing import edit_store
from kgbuild.graph.store import GENERATIONS, POINTER, StoreReader

# Writes generation after generation, in which the state file gives the number of triples.
WRITER = """
import itertools, pathlib, sys
from kgbuild.graph.editing import edit_store
for size in itertools.count(int(sys.argv[2])):
    with edit_store(pathlib.Path(sys.argv[1])) as draft:
        draft.set_built({b'<x:s> <x:p> "%d" .\\n' % n for n in range(size)})
        draft.write_state("size", b"%d" % size)
    print(flush=True)
"""


def writer(store, size=100, prelude=""):
    command = [sys.executable, "-c", prelude + WRITER, store, str(size)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def generations(store):
    return len(list((store / GENERATIONS).iterdir()))


def test_a_reader_follows_the_pointer_and_an_old_one_keeps_its_graph(graph, write, profiles):
    old = graph.generation()
    write(graph.path, [profiles["erosion"]])
    write(graph.path, [profiles["weathering"]])
    assert graph.processes() == ["weathering"]
    assert len(old.store) > len(graph.generation().store)
    assert generations(graph.path) == 2
    del old
    write(graph.path, [profiles["weathering"]])
    assert generations(graph.path) == 1


def test_the_same_triples_make_no_new_generation(graph, write):
    name = graph.generation().name
    write(graph.path)
    assert graph.generation().name == name


def test_state_files_and_triples_are_carried_over(graph, write, profiles, everything):
    before = everything(graph)
    with edit_store(graph.path) as draft:
        draft.write_state("manifest.json", b"{}")
    assert everything(graph) == before
    write(graph.path, [profiles["erosion"]])
    with edit_store(graph.path) as draft:
        assert (draft.read_state("manifest.json"), draft.read_state("other")) == (b"{}", None)


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space"), StoreError)],
)
def test_a_failed_edit_changes_nothing(graph, failure, raised):
    name = graph.generation().name
    with pytest.raises(raised), edit_store(graph.path) as draft:
        draft.set_built(set())
        raise failure
    assert graph.generation().name == name


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
@pytest.mark.parametrize("limit", [20, 1000, 5000])
def test_a_full_disk_leaves_the_old_graph(graph, everything, limit):
    before = everything(graph)
    prelude = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))"
    with writer(graph.path, prelude=prelude) as process:
        assert b"Cannot write to the store" in process.stderr.read()
    assert everything(graph) == before
    assert generations(graph.path) == 1


def test_kills_at_random_moments_leave_a_whole_generation(tmp_path):
    store, chance = tmp_path / "store", random.Random(0)
    for _ in range(8):
        with writer(store) as process:
            process.stdout.readline()
            time.sleep(chance.uniform(0, 0.1))
            process.kill()
        with edit_store(store) as draft:
            assert len(StoreReader(store).current().store) == int(draft.read_state("size"))
        assert generations(store) == 1


def test_readers_beside_a_writer_never_fail(tmp_path):
    with writer(tmp_path) as process:
        try:
            process.stdout.readline()
            sizes = set()
            while len(sizes) < 6 and process.poll() is None:
                generation = StoreReader(tmp_path).current()
                sizes.add(size := len(generation.store))
                assert size == generation.triples.read_bytes().count(b"\n")
            assert process.poll() is None
        finally:
            process.kill()


def test_a_second_writer_is_told_who_holds_the_lock(graph):
    message = r"locked by process \d+"
    with edit_store(graph.path), pytest.raises(StoreError, match=message):
        edit_store(graph.path, wait=0).__enter__()


def test_a_folder_with_other_files_is_not_taken_over(tmp_path, write):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(StoreError, match="not a kgbuild store"):
        write(tmp_path)
    with pytest.raises(StoreError, match="is a file"):
        write(tmp_path / "thesis.tex")
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


def test_reading_makes_no_store(tmp_path):
    with pytest.raises(StoreError, match="no graph"):
        KnowledgeGraph(tmp_path / "none").query("ASK {}")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("pointer", "message"),
    [
        (json.dumps({"format": 99, "generation": "a"}), "format 99.*Upgrade"),
        (json.dumps({"format": 1, "generation": "../.."}), "damaged"),
        (json.dumps({"format": 1, "generation": "gone"}), "damaged"),
        ("[", "damaged"),
    ],
)
def test_a_newer_or_damaged_store_is_refused_and_left_alone(graph, write, pointer, message):
    (graph.path / POINTER).write_text(pointer)
    with pytest.raises(StoreError, match=message):
        graph.processes()
    with pytest.raises(StoreError, match=message):
        write(graph.path)
    assert generations(graph.path) == 1
