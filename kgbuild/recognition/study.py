"""A close look at one process's sentences, made when it is first a candidate."""

import re
from collections import Counter, defaultdict

import numpy as np
from numpy.typing import NDArray

from kgbuild.recognition.catalogue import Entry
from kgbuild.recognition.direction import Flow
from kgbuild.recognition.embeddings import embed_sentences
from kgbuild.recognition.encoder import Encoder
from kgbuild.recognition.question import Question
from kgbuild.recognition.terms import terms

_TEMPERATURE, _TYPICALITY = 0.05, 6
_NO_DEFINITION = 0.03
_DEFINITION = (
    r"(?i)^(?:the |an? )?{0} ?(?::|(?:is|refers|occurs|happens|means|involves)\b)"
    r"|(?:called|known as|termed|process of) (?:the |an? )?{0}"
)
_AS_TERM = r"(?i)\b(?:of|by|during|through|called|as|undergo\w*) {0}\b"


class Study:
    """Compares descriptions with the sentences about a process, and with its name."""

    def __init__(self, entry: Entry, encoder: Encoder, uses: Counter[str]) -> None:
        self._sentences = entry.sentences
        texts = [*entry.sentences, entry.label]
        self._embeddings = embed_sentences(encoder, texts)
        # A sentence far from the name only mentions the process, or uses the word in another sense.
        typicality = np.exp(_TYPICALITY * (self._embeddings @ self._embeddings[-1]).astype(float))
        self._typicality = typicality / typicality.sum()
        pattern = re.compile(_DEFINITION.format(re.escape(entry.label)))
        self._defining = np.array([bool(pattern.search(text)) for text in texts], dtype=float)
        # Books say "by osmosis" and "during meiosis", but hardly "by help".
        as_term = re.compile(_AS_TERM.format(re.escape(entry.label)))
        self._as_term = sum(bool(as_term.search(text)) for text in texts) / len(texts)
        self._postings = defaultdict(list)
        for number, text in enumerate(texts):
            for term in set(terms(text)):
                self._postings[term].append(number)
        # A sentence about two processes often contrasts them.
        say = np.sqrt(typicality[:-1] / max(typicality[:-1].sum(), 1e-9) * len(entry.sentences))
        shared = np.array([uses[text] for text in entry.sentences])
        self._flow = Flow(entry.sentences, say * (1 + self._defining[:-1]) / shared)

    def compare(self, question: Question) -> dict[str, float]:
        """Give the signals that need the sentences."""
        similarities = self._embeddings @ question.embedding
        best = np.sort(similarities)[::-1]
        overlaps = np.zeros(len(similarities))
        for term, rarity in question.terms.items():
            overlaps[self._postings.get(term, [])] += rarity
        return {
            "best sentence": float(best[0]),
            "best ten sentences": float(best[:10].mean()),
            "typical sentences": _pool(similarities, self._typicality),
            "defining sentences": _pool(similarities, self._defining + _NO_DEFINITION),
            "words in one sentence": float(overlaps.max() / (sum(question.terms.values()) + 1)),
            "definitions": float(np.log1p(self._defining.sum())),
            "used as a term": self._as_term,
            **self._flow.compare(question.change),
        }

    def nearest(self, question: Question, count: int) -> tuple[str, ...]:
        """Give the sentences that are most like a description."""
        order = np.argsort(-self._embeddings[:-1] @ question.embedding, kind="stable")
        return tuple(self._sentences[number] for number in order[:count])


def _pool(similarities: NDArray[np.float32], weights: NDArray[np.float64]) -> float:
    """Take a weighted soft maximum."""
    mean = np.exp(similarities / _TEMPERATURE) @ weights / weights.sum()
    return float(_TEMPERATURE * np.log(mean))
