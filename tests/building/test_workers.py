import os
import shutil
import subprocess
import sys

import pytest

from kgbuild.building import cluster, workers
from kgbuild.building.build import build
from kgbuild.building.parcel import Parcel
from kgbuild.building.session import STARTER
from kgbuild.errors import InputError, KgbuildError
from kgbuild.progress import silent
from kgbuild.resources import DATA

ALWAYS_SHARING = """
from kgbuild.building import workers
from kgbuild.cli import main
workers.WORTH_SHARING = 0
main()
"""


def test_the_graph_is_the_same_for_any_number_of_workers(tmp_path, triples, monkeypatch):
    """The command forks its workers where it can, and the library spawns them."""
    monkeypatch.setattr(workers, "WORTH_SHARING", 0)
    names = ["evaporation", "condensation", "erosion", "photosynthesis", "melting", "weathering"]
    for jobs in (1, 2):
        build(STARTER, processes=names, store=tmp_path / str(jobs), jobs=jobs)
    arguments = [
        "build",
        STARTER,
        *(f"-p{name}" for name in names),
        "-j3",
        "--store",
        tmp_path / "3",
    ]
    subprocess.run([sys.executable, "-c", ALWAYS_SHARING, *arguments], check=True)
    assert triples(tmp_path / "1") == triples(tmp_path / "2") == triples(tmp_path / "3")


def test_a_dead_worker_gets_a_message():
    with workers.Workers(2, None, silent) as pool, pytest.raises(KgbuildError, match="--jobs"):
        list(pool.run("Dying", os._exit, {1: 1e9, 2: 1e9}, lambda status: (status,)))


def test_a_packed_parcel_needs_no_shared_disk(docs, texts):
    folder, file = Parcel.packed(docs), Parcel.packed(docs / "rain.txt")
    shutil.rmtree(docs)
    with folder.opened() as copy:
        assert {path.name: path.read_text() for path in copy.iterdir()} == texts
    with file.opened() as copy:
        assert (copy.name, copy.read_text()) == ("rain.txt", texts["rain.txt"])
    assert not copy.exists()


@pytest.fixture
def dask(tmp_path):
    """A scheduler and two worker processes, on loopback."""
    import distributed

    file = tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
    command = [sys.executable, "-m", "dask"]
    roles = [["scheduler", "--port", "0"], *[["worker", "--nthreads", "1", "--no-nanny"]] * 2]
    processes = [
        subprocess.Popen([*command, *role, *local, "--scheduler-file", file], cwd=tmp_path)
        for role in roles
    ]
    try:
        with distributed.Client(scheduler_file=str(file), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.integration
def test_a_cluster_gives_the_same_graph_though_a_worker_is_killed(
    dask, starter_store, store, tmp_path, triples
):
    address, (_, victim, _) = dask
    model = shutil.copytree(DATA / "model", tmp_path / "model")

    def disturb(stage, done, total):
        if (stage, done) == ("Parsing", 0):
            shutil.rmtree(model)  # the workers must not depend on this machine's disk
        if (stage, done) == ("Parsing", 1):
            assert total > 2
            victim.kill()

    build(store=store, model=model, scheduler=address, progress=disturb)
    assert victim.poll() is not None
    assert triples(store) == triples(starter_store)


@pytest.mark.integration
def test_a_lost_scheduler_gets_a_message(dask, store, monkeypatch):
    address, (scheduler, *_) = dask
    monkeypatch.setattr(cluster, "_WAIT_SECONDS", 5)

    def disturb(stage, done, total):
        if (stage, done) == ("Parsing", 1):
            scheduler.kill()

    with pytest.raises(KgbuildError, match="scheduler"):
        build(store=store, scheduler=address, progress=disturb)
    with pytest.raises(InputError, match="Cannot reach"):
        build(STARTER, store=store, processes="rusting", scheduler=address)
