"""Word vectors for a phrase, which let the classifier judge words that it has never seen."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from kgbuild.lexicon.vectors import DIMENSIONS, embed
from kgbuild.roles.candidates import Phrase
from kgbuild.roles.features import Features
from kgbuild.roles.network import Floats

_AROUND = 64
"""The dimensions kept for the words around a phrase."""


def meanings(features: Features, process: str, phrases: Sequence[Phrase]) -> Floats:
    """Give a row a phrase: itself, its governor, its path, and their likeness to the process."""
    texts = [text for phrase in phrases for text in _texts(features, phrase)]
    vectors = np.array([_vector(text) for text in texts], np.float32).reshape(-1, 4, DIMENSIONS)
    head, whole, governor, path = vectors.transpose(1, 0, 2)
    likeness = vectors @ _vector(process)
    # Scaled up, or regularisation would hold them far tighter than the named features.
    return np.hstack(
        [2 * (head + whole), 3 * governor[:, :_AROUND], 3 * path[:, :_AROUND], 6 * likeness]
    )


def _texts(features: Features, phrase: Phrase) -> tuple[str, str, str, str]:
    tree = features.tree
    up, top, down = features.route(phrase.head)
    between = [w for w in [*up, top, *down] if w not in (phrase.head, features.anchor.head)]
    return (
        tree.lemmas[phrase.head],
        " ".join(tree.lemmas[word] for word in phrase.words),
        tree.lemmas[tree.governors[tree.stand_in(phrase.head)]],
        " ".join(tree.lemmas[word] for word in between),
    )


@lru_cache(maxsize=20_000)
def _vector(text: str) -> Floats:
    return embed([text])[0]  # type: ignore[no-any-return]
