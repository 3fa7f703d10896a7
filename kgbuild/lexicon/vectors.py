"""Static word vectors distilled from all-MiniLM-L6-v2."""

import re
import unicodedata
from collections.abc import Container, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from kgbuild.lexicon.tables import LEXICON

DIMENSIONS = 128
VECTORS = LEXICON / "vectors.npy"
SCALES = LEXICON / "vector-scales.npy"
WORDS = LEXICON / "vector-words.txt"

FIRST_PIECE_WEIGHT = 0.4
"""How much a word counts when it only opens a longer one, as "photos" does "photosynthate"."""
_LONGEST_PIECE = 24


def embed(phrases: Sequence[str]) -> NDArray[np.float32]:
    """Give a unit row for each phrase, or zeros if it has no Latin letter or digit.

    Frequent words count for less. The leading dimensions say most, so rows may be cut short.

    >>> steam, vapor, rock = embed(["steam", "water vapor", "a rock"])
    >>> bool(steam @ vapor > steam @ rock)
    True
    """
    rows = np.zeros((len(phrases), DIMENSIONS), dtype=np.float32)
    for row, phrase in zip(rows, phrases, strict=True):
        plain = unicodedata.normalize("NFKD", phrase).lower()
        for word in re.findall(r"[a-z0-9]+", re.sub("[\u0300-\u036f]", "", plain)):
            row += _word_vector(word)
    rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
    return rows


def is_whole_word(word: str) -> bool:
    """Tell whether a lower-case word is common enough to have a vector of its own."""
    return word in _open()[0]


def split_word(word: str, vocabulary: Container[str]) -> list[str]:
    """Cut a word into the longest known pieces. All but the first start with ``##``."""
    pieces, start = [], 0
    while start < len(word):
        mark = "##" if start else ""
        ends = range(min(len(word), start + _LONGEST_PIECE), start, -1)
        end = next(end for end in ends if mark + word[start:end] in vocabulary)
        pieces.append(mark + word[start:end])
        start = end
    return pieces


@lru_cache(maxsize=1 << 15)
def _word_vector(word: str) -> NDArray[np.float32]:
    rows, vectors, scales = _open()
    if word not in rows and len(word) > 4 and word.removesuffix("s") in rows:
        word = word.removesuffix("s")
    pieces = [rows[piece] for piece in split_word(word, rows)]
    weights = scales[pieces]
    if len(pieces) == 1:
        return np.asarray(weights @ vectors[pieces])
    weights[0] *= FIRST_PIECE_WEIGHT
    vector = np.asarray(weights @ vectors[pieces])
    vector /= max(float(np.linalg.norm(vector)), 1e-12)
    return vector


@cache
def _open() -> tuple[dict[str, int], NDArray[np.int8], NDArray[np.float32]]:
    words = WORDS.read_text(encoding="ascii").split()
    vectors = np.asarray(np.load(VECTORS, mmap_mode="r"))
    return {word: row for row, word in enumerate(words)}, vectors, np.load(SCALES)
