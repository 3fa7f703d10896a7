"""The model behind role scores, as plain arrays: it loads without pickle or scikit-learn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
_ARRAYS = ("linear", "hidden", "hidden_bias", "output", "bias")


@dataclass(frozen=True, slots=True)
class Examples:
    """Candidates as the network sees them: named features, and a row of word vectors each."""

    features: Sequence[Sequence[str]]
    vectors: Floats

    def vectors_of_width(self, width: int) -> Floats:
        """Cut or pad the vectors: only spans that the caller marked have the last dimensions."""
        missing = width - self.vectors.shape[1]
        return (
            np.pad(self.vectors, ((0, 0), (0, missing))) if missing > 0 else self.vectors[:, :width]
        )


@dataclass(frozen=True)
class Network:
    """A logistic regression and a hidden layer, whose scores add before the softmax.

    The inputs are the word vectors, then the named features from the commonest down. The
    regression has a row of weights for each; the hidden layer only for the first so many.
    """

    columns: dict[str, int]
    linear: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    bias: Floats

    def probabilities(self, examples: Examples) -> Floats:
        """Give a row of probabilities, in the order of ``LABELS``, for each example."""
        count, width = len(examples.features), len(self.linear) - len(self.columns)
        rows, columns = active(examples.features, self.columns)
        columns += width
        common = columns < len(self.hidden)
        inputs = np.zeros((count, len(self.hidden)), np.float32)
        inputs[:, :width] = examples.vectors_of_width(width)
        inputs[rows[common], columns[common]] = 1
        logits = np.maximum(inputs @ self.hidden + self.hidden_bias, 0) @ self.output + self.bias
        logits += inputs @ self.linear[: len(self.hidden)]
        np.add.at(logits, rows[~common], self.linear[columns[~common]])
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def save(self, path: Path) -> None:
        """Write the weights at half precision."""
        names = np.frombuffer("\0".join(self.columns).encode("utf-8", "replace"), np.uint8)
        arrays = {name: getattr(self, name).astype(np.float16) for name in _ARRAYS}
        np.savez_compressed(path, names=names, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what ``save`` wrote."""
        with np.load(path) as arrays:
            names = arrays["names"].tobytes().decode().split("\0")
            weights = (arrays[name].astype(np.float32) for name in _ARRAYS)
            return cls({name: column for column, name in enumerate(names)}, *weights)


def active(
    features: Sequence[Sequence[str]], columns: dict[str, int]
) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    """Give the row and the column of every known feature."""
    found = [column for names in features for column in map(columns.get, names, repeat(-1))]
    rows = np.repeat(np.arange(len(features)), [len(names) for names in features])
    known = np.array(found, dtype=np.int_)
    cells = np.unique((rows * len(columns) + known)[known >= 0])
    return np.divmod(cells, len(columns))
