"""Build ten times the textbooks, very large files, and under kills at random moments.

python -m benchmarks.scale SHARED_DATA_FOLDER [--only corpus|file|line|kills]
"""

import argparse
import random
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil

from benchmarks.processes import KGBUILD, Cost, measure
from kgbuild.graph.store import StoreReader


def ten_times(data: Path, scratch: Path) -> None:
    for copy in range(10):
        for number, chapter in enumerate(chapters(data, copy)):
            path = scratch / "books" / str(copy) / f"{number}.md"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(chapter, "utf-8")
    once = measure(*building(data, scratch / "books" / "0", scratch / "once"))
    tenfold = measure(*building(data, scratch / "books", scratch / "tenfold"))
    size = sum(file.stat().st_size for file in (scratch / "tenfold" / "cache").iterdir())
    print(f"The textbooks        {once}\nTen times as much    {tenfold}")
    print(
        f"  {tenfold.seconds / once.seconds:.1f} times the time, "
        f"{tenfold.peak_megabytes / once.peak_megabytes:.2f} times the memory, "
        f"a cache of {size / 2**20:.0f} MB"
    )


def large_file(data: Path, scratch: Path) -> None:
    print(f"A 200 MB file        {one_file(data, scratch, 200 * 10**6, line_break=chr(10))}")


def long_line(data: Path, scratch: Path) -> None:
    print(f"5 million in a line  {one_file(data, scratch, 5 * 10**6, line_break=' ')}")


def one_file(data: Path, scratch: Path, characters: int, line_break: str) -> Cost:
    texts = (chapter for copy in count() for chapter in chapters(data, copy))
    with (scratch / "large.txt").open("w", encoding="utf-8") as file:
        while characters:
            characters -= file.write(next(texts).replace("\n", line_break)[:characters])
    cost = measure(*building(data, scratch / "large.txt", scratch / "store"))
    if b"ontology#undergoer" not in graph(scratch / "store"):
        raise SystemExit("The build found no facts.")
    return cost


def kills(data: Path, scratch: Path) -> None:
    """Kill a build that adds a book, then check the graph, the workers and the resumed build."""
    old, store = scratch / "old", scratch / "store"
    measure(*building(data, min((data / "textbooks").glob("physical-geology/*")), old))
    command = building(data, data / "textbooks" / "concepts-of-biology", store)
    shutil.copytree(old, store)
    duration = measure(*command).seconds
    states = {graph(old): "old", graph(store): "new"}
    outcomes: Counter[str] = Counter()
    moments = random.Random(0)
    while outcomes.total() < 30:
        shutil.rmtree(store)
        shutil.copytree(old, store)
        process = psutil.Popen(command, stderr=subprocess.DEVNULL)
        with suppress(psutil.TimeoutExpired):
            process.wait(moments.uniform(0, duration))
            continue  # it finished first
        workers = process.children(recursive=True)
        process.kill()
        process.wait()
        left = states.get(graph(store), "A BROKEN")
        measure(*command)
        resumed = states.get(graph(store), "A BROKEN")
        outcomes[f"left {left} graph, resumed to {resumed}, {orphans(workers)} orphans"] += 1
    for outcome, times in outcomes.items():
        print(f"{times:2} kills {outcome}")


def orphans(workers: list[psutil.Process]) -> int:
    time.sleep(0.3)
    return sum(w.is_running() and w.status() != psutil.STATUS_ZOMBIE for w in workers)


def building(data: Path, source: Path, store: Path) -> list[str]:
    names = data / "fillers" / "processes.txt"
    return [*KGBUILD, *map(str, ["build", source, "--processes", names, "--store", store, "-j", 2])]


def graph(store: Path) -> bytes:
    """Read the graph through its database, as a query would."""
    generation = StoreReader(store).current()
    return "\n".join(sorted(map(str, generation.store))).encode()


def chapters(data: Path, copy: int) -> Iterator[str]:
    """Yield the chapters, after the first copy with a word of every sentence replaced."""
    chance = random.Random(copy)
    for path in sorted((data / "textbooks").rglob("*.md")):
        text = path.read_text("utf-8")
        vocabulary = [word for word in text.split() if word.isalpha() and word.islower()]
        sentences = [sentence.split(" ") for sentence in text.split(". ")]
        for words in sentences if copy else ():
            if places := [i for i, word in enumerate(words) if word.isalpha() and word.islower()]:
                words[chance.choice(places)] = chance.choice(vocabulary)
        yield ". ".join(map(" ".join, sentences))


def main() -> None:
    trials = {"corpus": ten_times, "file": large_file, "line": long_line, "kills": kills}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=trials, default=list(trials))
    options = parser.parse_args()
    for name in options.only:
        with tempfile.TemporaryDirectory() as scratch:
            trials[name](options.data, Path(scratch))


if __name__ == "__main__":
    main()
