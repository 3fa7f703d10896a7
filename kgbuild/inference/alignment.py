"""The alignment classifier: should two candidates of one process have the same role?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from kgbuild.inference.pool import Pool
from kgbuild.inference.program import Indices, Links, Mask, Table
from kgbuild.inference.similarity import FEATURES
from kgbuild.roles.spans import Context

_TRAINING_PAIRS = 200_000


@dataclass(frozen=True, slots=True, eq=False)
class LabelledCandidates:
    """The candidates of one process, with the sentence and the true label of each."""

    contexts: Sequence[Context]
    sentences: Indices
    labels: Indices


@dataclass(frozen=True, slots=True)
class Aligner:
    """A logistic regression over the features of `kgbuild.inference.similarity`."""

    weights: dict[str, float]
    bias: float

    @classmethod
    def train(
        cls, processes: Sequence[LabelledCandidates], features: Sequence[str] = tuple(FEATURES)
    ) -> Self:
        """Learn from pairs in different sentences, which align if they have the same label."""
        from sklearn.linear_model import LogisticRegression

        values, aligned = labelled_pairs(processes, features)
        if aligned.all() or not aligned.any():
            return cls({}, 0.0)
        fitted = LogisticRegression(max_iter=300).fit(values.astype(float), aligned)
        weights = dict(zip(features, fitted.coef_[0].round(4).tolist(), strict=True))
        return cls(weights, round(float(fitted.intercept_[0]), 4))

    def links(self, pool: Pool, top: int | None) -> Links:
        """Link each candidate to its ``top`` best alignments in other sentences, or to all."""
        count = len(pool.contexts)
        comparisons = [(FEATURES[name](pool.contexts), w) for name, w in self.weights.items()]

        def probabilities(rows: Indices) -> Table:
            logits = np.full((len(rows), count), self.bias, np.float32)
            for compare, weight in comparisons:
                logits += weight * compare(rows)
            return np.asarray((1 + np.tanh(logits / 2)) / 2)

        blocks = []
        for rows, table in pool.across_sentences(probabilities):
            if top is not None and top < count:
                targets = np.argpartition(-table, top, axis=1)[:, :top]
            else:
                targets = np.broadcast_to(np.arange(count), table.shape)
            weights = np.take_along_axis(table, targets, axis=1).ravel().astype(float)
            links = Links(np.repeat(rows, targets.shape[1]), targets.ravel(), weights)
            blocks.append(links.where(weights > 0))
        return Links.join(blocks)


def labelled_pairs(
    processes: Sequence[LabelledCandidates], features: Sequence[str]
) -> tuple[Table, Mask]:
    """Give the features of pairs and whether each aligns. Large processes give a sample."""
    random = np.random.default_rng(0)
    pairs = sum(len(process.labels) ** 2 for process in processes)
    share = _TRAINING_PAIRS // max(len(processes), 1) if pairs > _TRAINING_PAIRS else pairs
    values, aligned = [np.zeros((0, len(features)), np.float32)], [np.zeros(0, bool)]
    for process in processes:
        labels, sentences = process.labels, process.sentences
        rows = random.permutation(len(labels))[: max(1, share // len(labels))]
        apart = sentences[rows, None] != sentences
        tables = [FEATURES[name](process.contexts)(rows)[apart] for name in features]
        values.append(np.column_stack(tables))
        aligned.append((labels[rows, None] == labels)[apart])
    return np.concatenate(values), np.concatenate(aligned)
