"""Time the server beside Oxigraph's own on the same graphs, then soak it. All on loopback.

python -m benchmarks.serve SHARED_DATA_FOLDER
"""

import argparse
import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.processes import KGBUILD, measure
from benchmarks.serve.servers import Client, kgbuild_server, oxigraph_server, rows
from benchmarks.serve.soak import soak
from kgbuild.graph.store import StoreReader
from kgbuild.graph.templates import templates
from kgbuild.recognition.questions import read_questions

PAGES = ("/", "/process/photosynthesis", "/filler/water", "/flows")
QUESTIONS = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=31, help="requests to take the median of")
    parser.add_argument("--seconds", type=float, default=60, help="the soak's length; 0 for none")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="build the stores here, to reuse")
    options = parser.parse_args()
    books, names = options.data / "textbooks", options.data / "questions" / "processes.txt"
    graphs = {"starter": [], "textbooks": [books, "--processes", names]}
    passed = True
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        stores = options.keep or scratch
        for name, sources in graphs.items():
            measure(*KGBUILD, "build", *sources, "--store", stores / name)
            generation = StoreReader(stores / name).current()
            print(f"\n{name}: {len(generation.store):,} triples; median ms of {options.runs}")
            with (
                kgbuild_server(stores / name) as ours,
                oxigraph_server(generation.triples, scratch / f"oxigraph-{name}") as theirs,
            ):
                passed &= time_templates(ours, theirs, options.runs)
                time_pages(ours, options.runs)
                time_recognition(ours, options.data / "questions" / "exams.jsonl")
        if options.seconds:
            # With fewer names, a rebuild that shares the cores with every client ends in time.
            few = options.data / "fillers" / "processes.txt"
            measure(*KGBUILD, "build", books, "--processes", few, "--store", stores / "soak")
            passed &= soak(stores / "soak", stores, options.seconds)
    sys.exit(not passed)


def time_templates(ours: int, theirs: int, runs: int) -> bool:
    """Oxigraph counts at its best: on a kept connection or a new one, whichever is quicker."""
    print(
        f"{'template':18}{'rows':>6}{'oxigraph':>10}{'limit':>8}{'/sparql':>9}{'new':>8}{'/api':>8}"
    )
    passed = True
    with closing(Client(ours)) as kgbuild, closing(Client(theirs)) as oxigraph:
        for name, template in templates().items():
            query = template.example()
            values = {p.name: p.example.strip('"') for p in template.parameters}
            answer = rows(kgbuild.get("/sparql", query=query)[1])
            same = answer == rows(oxigraph.get("/query", query=query)[1])
            # Taking turns spreads the machine's other work over both servers alike.
            turns = [
                (
                    oxigraph.time("/query", query=query),
                    time_once(theirs, "/query", query),
                    kgbuild.time("/sparql", query=query),
                    time_once(ours, "/sparql", query),
                    kgbuild.time(f"/api/templates/{name}", **values),
                )
                for _ in range(runs)
            ]
            *peers, kept, new, route = map(statistics.median, zip(*turns, strict=True))
            limit = 1.5 * min(peers) + 3
            fault = "" if same else "  DIFFERENT ANSWERS"
            fault += "  OVER" * (max(kept, new, route) > limit)
            print(
                f"{name:18}{len(answer):6}{min(peers):10.1f}{limit:8.1f}"
                f"{kept:9.1f}{new:8.1f}{route:8.1f}{fault}"
            )
            passed &= not fault
    return passed


def time_once(port: int, path: str, query: str) -> float:
    with closing(Client(port)) as client:
        return client.time(path, query=query)


def time_pages(port: int, runs: int) -> None:
    with closing(Client(port)) as client:
        for path in PAGES:
            first, *later = (client.time(path) for _ in range(runs + 1))
            print(f"page {path}: {statistics.median(later):.0f} ms (the first time {first:.0f} ms)")


def time_recognition(port: int, questions: Path) -> None:
    items = read_questions(questions)[:QUESTIONS]
    with closing(Client(port)) as client:
        first = client.time("/api/recognize", question="ice turns to water")
        print(f"recognition: the first, with loading, {first:.0f} ms")
        for title, choose in (("among the options", True), ("among all processes", False)):
            times = [
                client.time("/api/recognize", question=item.question, option=item.options * choose)
                for item in items
            ]
            median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"recognition {title}: {median:.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main()
