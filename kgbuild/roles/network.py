"""The model behind role scores, as plain arrays: it loads without pickle or scikit-learn."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from kgbuild.role import LABELS

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Examples:
    """Candidates as the network sees them: named features, and a row of word vectors each."""

    features: Sequence[Sequence[str]]
    vectors: Floats


@dataclass(frozen=True)
class Network:
    """A logistic regression and a hidden layer, whose scores add before the softmax."""

    rows: dict[str, int]
    embeddings: Floats
    """A row for each feature: its weight on each hidden unit, then on each label."""
    projection: Floats
    """The same for each dimension of the word vectors."""
    bias: Floats
    output: Floats

    def logits(self, examples: Examples) -> Floats:
        """Score each example for each of ``LABELS``, with no regard to the other examples."""
        summed = examples.vectors @ self.projection + self.bias
        for total, features in zip(summed, examples.features, strict=True):
            known = set(map(self.rows.get, features)) - {None}
            total += self.embeddings.take(sorted(known), axis=0).sum(axis=0)  # type: ignore[type-var,arg-type]
        hidden, linear = summed[:, : -len(LABELS)], summed[:, -len(LABELS) :]
        return np.asarray(np.maximum(hidden, 0) @ self.output + linear)

    def probabilities(self, examples: Examples) -> Floats:
        """Give a row of probabilities for each example."""
        logits = self.logits(examples)
        weights = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def save(self, path: Path) -> None:
        """Write the weights, the embeddings at one byte each."""
        scale = np.abs(self.embeddings).max(axis=0, initial=1e-9) / 127
        np.savez_compressed(
            path,
            names=np.frombuffer("\0".join(self.rows).encode("utf-8", "replace"), np.uint8),
            embeddings=np.rint(self.embeddings / scale).astype(np.int8),
            scale=scale,
            projection=self.projection,
            bias=self.bias,
            output=self.output,
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what ``save`` wrote."""
        with np.load(path) as arrays:
            names = arrays["names"].tobytes().decode().split("\0")
            return cls(
                {name: row for row, name in enumerate(names)},
                arrays["embeddings"] * arrays["scale"],
                arrays["projection"],
                arrays["bias"],
                arrays["output"],
            )
