"""Time builds of the textbooks beside textacy, and beside spaCy alone on the sentences parsed.

python -m benchmarks.build SHARED_DATA_FOLDER
"""

import argparse
import json
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from msgspec import msgpack

from benchmarks.processes import KGBUILD, Cost, measure

CHAPTER = "biology/*photosynthesis*.md"
ADDITION = "\n\nPhotosynthesis is the process by which pond {}'s weeds turn gas into starch.\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--runs", type=int, default=3, help="builds to take the median of")
    parser.add_argument("--cases", nargs="+", default=["24", "339", "discovery"])
    parser.add_argument(
        "--textacy-every",
        type=int,
        default=1,
        metavar="N",
        help="estimate textacy from every Nth paragraph",
    )
    options = parser.parse_args()
    lists = {"24": "fillers/processes.txt", "339": "questions/processes.txt"}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        books = shutil.copytree(
            options.data / "textbooks", scratch / "books", copy_function=shutil.copyfile
        )
        textacy = time_textacy(books, scratch, options.jobs, options.textacy_every)
        for case in options.cases:
            names = ["--processes", options.data / lists[case]] if case in lists else []
            print(f"\n{case} names" if names else "\nDiscovery")
            time_builds(books, names, scratch, options.jobs, options.runs, textacy)


def time_textacy(books: Path, scratch: Path, jobs: int, every: int) -> float:
    texts = (path.read_text("utf-8") for path in sorted(books.rglob("*.md")))
    paragraphs = [p for text in texts for p in text.split("\n\n") if p.strip()[:1] not in "#"]
    cost = time_peer("textacy", paragraphs[::every], scratch, jobs)
    print(f"textacy, {len(paragraphs[::every]):,} of {len(paragraphs):,} paragraphs: {cost}")
    if every == 1:
        return cost.seconds
    start_up = time_peer("textacy", [], scratch, jobs).seconds
    estimate = start_up + (cost.seconds - start_up) * every
    print(f"textacy, estimated for all: {estimate:.1f} s")
    return estimate


def time_builds(
    books: Path, names: Sequence[object], scratch: Path, jobs: int, runs: int, textacy: float
) -> None:
    store, [chapter] = scratch / "store", books.glob(CHAPTER)
    original = chapter.read_text("utf-8")

    def median(prepare: Callable[[int], object]) -> Cost:
        costs = []
        for run in range(runs):
            prepare(run)
            costs.append(measure(*KGBUILD, "build", books, *names, "--store", store, "-j", jobs))
        return sorted(costs)[runs // 2]

    first = median(lambda _: shutil.rmtree(store, ignore_errors=True))
    print(f"  first build          {first}  {textacy / first.seconds:.1f} times textacy's speed")
    sentences = parsed_sentences(store)
    alone = time_peer("spacy", sentences, scratch, jobs)
    ratio = first.seconds / alone.seconds
    print(f"  spaCy alone          {alone}  {len(sentences):,} sentences; build {ratio:.2f} times")
    edits: dict[str, Callable[[int], object]] = {
        "nothing changed": lambda _: None,
        "edit, no new parse": lambda run: chapter.write_text(f"{original}\nSee {run}.\n", "utf-8"),
        "edit, a new parse": lambda run: chapter.write_text(
            original + ADDITION.format(run), "utf-8"
        ),
    }
    for name, edit in edits.items():
        cost = median(edit)
        print(f"  {name:20} {cost}  {cost.seconds / first.seconds:.1%} of the first build")
    if set(parsed_sentences(store)) <= set(sentences):
        print("  (the added sentence was not chosen, so the last edit parsed nothing)")
    chapter.write_text(original, "utf-8")


def time_peer(peer: str, texts: Sequence[str], scratch: Path, jobs: int) -> Cost:
    file = scratch / "texts.json"
    file.write_text(json.dumps(texts))
    return measure(sys.executable, "-m", "benchmarks.build_peers", peer, file, jobs)


def parsed_sentences(store: Path) -> list[str]:
    """Read from a store's cache the distinct sentences that its build parsed."""
    with closing(sqlite3.connect(store / "cache" / "build.sqlite")) as cache:
        entries = (msgpack.decode(value) for (value,) in cache.execute("SELECT value FROM work"))
        scored = (e for e in entries if isinstance(e, dict) and e.keys() >= {"text", "candidates"})
        return sorted({entry["text"] for entry in scored})


if __name__ == "__main__":
    main()
