"""From a description's words to the graph's fillers, each with a weight."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kgbuild.lexicon import vectors, wordnet
from kgbuild.recognition.catalogue import Catalogue
from kgbuild.recognition.clues import Clue
from kgbuild.recognition.terms import term
from kgbuild.recognition.wording import rarity
from kgbuild.role import Role

_MOST_FILLERS = 16
_SENSES, _DEPTH = 3, 3
_SYNONYM, _STEP, _MODIFIER, _NARROWER = 0.85, 0.7, 0.6, 0.35
_LEAST_SIMILARITY, _LEAST_WEIGHT = 0.45, 0.15


@dataclass(frozen=True, slots=True)
class Link:
    """A filler that some words may stand for."""

    clue: Clue
    filler: str
    kind: str
    weight: float
    rarity: float
    """Low for a filler such as "change", which many processes have."""


class Widener:
    """Widens by lemma, synonym, broader or narrower class, substance and vector similarity."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._names = sorted(catalogue.fillers)
        self._vectors = vectors.embed(self._names)

    def widen(self, clue: Clue) -> list[Link]:
        """Give the fillers nearest to a clue, best first."""
        best: dict[str, Link] = {}
        for filler, kind, weight in self._candidates(clue):
            if weight >= (best[filler].weight + 0.01 if filler in best else _LEAST_WEIGHT):
                rare = rarity(self._catalogue.filler_uses[filler], len(self._catalogue.entries))
                best[filler] = Link(clue, filler, kind, round(weight, 2), rare)
        return sorted(best.values(), key=lambda link: (-link.weight, link.filler))[:_MOST_FILLERS]

    def _candidates(self, clue: Clue) -> Iterator[tuple[str, str, float]]:
        fillers = self._catalogue.fillers
        pos = "v" if clue.role is Role.ACTION else "n"
        lemmas = list(_lemmas(clue.words, pos))
        for lemma, share in lemmas:
            for name, kind, weight in relatives(lemma, pos):
                yield from ((filler, kind, share * weight) for filler in fillers.get(name, ()))
            for filler in self._catalogue.narrower.get(lemma, ()):
                yield filler, "narrower", share * _NARROWER
        contrary = {word for lemma, _ in lemmas for word in contraries(lemma)}
        similarities = self._vectors @ vectors.embed([" ".join(clue.words)])[0]
        for place in np.flatnonzero(similarities > _LEAST_SIMILARITY):
            name = self._names[place]
            if contrary.isdisjoint(name.split()):
                weight = _SYNONYM * float(similarities[place]) ** 2
                yield from ((filler, "similar", weight) for filler in fillers[name])


def _lemmas(words: tuple[str, ...], pos: str) -> Iterator[tuple[str, float]]:
    """Give a phrase's lemmas: itself, its endings down to the head, then its modifiers."""
    if pos == "v":
        verb = wordnet.base_form(words[0], "v") or words[0]
        yield " ".join([verb, *words[1:]]), 1
        yield verb, _MODIFIER
        return
    *modifiers, head = words
    head = wordnet.base_form(head, "n") or head
    for start in range(len(words)):
        yield (phrase := " ".join([*modifiers[start:], head])), 1
        if wordnet.senses(phrase, "n"):
            modifiers = modifiers[:start]
            break
    yield from ((wordnet.base_form(word, "n") or word, _MODIFIER) for word in modifiers)


def relatives(lemma: str, pos: str) -> Iterator[tuple[str, str, float]]:
    """Give the words that a lemma is, is a kind of or is made of, with how surely.

    >>> ("water", "substance") in {relative[:2] for relative in relatives("puddle", "n")}
    True
    """
    yield lemma, "lemma", 1
    if verb := term(lemma):
        yield verb, "lemma", _SYNONYM
    counts = wordnet.sense_counts(lemma, pos)
    for rank, sense in enumerate(wordnet.senses(lemma, pos)[:_SENSES]):
        likely = ((counts[rank] + 2) / (counts[0] + 2)) ** 0.5 * 0.9**rank
        yield from ((name.lower(), "synonym", likely * _SYNONYM) for name in sense.lemmas)
        level = [sense]
        for depth in range(_DEPTH):
            weight = likely * _STEP ** (depth + 1)
            for matter in (matter for own in level for matter in own.substances()):
                yield matter.lemmas[0].lower(), "substance", likely * _SYNONYM ** (depth + 1)
            level = [above for own in level for above in own.hypernyms()]
            yield from ((name.lower(), "broader", weight) for s in level for name in s.lemmas)


def contraries(lemma: str) -> set[str]:
    """Give a word's opposites, which word vectors take for its nearest neighbours.

    >>> "gas" in contraries("liquid")
    True
    """
    adjectives = [lemma, *wordnet.derivations(lemma, "n", "a")]
    opposites = {other for adjective in adjectives for other in wordnet.antonyms(adjective, "a")}
    nouns = {noun for other in opposites for noun in wordnet.derivations(other, "a", "n")}
    return {*opposites, *nouns, *wordnet.antonyms(lemma, "n"), *wordnet.antonyms(lemma, "v")}
