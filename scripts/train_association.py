"""Learn the map from descriptions to names, for scripts/train_recognition.py."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from kgbuild.recognition.association import Association, gist
from kgbuild.recognition.direction import Change
from kgbuild.recognition.embeddings import embed_sentences
from kgbuild.recognition.encoder import WIDTH, Encoder
from kgbuild.recognition.questions import Item
from kgbuild.recognition.terms import terms

PENALTY, STEPS, SCALE = 0.05, 20, 15
FOLDS = 10
STRANGE = 0.15
"""The share of the processes that each held-out map never meets."""


def fit_association(items: Sequence[Item], encoder: Encoder) -> Association:
    """Learn what to add to a description's embedding, for its answer to be the nearest name."""
    labels, answers, counts = np.unique(
        [str(item.answer) for item in items], return_inverse=True, return_counts=True
    )
    names = embed_sentences(encoder, labels.tolist())
    texts = [item.question for item in items]
    embeddings = embed_sentences(encoder, texts)
    pairs = zip(embeddings, texts, strict=True)
    gists = np.array([gist(row, terms(text), Change(text)) for row, text in pairs])
    start, right = SCALE * embeddings @ names.T, np.eye(len(names), dtype=np.float32)[answers]

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        matrix = flat.reshape(-1, WIDTH).astype(np.float32)
        logs = log_softmax(start + gists @ matrix @ names.T, axis=1)
        slope = gists.T @ ((np.exp(logs) - right) @ names)
        return PENALTY * flat @ flat / 2 - (logs * right).sum(), slope.ravel() + PENALTY * flat

    zeros = np.zeros(gists.shape[1] * WIDTH)
    best = minimize(loss, zeros, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x
    matrix = (best / SCALE).reshape(-1, WIDTH).astype(np.float32)
    return Association(matrix, names, counts.astype(np.float32))


def held_out_associations(items: Sequence[Item], encoder: Encoder) -> list[Association]:
    """Give each description a map that never saw it, nor some processes drawn at random.

    Weights learned with these trust the map only as far as it holds on new text and new books.
    A wrong option is as likely to be strange as the answer is, so strangeness gives nothing away.
    """
    random = np.random.default_rng(0)
    answers = np.unique([str(item.answer) for item in items], return_inverse=True)[1]
    folds = random.integers(FOLDS, size=len(items))
    maps = []
    for fold in range(FOLDS):
        met = random.random(answers.max() + 1) > STRANGE
        kept = np.flatnonzero((folds != fold) & met[answers])
        maps.append(fit_association([items[n] for n in kept], encoder))
    return [maps[fold] for fold in folds]
