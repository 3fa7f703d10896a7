"""Everything that speaks for or against a process, as named numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pyoxigraph import Store

from kgbuild.corpus.names import normal_words
from kgbuild.lexicon import vectors, wordnet
from kgbuild.recognition.catalogue import Catalogue, Entry
from kgbuild.recognition.clues import find_clues
from kgbuild.recognition.direction import Flow
from kgbuild.recognition.embeddings import embed_sentences
from kgbuild.recognition.encoder import Encoder
from kgbuild.recognition.role_scores import COLUMNS, score_roles, write_query
from kgbuild.recognition.terms import term, terms
from kgbuild.recognition.weights import Signals, weigh
from kgbuild.recognition.widening import Link, Widener
from kgbuild.recognition.wording import WordIndex

_MOST_CLUES = 24
_PROCESSES_HELD = 1024
_TEMPERATURE, _TYPICALITY = 0.05, 6


@dataclass(frozen=True, slots=True)
class Question:
    """A description, read in every way that the signals need."""

    terms: list[str]
    embedding: NDArray[np.float32]
    flow: Flow
    links: list[Link]
    sparql: str
    roles: dict[str, list[float]]
    """The query's scores, by IRI."""


@dataclass(frozen=True, slots=True)
class _Study:
    """What is worked out about a process when it is first a candidate."""

    embeddings: NDArray[np.float32]
    typicality: NDArray[np.float32]
    """Each sentence's share of the say: more, the nearer it is to the process's name."""
    flow: Flow


@dataclass(frozen=True, slots=True)
class _Names:
    embeddings: NDArray[np.float32]
    vectors: NDArray[np.float32]
    terms: list[set[str]]
    priors: Signals


class Gauge:
    """Measures processes against a description."""

    def __init__(self, store: Store, catalogue: Catalogue, encoder: Encoder) -> None:
        self._store, self._encoder = store, encoder
        self._entries = catalogue.entries
        self._places = {entry: place for place, entry in enumerate(self._entries)}
        self._widener = Widener(catalogue)
        self._words = WordIndex(self._entries)
        self._all_names = self._names(self._entries)
        self._study = lru_cache(_PROCESSES_HELD)(self._make_study)

    def read(self, description: str) -> Question:
        """Find a description's roles, widen them and ask the store."""
        clues = list(dict.fromkeys(find_clues(description)))[-_MOST_CLUES:]
        links = [link for clue in clues for link in self._widener.widen(clue)]
        sparql = write_query(links)
        return Question(
            terms(description),
            self._encoder.encode([description])[0],
            Flow.read([description]),
            links,
            sparql,
            score_roles(self._store, sparql),
        )

    def quick(self, question: Question, entries: Sequence[Entry]) -> Signals:
        """Give the signals that are cheap enough for every process of the graph."""
        names = self._all_names if entries is self._entries else self._names(entries)
        asked = set(question.terms)
        shared = np.array([len(own & asked) / max(len(own), 1) for own in names.terms])
        words = np.append(self._words.scores(asked), 0)
        absent = [0.0] * len(COLUMNS)
        roles = np.array([question.roles.get(entry.iri or "", absent) for entry in entries])
        nearest = vectors.embed(sorted(asked)) @ names.vectors.T
        return {
            **dict(zip(("same role", "any role", "reversed role"), np.log1p(roles.T), strict=True)),
            "shared words": words[[self._places.get(entry, -1) for entry in entries]],
            "name meaning": (names.embeddings @ question.embedding).astype(float),
            "name neighbour": nearest.max(axis=0, initial=0).astype(float),
            "name in part": shared,
            "name in full": np.floor(shared),
            **names.priors,
        }

    def shortlist(self, question: Question, weights: dict[str, float], size: int) -> list[Entry]:
        """Give the graph's likeliest processes by the quick signals."""
        scores = weigh(self.quick(question, self._entries), weights)
        return [self._entries[place] for place in np.argsort(-scores, kind="stable")[:size]]

    def close(self, question: Question, entries: Sequence[Entry]) -> Signals:
        """Give every signal, which takes a look at each process's sentences."""
        rows = []
        for study in map(self._study, entries):
            similarities = study.embeddings @ question.embedding
            best = np.sort(similarities)[::-1]
            pooled = np.exp(similarities / _TEMPERATURE) @ study.typicality
            rows.append(
                {
                    "best sentence": best[0],
                    "best ten sentences": best[:10].mean(),
                    "typical sentences": _TEMPERATURE * np.log(pooled),
                    **study.flow.compare(question.flow),
                }
            )
        columns = {name: np.array([row[name] for row in rows], dtype=float) for name in rows[0]}
        return self.quick(question, entries) | columns

    def nearest_sentences(self, question: Question, entry: Entry, count: int) -> tuple[str, ...]:
        """Give a process's sentences that are most like the description."""
        similarities = self._study(entry).embeddings[: len(entry.sentences)] @ question.embedding
        return tuple(entry.sentences[n] for n in np.argsort(-similarities, kind="stable")[:count])

    def _make_study(self, entry: Entry) -> _Study:
        rows = embed_sentences(self._encoder, [*entry.sentences, entry.label])
        typicality = np.exp(_TYPICALITY * (rows @ rows[-1]))
        return _Study(rows, typicality / typicality.sum(), Flow.read(entry.sentences))

    def _names(self, entries: Sequence[Entry]) -> _Names:
        labels = [entry.label for entry in entries]
        sizes = np.array([len(entry.sentences) for entry in entries], dtype=float)
        return _Names(
            embed_sentences(self._encoder, labels),
            vectors.embed(labels),
            [set(terms(label)) for label in labels],
            {
                "sentences": np.log1p(sizes),
                "few sentences": 1 / (1 + sizes),
                "names a process": np.array([_names_process(label) for label in labels], float),
            },
        )


def _names_process(label: str) -> bool:
    """Tell "erosion" and "osmosis" from the "plant" and "help" that users' lists also hold."""
    head = (normal_words(label) or [""])[-1]
    return (wordnet.base_form(head, "v") != head and term(head) != head) or any(
        sense.category in ("noun.process", "noun.phenomenon") for sense in wordnet.senses(head, "n")
    )
