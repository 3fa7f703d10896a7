"""Builds in other processes that are killed, interrupted, starved of disk or kept waiting."""

import os
import resource
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from kgbuild.building.build import build
from kgbuild.building.session import STARTER
from kgbuild.errors import StoreError

# The real command line, except that it always starts workers, and waits at a given step.
PAUSING = """
import sys, time
from contextlib import nullcontext
from kgbuild.building import workers
from kgbuild.cli import main, progress

def pause(stage, done, total):
    if f"{stage} {done}" == step:
        print(flush=True)
        time.sleep(600)

step = sys.argv.pop(1)
workers.WORTH_SHARING = 0
progress.progress_bars = lambda: nullcontext(pause)
main()
"""
NAMES = ["evaporation", "condensation", "erosion", "photosynthesis", "melting", "weathering"]


@pytest.fixture(scope="module")
def states(tmp_path_factory):
    """A store before and after the build that the tests disturb."""
    root = tmp_path_factory.mktemp("states")
    build(STARTER / "earth.md", processes=NAMES, store=root / "old")
    return root / "old", build(STARTER, processes=NAMES, store=root / "new")


@pytest.fixture
def pause_at(states, store):
    shutil.copytree(states[0], store)
    started = []

    def pause_at(step, jobs):
        arguments = [step, "build", STARTER, "--store", store, "--jobs", str(jobs)]
        process = subprocess.Popen(
            [sys.executable, "-c", PAUSING, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        started.append(process)
        assert process.stdout.readline(), process.stderr.read()
        return process, psutil.Process(process.pid).children(recursive=True)

    yield pause_at
    for process in started:
        process.kill()
        process.communicate()


def survivors(processes):
    _, alive = psutil.wait_procs(processes, timeout=3)
    return [process for process in alive if process.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize(("step", "jobs"), [("Finding sentences 2", 2), ("Inferring roles 1", 1)])
def test_a_killed_build_leaves_the_old_graph_and_resumes(
    step, jobs, pause_at, states, store, triples
):
    process, children = pause_at(step, jobs)
    with pytest.raises(StoreError, match=f"locked by process {process.pid}"):
        build(store=store)
    process.kill()
    process.communicate(timeout=60)
    assert (len(children) >= 2, survivors(children)) == (jobs > 1, [])
    assert triples(store) == triples(states[0])
    assert (build(STARTER, store=store).parsed == 0) == (step == "Inferring roles 1")
    assert triples(store) == triples(states[1].store)


def test_ctrl_c_stops_the_workers_quietly(pause_at, states, store, triples):
    process, children = pause_at("Finding sentences 4", 2)
    os.killpg(process.pid, signal.SIGINT)
    _, messages = process.communicate(timeout=60)
    assert (process.returncode, survivors(children)) == (130, [])
    assert messages.startswith("Stopped.")
    assert messages.count("\n") == 1
    assert triples(store) == triples(states[0])


@pytest.mark.parametrize("largest_file", [20_000, 400_000])
def test_a_full_disk_leaves_the_old_graph(largest_file, run, states, store, triples):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

    shutil.copytree(states[0], store)
    failed = run("build", STARTER, "--store", store, "--jobs", 1, preexec_fn=limit)
    assert failed.returncode == 1
    assert failed.stderr.startswith("Error: Cannot")
    assert triples(store) == triples(states[0])
    build(STARTER, store=store)
    assert triples(store) == triples(states[1].store)
