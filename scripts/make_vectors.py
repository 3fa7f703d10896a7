"""Distil all-MiniLM-L6-v2 into the static vectors of data/lexicon/.

    python -m scripts.make_vectors CORPORA

CORPORA holds ``wordnet/``, whose text chooses the words to add to the model's own vocabulary.
A word's vector is the model's embedding of the word alone. A ``##`` piece means little alone,
so its vector is fitted to reproduce the embeddings of the longer words that it is part of.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from kgbuild.lexicon import vectors, wordnet
from kgbuild.lexicon.tables import select
from kgbuild.recognition.encoder import EXACT, Encoder

ADDED_WORDS = 11_000
FITTING_WORDS = 24_000
SCIENCE = {"noun.process", "noun.substance", "noun.phenomenon", "noun.body", "verb.change"}
# Their pieces mislead: "co" would make CO2 a company.
FORMULAE = ["h2o", "co2", "o2", "o3", "h2", "n2", "ch4", "nh3", "so2", "no2", "nacl", "hcl", "naoh"]


def rank_longer_words(corpora: Path, known: set[str]) -> list[str]:
    """Order the words that the model splits: those common in WordNet's text and science first."""
    counts: Counter[str] = Counter()
    for name in ("noun", "verb", "adj"):
        for line in (corpora / "wordnet" / f"data.{name}").read_text(encoding="utf-8").split("\n"):
            counts.update(re.findall(r"\b[a-z]{3,24}\b", line.partition(" | ")[2]))
    for lemma, pos in select("SELECT lemma, pos FROM words"):
        if re.fullmatch("[a-z]{3,24}", lemma):
            categories = {sense.category for sense in wordnet.senses(lemma, pos)}
            counts[lemma] += wordnet.tag_count(lemma, pos) + 2 * len(categories & SCIENCE)
            counts[lemma] += 4 * ("noun.process" in categories)
    return sorted(counts.keys() - known, key=lambda word: (-counts[word], word))[:FITTING_WORDS]


def frequency_weights(words: list[str]) -> NDArray[np.float64]:
    """Smooth inverse frequency, by Zipf's law. Single characters count as frequent words."""
    single = np.array([len(word) == 1 for word in words])
    probabilities = 0.1 / np.where(single, 10, np.cumsum(~single))
    return np.asarray(1e-3 / (1e-3 + probabilities))


def fit_pieces(
    pieces: list[str], whole: dict[str, NDArray[np.float32]], longer: dict[str, NDArray[np.float32]]
) -> NDArray[np.float32]:
    columns = {piece: column for column, piece in enumerate(pieces)}
    vocabulary = whole.keys() | columns.keys()
    uses = sparse.lil_matrix((len(longer), len(pieces)))
    targets = []
    for row, (word, vector) in enumerate(longer.items()):
        first, *rest = vectors.split_word(word, vocabulary)
        targets.append(vector - vectors.FIRST_PIECE_WEIGHT * whole[first])
        for piece in rest:
            uses[row, columns[piece]] += 1
    ridge = Ridge(alpha=1.0, fit_intercept=False).fit(uses.tocsr(), np.array(targets))
    return np.asarray(ridge.coef_.T, dtype=np.float32)


def main(corpora: Path) -> None:
    encoder = Encoder(EXACT)
    ids = encoder.tokenizer.get_vocab()
    tokens = sorted(filter(re.compile("(##)?[a-z0-9]+").fullmatch, ids), key=ids.__getitem__)
    pieces = [token for token in tokens if token.startswith("##")]
    # The vocabulary is in order of frequency, after its single characters.
    words = [token for token in tokens if not token.startswith("##")]
    longer = [formula for formula in FORMULAE if formula not in ids]
    longer += rank_longer_words(corpora, {*words, *longer})

    embeddings = encoder.encode(words + longer)
    reduced = PCA(vectors.DIMENSIONS, svd_solver="covariance_eigh").fit_transform(embeddings)
    own, added = np.split(normalize(reduced), [len(words)])
    own *= frequency_weights(words)[:, None]
    fitted = fit_pieces(
        pieces, dict(zip(words, own, strict=True)), dict(zip(longer, added, strict=True))
    )

    matrix = np.vstack([own, added[:ADDED_WORDS], fitted])
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-9) / 127
    np.save(vectors.VECTORS, np.round(matrix / scales[:, None]).astype(np.int8))
    np.save(vectors.SCALES, scales.astype(np.float32))
    vectors.WORDS.write_text("\n".join([*words, *longer[:ADDED_WORDS], *pieces, ""]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
