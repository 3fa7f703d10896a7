"""The learner for a few marked spans: a linear SVM, which is steadier there than a network."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.svm import LinearSVC

from kgbuild.role import LABELS
from kgbuild.roles.extent import EXTENT_DIMENSIONS
from kgbuild.roles.network import Network

_LOGITS_PER_MARGIN = 2.7
"""What makes the softmax of the margins about calibrated."""
_COST = 8.0
"""Shared among the examples, so that a handful of them is still learned."""
_LEAST_COST = 0.008
_WORD_VECTOR_SCALE = 0.3
"""At full weight, a few examples teach their topics rather than their roles."""


def fit_small(
    inputs: sparse.csr_matrix, targets: NDArray[np.int_], columns: dict[str, int]
) -> Network:
    """Fit each label against the rest, as a network with no hidden unit."""
    # A blank example of each label, weighing next to nothing, keeps a role that the file lacks.
    blanks = sparse.csr_matrix((len(LABELS), inputs.shape[1]), dtype=np.float32)
    model = LinearSVC(
        C=max(_LEAST_COST, _COST / len(targets)), dual=True, max_iter=10_000, random_state=0
    )
    scales = np.ones(inputs.shape[1])
    scales[: max(0, len(scales) - len(columns) - EXTENT_DIMENSIONS)] = _WORD_VECTOR_SCALE
    model.fit(
        sparse.vstack([inputs.multiply(scales), blanks]),
        [*targets, *range(len(LABELS))],
        sample_weight=[1.0] * len(targets) + [1e-6] * len(LABELS),
    )
    weights = (_LOGITS_PER_MARGIN * (model.coef_ * scales).T).astype(np.float32)
    bias = (_LOGITS_PER_MARGIN * model.intercept_).astype(np.float32)
    hidden = np.zeros((len(weights) - len(columns), 0), np.float32)
    output = np.zeros((0, len(LABELS)), np.float32)
    return Network(columns, weights, hidden, hidden[0], output, bias)
