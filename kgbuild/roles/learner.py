"""Fitting the role network with scikit-learn."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from kgbuild.role import LABELS
from kgbuild.roles.network import Examples, Network, active
from kgbuild.roles.small_learner import fit_small

NETWORKS, HIDDEN, HIDDEN_INPUTS = 2, 64, 1500
EPOCHS, LEAST_STEPS, DROPOUT = 10, 300, 0.35
LINEAR_SHARE = 0.5
_LARGE = 10_000
"""From this many examples on, rare features are dropped and the regression is held tighter."""
_CHUNK = 8192


def fit(examples: Examples, labels: Sequence[int], *, marked: bool = False) -> Network:
    """Average the logits of a logistic regression and of a few small networks."""
    counts = Counter(name for features in examples.features for name in set(features))
    least = 5 if len(labels) >= _LARGE else 1
    names = sorted((n for n in counts if counts[n] >= least), key=lambda n: (-counts[n], n))
    columns = {name: column for column, name in enumerate(names)}
    cells = active(examples.features, columns)
    named = sparse.csr_matrix((np.ones(len(cells[0])), cells), (len(labels), len(columns)))
    inputs = sparse.hstack([examples.vectors, named], format="csr", dtype=np.float32)
    targets = np.array(labels)
    if marked and len(labels) < _LARGE:
        return fit_small(inputs, targets, columns)
    linear = _fit_linear(inputs, targets)
    common = inputs[:, :HIDDEN_INPUTS]
    networks = [_fit_hidden(common, targets, seed) for seed in range(NETWORKS)]
    share = (1 - LINEAR_SHARE) / NETWORKS
    bias = LINEAR_SHARE * linear.intercept_ + share * sum(n.intercepts_[1] for n in networks)
    return Network(
        columns,
        np.ascontiguousarray(LINEAR_SHARE * linear.coef_.T, dtype=np.float32),
        np.hstack([n.coefs_[0] for n in networks], dtype=np.float32),
        np.hstack([n.intercepts_[0] for n in networks], dtype=np.float32),
        np.vstack([share * n.coefs_[1] for n in networks], dtype=np.float32),
        bias.astype(np.float32),
    )


def _fit_linear(inputs: sparse.csr_matrix, targets: NDArray[np.int_]) -> LogisticRegression:
    # A blank example of each label keeps all five columns when a small file lacks a role.
    blanks = sparse.csr_matrix((len(LABELS), inputs.shape[1]), dtype=np.float32)
    model = LogisticRegression(C=0.05 if len(targets) >= _LARGE else 1.0, tol=5e-4, max_iter=500)
    return model.fit(sparse.vstack([inputs, blanks]), [*targets, *range(len(LABELS))])


def _fit_hidden(inputs: sparse.csr_matrix, targets: NDArray[np.int_], seed: int) -> MLPClassifier:
    """Train a chunk at a time with some inputs blanked, since scikit-learn has no dropout."""
    random = np.random.default_rng(seed)
    batch = min(256, len(targets), max(32, len(targets) // 20))
    model = MLPClassifier((HIDDEN,), alpha=0.1, batch_size=batch, random_state=seed)
    for _ in range(max(EPOCHS, LEAST_STEPS * batch // len(targets))):
        order = random.permutation(len(targets))
        for chunk in np.array_split(order, 1 + len(targets) // _CHUNK):
            noisy = inputs[chunk]
            noisy.data *= (random.random(noisy.nnz) >= DROPOUT) / (1 - DROPOUT)
            model.partial_fit(noisy.toarray(), targets[chunk], classes=range(len(LABELS)))
    return model
