"""The names that a description calls to mind, as learned from the project's descriptions.

A book seldom says that a fogged mirror is condensation, so a graph's sentences cannot.
"""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from kgbuild.lexicon import vectors
from kgbuild.recognition.direction import Change
from kgbuild.resources import DATA

ASSOCIATION = DATA / "recognition" / "association.npz"
_SHARPNESS = 0.1


@dataclass(frozen=True, slots=True, eq=False)
class Association:
    """A linear map from a description's `gist` to the embedding of its process's name."""

    matrix: NDArray[np.float32]
    names: NDArray[np.float32]
    """The embeddings of the names that it learned from."""
    counts: NDArray[np.float32]
    """How many descriptions each of those names had."""

    @classmethod
    def load(cls, path: Path = ASSOCIATION) -> Self:
        """Read a map, by default the one that ships."""
        with np.load(path, allow_pickle=False) as arrays:
            return cls(**{name: array.astype(np.float32) for name, array in arrays.items()})

    def save(self, path: Path = ASSOCIATION) -> None:
        """Write the map at half precision."""
        matrix, names = self.matrix.astype(np.float16), self.names.astype(np.float16)
        np.savez_compressed(path, matrix=matrix, names=names, counts=self.counts)

    def familiarity(self, names: NDArray[np.float32]) -> NDArray[np.float64]:
        """Say, from 0 to 1, how far the map has learned about each of some embedded names."""
        lessons = np.exp((names @ self.names.T - 1) / _SHARPNESS) @ self.counts
        return np.asarray(lessons / (lessons + 1), dtype=float)


def gist(
    embedding: NDArray[np.float32], terms: Collection[str], change: Change
) -> NDArray[np.float32]:
    """Join a description's embedding to the directions of its terms and of its change."""
    sums = (vectors.embed(sorted(set(terms))).sum(axis=0), change.shift)
    units = (vector / max(float(np.linalg.norm(vector)), 1e-9) for vector in sums)
    return np.concatenate([embedding, *units], dtype=np.float32)
