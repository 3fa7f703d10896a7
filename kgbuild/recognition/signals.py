"""Everything that speaks for or against a process, as named numbers."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from pyoxigraph import Store

from kgbuild.recognition.association import Association
from kgbuild.recognition.catalogue import Catalogue, Entry
from kgbuild.recognition.clues import find_clues, main_terms
from kgbuild.recognition.direction import Change
from kgbuild.recognition.encoder import Encoder
from kgbuild.recognition.naming import NameIndex
from kgbuild.recognition.question import Question
from kgbuild.recognition.role_scores import COLUMNS, score_roles, write_query
from kgbuild.recognition.study import Study
from kgbuild.recognition.terms import terms
from kgbuild.recognition.weights import BRIEF, PARTS, Signals, weigh
from kgbuild.recognition.widening import Widener
from kgbuild.recognition.wording import WordIndex

_MOST_CLUES = 24
_PROCESSES_HELD = 1024


class Gauge:
    """Measures processes against a description."""

    def __init__(self, store: Store, catalogue: Catalogue, encoder: Encoder) -> None:
        self._store, self._encoder = store, encoder
        self._entries = catalogue.entries
        self._places = {entry: place for place, entry in enumerate(self._entries)}
        self._association = Association.load()
        self._widener = Widener(catalogue)
        self._words = WordIndex(self._entries)
        self._names = NameIndex([entry.label for entry in self._entries], encoder)
        uses = catalogue.sentence_uses
        self.study = lru_cache(_PROCESSES_HELD)(partial(Study, encoder=encoder, uses=uses))

    def read(self, description: str) -> Question:
        """Find a description's roles, widen them and ask the store."""
        clues = list(dict.fromkeys(find_clues(description)))[-_MOST_CLUES:]
        links = [link for clue in clues for link in self._widener.widen(clue)]
        sparql = write_query(links)
        return Question(
            {term: self._words.rarity(term) for term in terms(description)},
            main_terms(description),
            self._encoder.encode([description])[0],
            self._association,
            Change(description),
            links,
            sparql,
            score_roles(self._store, sparql),
        )

    def quick(self, question: Question, entries: Sequence[Entry]) -> Signals:
        """Give the signals that are cheap enough for every process of the graph."""
        names = self._names
        if entries is not self._entries:
            names = NameIndex([entry.label for entry in entries], self._encoder)
        words = np.append(self._words.scores(question.terms), 0)
        absent = [0.0] * len(COLUMNS)
        roles = np.array([question.roles.get(entry.iri or "", absent) for entry in entries])
        sizes = np.array([len(entry.sentences) for entry in entries], dtype=float)
        signals = {
            **dict(zip(PARTS["roles"], np.log1p(roles.T), strict=True)),
            **names.compare(question),
            "shared words": words[[self._places.get(entry, -1) for entry in entries]],
            "sentences": np.log1p(sizes),
        }
        return _by_length(signals, question)

    def shortlist(self, question: Question, weights: dict[str, float], size: int) -> list[Entry]:
        """Give the graph's likeliest processes by the quick signals."""
        scores = weigh(self.quick(question, self._entries), weights)
        return [self._entries[place] for place in np.argsort(-scores, kind="stable")[:size]]

    def close(self, question: Question, entries: Sequence[Entry]) -> Signals:
        """Give every signal, which takes a look at each process's sentences."""
        rows = [self.study(entry).compare(question) for entry in entries]
        columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
        return self.quick(question, entries) | _by_length(columns, question)


def _by_length(signals: Signals, question: Question) -> Signals:
    """Add a copy of each signal that fades with length, as much of a long story is idle."""
    brevity = 8 / (len(question.terms) + 3)
    return signals | {name + BRIEF: values * brevity for name, values in signals.items()}
