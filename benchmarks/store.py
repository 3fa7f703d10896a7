"""Time reading, exporting and loading the graph, beside Typer and pyoxigraph alone.

    python -m benchmarks.store SHARED_DATA_FOLDER [--large STORE] [--repeat N]

The small graph is the starter corpus's. The large one is built from the textbooks with the names
of questions/processes.txt, unless a store is given. Each figure is the best of N runs.
"""

import argparse
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyoxigraph as ox

from benchmarks.processes import KGBUILD, measure
from kgbuild.api import KnowledgeGraph
from kgbuild.graph.formats import GRAPH_TYPES, RESULT_TYPES
from kgbuild.graph.store import DATABASE
from kgbuild.graph.templates import templates

Timing = tuple[float, float]
"""Seconds by the clock, and of CPU where a command's can be known."""
TYPER = (sys.executable, "-c", "import typer")
PEER_EXPORT = """import sys, pyoxigraph as ox
ox.Store.read_only(sys.argv[1]).dump(sys.argv[2], from_graph=ox.DefaultGraph())"""
PEER_LOAD = """import sys, pyoxigraph as ox
store = ox.Store(sys.argv[1]); store.bulk_load(path=sys.argv[2]); store.flush()"""
SUFFIXES = {"turtle": "ttl", "ntriples": "nt", "jsonld": "jsonld", "rdfxml": "rdf"}
SMALL_QUERY = "SELECT ?name { ?p a <https://w3id.org/kgbuild/ontology#Process> } LIMIT 5"


class Bench:
    """Times pairs of jobs on one store, taking turns so that both meet the same load."""

    def __init__(self, graph: KnowledgeGraph, scratch: Path, repeat: int) -> None:
        self.graph, self.scratch, self.repeat = graph, scratch, repeat
        self.generation = graph.generation()
        self.target = scratch / "target"

    def compare(self, name: str, ours: Callable[[], Timing], peer: Callable[[], Timing]) -> None:
        runs = [(self.fresh(ours), self.fresh(peer)) for _ in range(self.repeat)]
        wall, peer_wall = (min(run[side][0] for run in runs) for side in (0, 1))
        cpu, peer_cpu = (min(run[side][1] for run in runs) for side in (0, 1))
        line = f"{name:28}{wall * 1e3:9.1f} ms{peer_wall * 1e3:9.1f} ms{wall / peer_wall:7.2f}x"
        print(line + (f"{cpu / peer_cpu:7.2f}x" if peer_cpu else ""), flush=True)

    def fresh(self, job: Callable[[], Timing]) -> Timing:
        shutil.rmtree(self.target, ignore_errors=True)
        return job()

    def commands(self) -> None:
        typer, store = command(*TYPER), ("--store", self.graph.path)
        self.compare("CLI --help", command(*KGBUILD, "--help"), typer)
        self.compare("CLI show", command(*KGBUILD, "show", "evaporation", *store), typer)
        self.compare("CLI query", command(*KGBUILD, "query", SMALL_QUERY, *store), typer)
        template = ("query", "profile", "--param", "process=evaporation")
        self.compare("CLI query profile", command(*KGBUILD, *template, *store), typer)
        for format, suffix in SUFFIXES.items():
            file, database = self.scratch / f"graph.{suffix}", self.generation.folder / DATABASE
            peer_file = file.with_stem("peer")
            self.compare(
                f"CLI export {format}",
                command(*KGBUILD, "export", "--output", file, *store),
                command(sys.executable, "-c", PEER_EXPORT, database, peer_file),
            )
            self.compare(
                f"CLI load {format}",
                command(*KGBUILD, "load", file, "--store", self.target),
                command(sys.executable, "-c", PEER_LOAD, self.target, file),
            )

    def python(self) -> None:
        store, file = self.generation.store, self.scratch / "graph.ttl"
        json = ox.QueryResultsFormat.from_media_type(RESULT_TYPES["json"])

        def peer_query(text: str) -> None:
            store.query(text).serialize(format=json)  # type: ignore[arg-type]

        def our_query(text: str) -> None:
            b"".join(self.graph.stream(text, format="json"))

        def peer_load() -> None:
            loaded = ox.Store(self.target)
            loaded.bulk_load(path=file)
            loaded.flush()

        def our_load() -> None:
            with KnowledgeGraph(self.target) as graph:
                graph.load(file)

        for name, template in templates().items():
            text = template.example()
            self.compare(f"Python {name}", call(our_query, text), call(peer_query, text))
        evidence = templates()["evidence"].fill({"process": "evaporation"})
        self.compare(
            "Python .profile", call(self.graph.profile, "evaporation"), call(peer_query, evidence)
        )
        turtle = ox.RdfFormat.from_media_type(GRAPH_TYPES["turtle"])
        dump = partial(store.dump, file.with_stem("peer"), turtle, from_graph=ox.DefaultGraph())
        self.compare("Python export turtle", call(self.graph.export, file), call(dump))
        self.compare("Python load turtle", call(our_load), call(peer_load))
        print(f"{'Python validate':28}{call(self.graph.validate)()[0] * 1e3:9.1f} ms")


def command(*words: object) -> Callable[[], Timing]:
    def run() -> Timing:
        cost = measure(*words)
        return cost.seconds, cost.cpu_seconds

    return run


def call(function: Callable[..., object], *arguments: object) -> Callable[[], Timing]:
    def run() -> Timing:
        start = time.perf_counter()
        function(*arguments)
        return time.perf_counter() - start, 0.0

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--large", type=Path, help="a store to use instead of building one")
    parser.add_argument("--repeat", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        small, large = scratch / "small", options.large or scratch / "large"
        measure(*KGBUILD, "build", "--store", small)
        if not options.large:
            names = options.data / "questions" / "processes.txt"
            measure(
                *KGBUILD,
                "build",
                options.data / "textbooks",
                "--processes",
                names,
                "--store",
                large,
            )
        for store in (small, large):
            with KnowledgeGraph(store) as graph:
                bench = Bench(graph, scratch, options.repeat)
                title = f"{len(bench.generation.store):,} triples"
                print(f"\n{title:28}{'kgbuild':>12}{'peer':>12}{'ratio':>8}{'of CPU':>8}")
                bench.commands()
                bench.python()


if __name__ == "__main__":
    main()
