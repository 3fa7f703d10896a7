"""CPU time and peak memory of the readers: python -m benchmarks.readers SHARED_DATA_FOLDER"""

import resource
import sys
import textwrap
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from kgbuild.corpus.readers import read_passages


def measure(paths: Sequence[Path]) -> tuple[int, float, float]:
    """Give the words read, the CPU seconds with imports, and the process's peak megabytes."""
    start = time.process_time()
    words = sum(p.text.count(" ") + 1 for path in paths for p in read_passages(path))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return words, time.process_time() - start, peak / (1e6 if sys.platform == "darwin" else 1e3)


def report(label: str, paths: Sequence[Path]) -> None:
    """Measure in a fresh process, so that imports and memory count for each input."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        words, seconds, peak = pool.submit(measure, paths).result()
    size = sum(path.stat().st_size for path in paths) / 1e6
    print(f"{label:40}{size:8.1f} MB{words:12,} words{seconds:7.2f} s{peak:6.0f} MB peak")


def repeated(path: Path, text: str, megabytes: int) -> list[Path]:
    """Fill a file of about that size with copies of a text."""
    with path.open("w", encoding="utf-8") as file:
        for _ in range(-(-megabytes * 1_000_000 // len(text))):
            file.write(text)
    return [path]


def main(data: Path) -> None:
    """Read the textbooks, each sample, large hard-wrapped files and very long lines."""
    chapters = sorted((data / "textbooks").rglob("*.md"))
    report("textbooks", chapters)
    for sample in sorted((data / "documents").iterdir()):
        report(sample.name, [sample])
    paragraphs = [passage.text for passage in read_passages(chapters[0])]
    wrapped = "".join(f"{textwrap.fill(text, 72)}\n\n" for text in paragraphs)
    line = " ".join([*paragraphs, ""])
    with TemporaryDirectory() as folder:
        for size in (20, 200):
            report("hard-wrapped text", repeated(Path(folder, "a.txt"), wrapped, size))
        for size in (5, 50):
            report("one line of text", repeated(Path(folder, "a.txt"), line, size))
        report("one line of Markdown", repeated(Path(folder, "a.md"), f"*So* {line}", 5))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
