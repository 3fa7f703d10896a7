"""Telling a name's senses apart by the topics of the sentences that use it."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from kgbuild.corpus.process import Mention
from kgbuild.lexicon.vectors import embed

_SAME_TOPIC = 0.55
"""The cosine from which two mentions count towards one sense."""
_OTHER_SENSE, _OTHER_SENSE_AMONG_FEW, _FEW = 0.5, 0.3, 12
"""A mention further from the main sense is dropped. A few sentences give a noisier centre."""


def main_sense(mentions: Sequence[Mention]) -> list[Mention]:
    """Keep the mentions in a name's main sense, their promise scaled by how typical they are.

    The main sense is the densest topic, counting each mention by its promise and by how close
    its topic is to what the name usually means.
    """
    if len(mentions) < 2:
        return list(mentions)
    name, topics = embed([mentions[0].process])[0], embed([m.topic for m in mentions])
    # A section, and mostly a whole document, keeps to one sense.
    sections = _shared(topics, [(m.document, m.locator) for m in mentions])
    topics = _unit(topics + 2 * sections + 2 * _shared(topics, [m.document for m in mentions]))
    weights = np.array([m.promise + 0.01 for m in mentions]) * np.exp(7 * topics @ name)
    closeness = topics @ _densest(topics, weights)
    other = closeness < (_OTHER_SENSE if len(mentions) > _FEW else _OTHER_SENSE_AMONG_FEW)
    if other.sum() >= _FEW / 2:  # enough for a second sense, which takes the border cases too
        other |= topics @ _densest(topics[other], np.ones(other.sum())) > closeness
    kept = [
        replace(mention, promise=round(mention.promise * close, 3))
        for mention, close, is_other in zip(mentions, closeness.tolist(), other, strict=True)
        if not is_other
    ]
    return kept or list(mentions)


def _densest(topics: NDArray[np.float32], weights: NDArray[np.float64]) -> NDArray[np.float32]:
    pull = np.maximum(topics @ topics.T - _SAME_TOPIC, 0) * weights
    return _unit(pull[pull.sum(axis=1).argmax()] @ topics)


def _shared(topics: NDArray[np.float32], keys: Sequence[Hashable]) -> NDArray[np.float32]:
    """Give each row the mean of the rows with its key."""
    members = defaultdict(list)
    for row, key in enumerate(keys):
        members[key].append(row)
    means = np.empty_like(topics)
    for rows in members.values():
        means[rows] = topics[rows].mean(axis=0)
    return means


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))
