"""Train the network that judges whether a term names a process.

python -m scripts.train_discovery TEXTBOOKS_FOLDER
"""

import random
import sys
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from kgbuild.corpus.discovery.choice import candidates
from kgbuild.corpus.discovery.features import term_features
from kgbuild.corpus.discovery.network import WEIGHTS
from kgbuild.corpus.discovery.tally import Usage, by_term, tally
from kgbuild.corpus.discovery.terms import read_table
from kgbuild.corpus.readers import read_passages
from kgbuild.lexicon import wordnet
from scripts.textbooks import BOOKS

NETWORKS = 5
SHARES = {"process": 1, "unsure": 0.5, "other": 0}
STUDY_AIDS = ("glossary", "summary")


@dataclass(frozen=True, slots=True)
class Example:
    """A labelled term as one body of text uses it."""

    term: str
    features: NDArray[np.float32]
    is_process: bool


def corpora(folder: Path) -> Iterator[Counter[str]]:
    """Tally chapters, books and the whole shelf, with and without glossaries and summaries."""
    for skipped in ((), STUDY_AIDS):
        shelf: Counter[str] = Counter()
        for name in BOOKS:
            book: Counter[str] = Counter()
            for path in sorted((folder / name).glob("*.md")):
                passages = read_passages(path)
                chapter = tally(p for p in passages if not p.locator.lower().endswith(skipped))
                book.update(chapter)
                yield chapter
            shelf.update(book)
            yield book
        yield shelf


def examples(usage: Usage, labels: dict[str, str], chance: random.Random) -> Iterator[Example]:
    """Yield the labelled terms, and some again under a coined name so that cues count alone."""
    for term in candidates(usage):
        if term not in labels:
            continue
        # A borderline term counts for both sides, which keeps it below the threshold.
        is_process = chance.random() < SHARES[labels[term]]
        yield Example(term, term_features(term, usage), is_process)
        head = term.rpartition(" ")[2]
        if wordnet.tag_count(head, "n") < 3 and chance.random() < 0.3:
            coined = "zq" + head
            name = term.removesuffix(head) + coined
            renamed = {coined: usage.get(head, Counter()), name: usage[term]}
            yield Example(term, term_features(name, renamed), is_process)


def read_labels() -> dict[str, str]:
    """Give each labelled term its label."""
    return {row[0]: row[1] for row in read_table("labels")}


def read_examples(folder: Path) -> list[Example]:
    """Pair the labels with the books' use of each term."""
    labels = read_labels()
    chance = random.Random(0)
    return [e for counts in corpora(folder) for e in examples(by_term(counts), labels, chance)]


def train(rows: Sequence[Example]) -> dict[str, NDArray[np.float32]]:
    """Fit several small networks and join them into one that averages their log-odds."""
    repeats = Counter(row.term for row in rows)
    features = np.array([row.features for row in rows])
    answers = [row.is_process for row in rows]
    # A term that is in every chapter must not drown out one that is in a single chapter.
    weights = np.array([repeats[row.term] ** -0.7 for row in rows])
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        networks = [
            MLPClassifier(
                (24,), alpha=0.06, max_iter=14, learning_rate_init=0.002, random_state=seed
            ).fit(features, answers, sample_weight=weights)
            for seed in range(NETWORKS)
        ]
    joined = {
        "hidden": np.hstack([network.coefs_[0] for network in networks]),
        "hidden_bias": np.hstack([network.intercepts_[0] for network in networks]),
        "output": np.hstack([network.coefs_[1][:, 0] for network in networks]) / NETWORKS,
        "output_bias": np.mean([network.intercepts_[1] for network in networks]),
    }
    return {name: np.round(array, 4).astype(np.float32) for name, array in joined.items()}


if __name__ == "__main__":
    np.savez_compressed(WEIGHTS, allow_pickle=False, **train(read_examples(Path(sys.argv[1]))))
