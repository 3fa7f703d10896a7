"""The small network that gives a term its chance of naming a process."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from kgbuild.corpus.discovery.features import term_features
from kgbuild.corpus.discovery.tally import Usage
from kgbuild.resources import DATA

WEIGHTS = DATA / "discovery" / "weights.npz"


def score_terms(terms: Sequence[str], usage: Usage) -> dict[str, float]:
    """Give each term its chance of naming a process."""
    if not terms:
        return {}
    with np.load(WEIGHTS) as weights:
        chances = predict(weights, np.array([term_features(term, usage) for term in terms]))
    return dict(zip(terms, chances.tolist(), strict=True))


def predict(
    weights: Mapping[str, NDArray[np.float32]], features: NDArray[np.float32]
) -> NDArray[np.float64]:
    """Run a network with one hidden layer."""
    hidden = np.maximum(features.astype(float) @ weights["hidden"] + weights["hidden_bias"], 0)
    odds = np.clip(hidden @ weights["output"] + weights["output_bias"], -30, 30)
    return np.asarray(1 / (1 + np.exp(-odds)))
