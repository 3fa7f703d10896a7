"""What a process's name alone says for it."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from kgbuild.corpus.names import normal_words
from kgbuild.lexicon import vectors, wordnet
from kgbuild.recognition.association import gist
from kgbuild.recognition.embeddings import embed_sentences
from kgbuild.recognition.encoder import Encoder
from kgbuild.recognition.question import Question
from kgbuild.recognition.terms import term, terms
from kgbuild.recognition.weights import Signals
from kgbuild.recognition.widening import relatives


class NameIndex:
    """Compares descriptions with some names."""

    def __init__(self, labels: Sequence[str], encoder: Encoder) -> None:
        self._embeddings = embed_sentences(encoder, labels)
        self._vectors = vectors.embed(labels)
        self._terms = [set(terms(label)) for label in labels]
        self._relatives = [_relatives(label) for label in labels]
        self._processes = np.array([_names_process(label) for label in labels], dtype=float)
        self._familiarity = cache(lambda association: association.familiarity(self._embeddings))

    def compare(self, question: Question) -> Signals:
        """Give the signals that need only the names."""
        asked = question.terms.keys()
        said = np.array([bool(own) and own <= question.main_terms for own in self._terms])
        related = [max((own[t] for t in own.keys() & asked), default=0) for own in self._relatives]
        neighbours = vectors.embed(list(asked)) @ self._vectors.T
        familiar = self._familiarity(question.association)
        expected = gist(question.embedding, asked, question.change) @ question.association.matrix
        return {
            "associated name": familiar * (self._embeddings @ expected),
            "familiar name": familiar,
            "name meaning": (self._embeddings @ question.embedding).astype(float),
            "name neighbour": neighbours.max(axis=0, initial=0).astype(float),
            "name relative": np.array(related, dtype=float),
            "name in full": np.array([bool(own) and own <= asked for own in self._terms], float),
            # "Water evaporates" gives its answer away; "in the water cycle" rules one out.
            "name as verb": said * self._processes,
            "names a process": self._processes,
        }


@lru_cache(maxsize=4096)
def _relatives(label: str) -> dict[str, float]:
    """Give the terms for what a process is, or is a kind of: "sprout" for germination."""
    lemmas = {label.lower(), *([] if " " in label else terms(label))}
    found = (relative for lemma in lemmas for pos in "nv" for relative in relatives(lemma, pos))
    weights = {term(name): weight for name, _, weight in sorted(found, key=lambda r: r[2])}
    return {word: weights[word] for word in weights.keys() - terms(label)}


def _names_process(label: str) -> bool:
    """Tell "erosion" and "osmosis" from the "plant" and "help" that users' lists also hold."""
    head = (normal_words(label) or [""])[-1]
    return (wordnet.base_form(head, "v") != head and term(head) != head) or any(
        sense.category in ("noun.process", "noun.phenomenon") for sense in wordnet.senses(head, "n")
    )
