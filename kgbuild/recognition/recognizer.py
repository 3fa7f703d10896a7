"""Recognising a process from a description that need not name it."""

import threading
import unicodedata
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial

import numpy as np
from pyoxigraph import NamedNode

from kgbuild.corpus.names import LONGEST_NAME
from kgbuild.errors import InputError, StoreError
from kgbuild.graph.profiles import read_profile
from kgbuild.graph.store import Generation
from kgbuild.recognition.catalogue import Catalogue, Entry
from kgbuild.recognition.encoder import Encoder
from kgbuild.recognition.question import Question
from kgbuild.recognition.results import Guess, Recognition
from kgbuild.recognition.role_scores import match_roles
from kgbuild.recognition.signals import Gauge
from kgbuild.recognition.weights import PARTS, Weights, weigh, weights_of

LONGEST_DESCRIPTION = 5000
MOST_OPTIONS = 1000
SHORTLIST = 12
_SENTENCES_SHOWN = 2
_PROFILES_HELD = 1024


class Recognizer:
    """Ranks the processes of one state of a graph. Keep it: it learns the graph as it is used."""

    def __init__(self, generation: Generation, weights: Weights | None = None) -> None:
        self._generation = generation
        self._weights = weights or Weights.load()
        self._lock = threading.Lock()
        self._profile = lru_cache(_PROFILES_HELD)(partial(read_profile, generation.store))

    def recognize(
        self, description: str, options: Sequence[str] | None = None, limit: int = 10
    ) -> Recognition:
        """Rank all the options, or else the graph's ``limit`` likeliest processes."""
        check_question(description, options or ())
        if limit < 1:
            raise InputError(f"The limit is {limit}. Ask for at least one process.")
        with self._lock:
            question = self._gauge.read(_plain(description))
            if options:
                entries = [self._catalogue.option(_plain(option)) for option in options]
                names, weights, limit = options, self._weights.options, len(options)
            else:
                size = max(limit, SHORTLIST)
                entries = self._gauge.shortlist(question, self._weights.quick, size)
                names, weights = [entry.label for entry in entries], self._weights.shortlist
            ranking, fits = self._rank(question, entries, names, weights, limit)
        return Recognition(description, ranking, fits, question.sparql)

    def _rank(
        self,
        question: Question,
        entries: list[Entry],
        names: Sequence[str],
        weights: dict[str, float],
        limit: int,
    ) -> tuple[tuple[Guess, ...], bool]:
        signals = self._gauge.close(question, entries)
        parts = {
            part: weigh(signals, weights_of(members, weights)) for part, members in PARTS.items()
        }
        scores = weigh(signals, weights)
        beliefs = np.exp(scores - scores.max())
        rounded = scores.round(9).tolist()
        order = sorted(range(len(entries)), key=lambda n: (-rounded[n], names[n]))[:limit]
        ranking = tuple(
            self._guess(
                question,
                entries[n],
                names[n],
                float(beliefs[n] / beliefs.sum()),
                {part: round(float(own[n] - own.mean()), 2) + 0 for part, own in parts.items()},
            )
            for n in order
        )
        near = signals["best sentence"][order[0]] >= self._weights.least_similarity
        return ranking, bool(near and question.terms and ranking[0].known)

    def _guess(
        self, question: Question, entry: Entry, name: str, score: float, parts: dict[str, float]
    ) -> Guess:
        scored = entry.iri if entry.iri in question.roles else None
        return Guess(
            name,
            round(score, 4),
            entry.label if entry.iri else None,
            entry.iri,
            match_roles(question.links, self._profile(NamedNode(scored))) if scored else (),
            self._gauge.study(entry).nearest(question, _SENTENCES_SHOWN),
            parts,
        )

    @cached_property
    def _catalogue(self) -> Catalogue:
        catalogue = Catalogue(self._generation.store)
        if not catalogue.entries:
            raise StoreError("The graph has no processes. Add some with `kgbuild build`.")
        return catalogue

    @cached_property
    def _gauge(self) -> Gauge:
        return Gauge(self._generation.store, self._catalogue, Encoder())


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def check_question(description: str, options: Sequence[str]) -> None:
    """Refuse a description or options that cannot be used."""
    if not any(map(str.isalnum, description)):
        raise InputError('The description has no words. Give one, such as "ice turns to water".')
    if len(description) > LONGEST_DESCRIPTION:
        raise InputError(
            f"The description has {len(description):,} characters. "
            f"Shorten it to a few sentences, and at most {LONGEST_DESCRIPTION:,} characters."
        )
    if isinstance(options, str) or len(options) > MOST_OPTIONS:
        raise InputError(f"Give the options as a list of at most {MOST_OPTIONS:,} names.")
    for option in options:
        if not option.strip() or len(option) > LONGEST_NAME:
            raise InputError(
                f"The option {option[:40]!r} is not a name. "
                f"Give a word or phrase of at most {LONGEST_NAME} characters."
            )
