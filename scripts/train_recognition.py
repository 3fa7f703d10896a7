"""Learn weights.json and association.npz in data/recognition/ from its descriptions.

    python -m scripts.train_recognition SHARED_DATA_FOLDER [--work DIR]

It trains on a large graph, from the CC BY textbooks and the starter corpus, and on the small
starter graph, so that the weights suit both sizes.
"""

import argparse
import tempfile
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from kgbuild.building.build import build
from kgbuild.graph.store import StoreReader
from kgbuild.recognition.association import Association
from kgbuild.recognition.catalogue import Catalogue
from kgbuild.recognition.encoder import Encoder
from kgbuild.recognition.questions import Item, read_questions
from kgbuild.recognition.recognizer import SHORTLIST
from kgbuild.recognition.signals import Gauge
from kgbuild.recognition.weights import BRIEF, Signals, Weights, weigh
from kgbuild.resources import DATA
from scripts.textbooks import BOOKS
from scripts.train_association import fit_association, held_out_associations

FOLDER = DATA / "recognition"
DESCRIPTIONS = FOLDER / "descriptions.jsonl"
PENALTY = 0.01
DOUBTED = 0.02
"""The share of right answers for which we accept saying that nothing fits."""


@dataclass(frozen=True)
class Choice:
    """Some processes' signals, and which of them is right."""

    signals: Signals
    answer: int


class Lessons:
    """The descriptions whose answers a graph has, measured against it."""

    def __init__(self, store: Path, items: Sequence[Item], maps: Sequence[Association]) -> None:
        self._generation = StoreReader(store).current()
        self._catalogue = Catalogue(self._generation.store)
        self._gauge = Gauge(self._generation.store, self._catalogue, Encoder())
        self._cases = [
            (replace(self._gauge.read(item.question), association=own), item.options, answer)
            for item, own in zip(items, maps, strict=True)
            if (answer := self._catalogue.find(item.answer or ""))
        ]

    def whole_graph(self) -> Iterator[Choice]:
        entries = self._catalogue.entries
        for question, _, answer in self._cases:
            yield Choice(self._gauge.quick(question, entries), entries.index(answer))

    def shortlists(self, quick: dict[str, float]) -> Iterator[Choice]:
        for question, _, answer in self._cases:
            entries = self._gauge.shortlist(question, quick, SHORTLIST)
            if answer in entries:
                yield Choice(self._gauge.close(question, entries), entries.index(answer))

    def options(self) -> Iterator[Choice]:
        for question, options, answer in self._cases:
            entries = list(map(self._catalogue.option, options))
            yield Choice(self._gauge.close(question, entries), entries.index(answer))


def fit_choices(choices: Sequence[Choice], without: Collection[str] = ()) -> dict[str, float]:
    """Fit a conditional logit: the right process should take the softmax of its choice."""
    names = [name for name in choices[0].signals if name.removesuffix(BRIEF) not in without]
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


def least_similarity(choices: Sequence[Choice], close: dict[str, float]) -> float:
    """Find how near a sentence nearly every rightly recognised description has."""
    right = [c for c in choices if weigh(c.signals, close).argmax() == c.answer]
    nearest = [choice.signals["best sentence"][choice.answer] for choice in right]
    return round(float(np.quantile(nearest, DOUBTED)), 3)


def learn(graphs: Sequence[Lessons], without: Collection[str] = ()) -> Weights:
    """Learn all the weights, leaving out the signals named."""
    quick = fit_choices([choice for graph in graphs for choice in graph.whole_graph()], without)
    shortlists = [choice for graph in graphs for choice in graph.shortlists(quick)]
    options = [choice for graph in graphs for choice in graph.options()]
    close = fit_choices(shortlists, without)
    return Weights(quick, close, fit_choices(options, without), least_similarity(shortlists, close))


def training_graphs(shared: Path, work: Path) -> list[Lessons]:
    """Build the two graphs in a folder, unless they are there already."""
    items = read_questions(DESCRIPTIONS)
    large, small = work / "train", work / "starter"
    if not large.exists():
        books = [shared / "textbooks" / book for book in BOOKS]
        build(
            [*books, *sorted((DATA / "starter").glob("*.md"))],
            processes=sorted({name for item in items for name in item.options}),
            process_list=FOLDER / "vague-names.txt",
            store=large,
            jobs=1,
        )
    if not small.exists():
        build(store=small, jobs=1)
    maps = held_out_associations(items, Encoder())
    return [Lessons(large, items, maps), Lessons(small, items, maps)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--work", type=Path, help="keep the graphs here, to use them again")
    arguments = parser.parse_args()
    fit_association(read_questions(DESCRIPTIONS), Encoder()).save()
    with tempfile.TemporaryDirectory() as scratch:
        learn(training_graphs(arguments.shared, arguments.work or Path(scratch))).save()


if __name__ == "__main__":
    main()
