import subprocess
import sys

import pytest

from kgbuild.building.build import build

IMPORTS = """
import atexit, sys
from kgbuild.cli import main
atexit.register(lambda: print(*sys.modules))
main()
"""


def test_a_build_ends_with_what_it_read_skipped_and_missed(run, docs, texts):
    (docs / "photo.jpg").write_bytes(b"\xff\xd8\xff")
    (docs / "empty.txt").touch()
    arguments = "build", "docs", "-", "-p", "evaporation", "-p", "subduction"
    built = run(*arguments, cwd=docs.parent, input=texts["rain.txt"])
    assert (built.returncode, built.stdout) == (3, "")
    for part in [
        "Read 4 documents, 12 sentences.",
        "Skipped 1 file (unsupported type): docs/photo.jpg.",
        "No sentence names: subduction.",
        "Could not read 1 source:\n  docs/empty.txt",
        "kgbuild show evaporation  ",
    ]:
        assert part in built.stderr


def test_remove_says_what_left(run, docs, store, names):
    build(docs, processes=names, store=store)
    removed = run("remove", "rain.txt", "-p", "erosion", "--store", store, cwd=docs)
    assert removed.returncode == 0
    assert "Removed: rain.txt." in removed.stderr
    assert "about 2 processes" in removed.stderr


def test_a_missing_path_makes_no_store(run, docs, store):
    failed = run("build", docs, "nowhere", "--store", store)
    assert failed.returncode == 1
    assert failed.stderr.startswith("Error: Cannot read nowhere: No such file")
    assert not store.exists()


@pytest.mark.parametrize(
    ("addition", "unwanted"),
    [("", {"spacy", "numpy", "joblib", "rdflib"}), (" Rocks are hard.", {"spacy", "sklearn"})],
)
def test_a_rebuild_imports_only_what_it_needs(addition, unwanted, docs, store, names, texts):
    build(docs, processes=names, store=store)
    (docs / "rocks.txt").write_text(texts["rocks.txt"] + addition)
    command = [sys.executable, "-c", IMPORTS, "build", docs, "--store", store]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "kgbuild.building.build" in modules
    assert not unwanted.intersection(modules)
