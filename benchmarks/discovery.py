"""Discovery's speed and yield, and its precision on terms that training never saw.

python -m benchmarks.discovery SHARED_DATA_FOLDER
"""

import sys
import time
import zlib
from collections import Counter
from pathlib import Path

import numpy as np

from kgbuild.corpus.discovery.choice import THRESHOLD, candidates, discover
from kgbuild.corpus.discovery.features import term_features
from kgbuild.corpus.discovery.network import predict
from kgbuild.corpus.discovery.tally import by_term, tally
from kgbuild.corpus.names import group_names
from kgbuild.corpus.readers import read_passages
from scripts.textbooks import BOOKS
from scripts.train_discovery import read_examples, read_labels, train

FOLDS = 5


def fold(term: str) -> int:
    """Keep terms with the same last word together, so that a held-out word is new."""
    return zlib.crc32(term.rpartition(" ")[2].encode()) % FOLDS


def cross_validate(folder: Path, total: Counter[str]) -> Counter[str]:
    """Count the labels of the terms that the network accepts when their fold is held out."""
    labels = read_labels()
    rows, usage = read_examples(folder), by_term(total)
    labelled = [term for term in candidates(usage) if term in labels]
    counts = Counter("all processes" for term in labelled if labels[term] == "process")
    for held in range(FOLDS):
        weights = train([row for row in rows if fold(row.term) != held])
        terms = [term for term in labelled if fold(term) == held]
        chances = predict(weights, np.array([term_features(term, usage) for term in terms]))
        counts.update(labels[t] for t, p in zip(terms, chances, strict=True) if p >= THRESHOLD)
    return counts


def main(shared: Path) -> None:
    folder = shared / "textbooks"
    chapters = {path: list(read_passages(path)) for path in sorted(folder.glob("*/*.md"))}
    books: dict[str, Counter[str]] = {path.parent.name: Counter() for path in chapters}
    started = time.process_time()
    for path, passages in chapters.items():
        books[path.parent.name].update(tally(passages))
    tallied = time.process_time()
    names = discover(sum(books.values(), Counter()))
    print(
        f"CPU seconds: tally {tallied - started:.1f}, discover {time.process_time() - tallied:.1f}"
    )
    print(f"{len(names)} names, {len(group_names(names))} processes:", ", ".join(names))
    for book in sorted(books.keys() - BOOKS):
        found = discover(books[book])
        print(f"Unseen book {book}, {len(found)} names:", ", ".join(found))
    print("Held out:", dict(cross_validate(folder, sum((books[b] for b in BOOKS), Counter()))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
