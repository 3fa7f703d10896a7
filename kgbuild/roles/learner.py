"""Fitting the role network with scikit-learn."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from kgbuild.role import LABELS
from kgbuild.roles.network import Examples, Network

HIDDEN, NETWORKS, EPOCHS, BATCH, DROPOUT = 48, 2, 6, 512, 0.3
LEAST_STEPS = 150
LINEAR_SHARE = 0.3
_LARGE = 10_000
"""From this many examples on, a feature must be seen several times to be kept."""


def fit(examples: Examples, labels: Sequence[int]) -> Network:
    """Average the logits of a logistic regression and a few small networks."""
    counts = Counter(name for features in examples.features for name in set(features))
    least = 5 if len(labels) >= _LARGE else 1
    rows = {name: row for row, name in enumerate(sorted(n for n in counts if counts[n] >= least))}
    inputs, targets = _matrix(examples, rows), np.array(labels)
    networks = [_fit_hidden(inputs, targets, seed) for seed in range(NETWORKS)]
    weights, intercepts = _fit_linear(inputs, targets)
    share = (1 - LINEAR_SHARE) / NETWORKS
    first = np.hstack([*(n.coefs_[0] for n in networks), LINEAR_SHARE * weights], dtype=np.float32)
    intercepts = LINEAR_SHARE * intercepts + share * sum(n.intercepts_[1] for n in networks)
    return Network(
        rows,
        first[: len(rows)],
        first[len(rows) :],
        np.hstack([*(n.intercepts_[0] for n in networks), intercepts], dtype=np.float32),
        np.vstack([share * n.coefs_[1] for n in networks], dtype=np.float32),
    )


def _matrix(examples: Examples, rows: dict[str, int]) -> sparse.csr_matrix:
    active = [sorted({rows[f] for f in features if f in rows}) for features in examples.features]
    starts = np.cumsum([0, *map(len, active)])
    columns = np.fromiter((column for row in active for column in row), np.int32)
    named = sparse.csr_matrix((np.ones(len(columns)), columns, starts), (len(active), len(rows)))
    return sparse.hstack([named, examples.vectors], format="csr", dtype=np.float32)


def _fit_linear(
    inputs: sparse.csr_matrix, targets: NDArray[np.int_]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    # A blank example of each label keeps all five columns when a small file lacks a role.
    blanks = sparse.csr_matrix((len(LABELS), inputs.shape[1]), dtype=np.float32)
    model = LogisticRegression(C=0.1 if len(targets) >= _LARGE else 1.0, tol=1e-3, max_iter=500)
    model.fit(sparse.vstack([inputs, blanks]), [*targets, *range(len(LABELS))])
    return model.coef_.T, model.intercept_


def _fit_hidden(inputs: sparse.csr_matrix, targets: NDArray[np.int_], seed: int) -> MLPClassifier:
    """Train by epochs, since scikit-learn has no dropout: each sees other inputs blanked."""
    random = np.random.default_rng(seed)
    batch = min(BATCH, len(targets), max(32, len(targets) // 20))
    model = MLPClassifier(
        (HIDDEN,), alpha=0.05, batch_size=batch, learning_rate_init=0.002, random_state=seed
    )
    epochs = max(EPOCHS, LEAST_STEPS * batch // len(targets))
    for _ in range(epochs):
        order = random.permutation(len(targets))
        noisy = inputs[order]
        noisy.data *= (random.random(noisy.nnz, np.float32) >= DROPOUT) / np.float32(1 - DROPOUT)
        noisy.eliminate_zeros()
        model.partial_fit(noisy, targets[order], classes=range(len(LABELS)))
    return model
