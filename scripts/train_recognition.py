"""Learn data/recognition/weights.json from the project's model-written descriptions.

    python -m scripts.train_recognition SHARED_DATA_FOLDER [--work DIR]

It trains on a large graph, from the CC BY textbooks and the starter corpus, and on the small
starter graph, so that the weights suit both sizes.
"""

import argparse
import tempfile
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from kgbuild.building.build import build
from kgbuild.graph.store import StoreReader
from kgbuild.recognition.catalogue import Catalogue, Entry
from kgbuild.recognition.encoder import Encoder
from kgbuild.recognition.questions import Item, read_questions
from kgbuild.recognition.recognizer import SHORTLIST
from kgbuild.recognition.signals import Gauge
from kgbuild.recognition.weights import Signals, Weights, weigh
from kgbuild.resources import DATA

FOLDER = DATA / "recognition"
CC_BY_BOOKS = ("astronomy", "biology", "chemistry", "college-physics", "concepts-of-biology")
PENALTY = 3e-3
FIT_SIGNALS = ("best sentence", "best ten sentences", "shared words", "name meaning", "sentences")
DOUBTED = 0.02
"""The share of right answers for which we accept saying that nothing fits."""


@dataclass(frozen=True)
class Choice:
    """Some processes' signals, and which of them is right, if any is."""

    signals: Signals
    answer: int | None


class Lessons:
    """Descriptions measured against one graph."""

    def __init__(self, store: Path, items: Sequence[Item]) -> None:
        self._generation = StoreReader(store).current()
        self._catalogue = Catalogue(self._generation.store)
        self._gauge = Gauge(self._generation.store, self._catalogue, Encoder())
        self._cases = [(item, self._gauge.read(item.question)) for item in items]

    def whole_graph(self) -> Iterator[Choice]:
        entries = self._catalogue.entries
        for item, question in self._cases:
            yield Choice(self._gauge.quick(question, entries), self._place(item, entries))

    def shortlists(self, quick: dict[str, float]) -> Iterator[Choice]:
        for item, question in self._cases:
            entries = self._gauge.shortlist(question, quick, SHORTLIST)
            if (place := self._place(item, entries)) is not None or not self._answer(item):
                yield Choice(self._gauge.close(question, entries), place)

    def options(self) -> Iterator[Choice]:
        for item, question in self._cases:
            entries = [self._catalogue.find(name) or Entry(name) for name in item.options]
            if self._answer(item):
                yield Choice(self._gauge.close(question, entries), self._place(item, entries))

    def _answer(self, item: Item) -> Entry | None:
        return self._catalogue.find(item.answer) if item.answer else None

    def _place(self, item: Item, entries: Sequence[Entry]) -> int | None:
        answer = self._answer(item)
        return entries.index(answer) if answer and answer in entries else None


def fit_choices(choices: Sequence[Choice], without: Collection[str] = ()) -> dict[str, float]:
    """Fit a conditional logit: the right process should take the softmax of its choice."""
    choices = [choice for choice in choices if choice.answer is not None]
    names = [name for name in choices[0].signals if name not in without]
    blocks = [np.column_stack([choice.signals[name] for name in names]) for choice in choices]
    rows = np.vstack([block - block.mean(axis=0) for block in blocks])
    scales = rows.std(axis=0) + 1e-9
    rows /= scales
    sizes = np.array([len(block) for block in blocks])
    starts = np.cumsum(sizes) - sizes
    right = starts + np.array([choice.answer for choice in choices])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = rows @ weights
        logs = scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes)
        slope = (np.exp(logs) @ rows - rows[right].sum(axis=0)) / len(right)
        return PENALTY * weights @ weights / 2 - logs[right].mean(), slope + PENALTY * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / scales
    return dict(zip(names, best.round(4).tolist(), strict=True))


def fit_doubt(choices: Sequence[Choice], close: dict[str, float]) -> tuple[dict[str, float], float]:
    """Tell right first answers from the first answers where the graph has no right one."""
    rows, fitting = [], []
    for choice in choices:
        first = int(weigh(choice.signals, close).argmax())
        if choice.answer in (None, first):
            rows.append([choice.signals[name][first] for name in FIT_SIGNALS])
            fitting.append(choice.answer is not None)
    weights = LogisticRegression(C=10).fit(rows, fitting).coef_[0].round(4)
    least = np.quantile((rows @ weights)[fitting], DOUBTED)
    return dict(zip(FIT_SIGNALS, weights.tolist(), strict=True)), round(float(least), 4)


def learn(graphs: Sequence[Lessons], without: Collection[str] = ()) -> Weights:
    """Learn all the weights, leaving out the signals named."""
    quick = fit_choices([choice for graph in graphs for choice in graph.whole_graph()], without)
    shortlists = [choice for graph in graphs for choice in graph.shortlists(quick)]
    options = [choice for graph in graphs for choice in graph.options()]
    close = fit_choices(shortlists + options, without)
    return Weights(quick, close, *fit_doubt(shortlists, close))


def training_graphs(shared: Path, work: Path) -> list[Lessons]:
    """Build the two graphs in a folder, unless they are there already."""
    items = read_questions(FOLDER / "descriptions.jsonl")
    large, small = work / "train", work / "starter"
    if not large.exists():
        books = [shared / "textbooks" / book for book in CC_BY_BOOKS]
        build(
            [*books, *sorted((DATA / "starter").glob("*.md"))],
            processes=sorted({name for item in items for name in item.options}),
            process_list=FOLDER / "vague-names.txt",
            store=large,
            jobs=1,
        )
    if not small.exists():
        build(store=small, jobs=1)
    return [Lessons(large, items), Lessons(small, items)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--work", type=Path, help="keep the graphs here, to use them again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        learn(training_graphs(arguments.shared, arguments.work or Path(scratch))).save()


if __name__ == "__main__":
    main()
