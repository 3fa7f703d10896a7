"""The role classifier: a probability of each role for each candidate span."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from kgbuild.errors import InputError
from kgbuild.role import LABELS, ROLES, Role
from kgbuild.roles.assertion import is_claim, is_denied, is_necessary
from kgbuild.roles.candidates import Phrase, complement_end
from kgbuild.roles.concepts import action, concept
from kgbuild.roles.context import describe
from kgbuild.roles.folding import NOUNS, FoldedTree
from kgbuild.roles.network import Examples, Network
from kgbuild.roles.reading import Reading, read_sentences
from kgbuild.roles.spans import Candidate, ScoredSentence, Sentence

_FILE = "roles.npz"
LEAST_ROLE_SCORE = 0.1
"""A proposed span is dropped when its roles together are less likely than this."""
_NECESSARY_SCORE = 0.8
_FREE_SCORE = 0.7
"""A word that is this likely to have no role may be part of another word's span."""


@dataclass(frozen=True)
class RoleClassifier:
    """Scores the spans of a sentence, from that sentence and its process alone."""

    network: Network

    @classmethod
    def fit(cls, readings: Iterable[Reading]) -> Self:
        """Learn from labelled sentences that are already parsed."""
        from kgbuild.roles.learner import fit

        parts, labels, marked = [], [], True
        for reading in readings:
            pairs = reading.labelled_phrases() if reading.sentence.spans is not None else []
            marked &= not reading.sentence.complete
            parts.append(reading.examples([phrase for phrase, _ in pairs]))
            labels += [LABELS.index(role) for _, role in pairs]
        if set(labels) <= {LABELS.index(Role.NONE)}:
            raise InputError('No span has a role. Give each sentence "spans", each with a "role".')
        features = [row for part in parts for row in part.features]
        width = max(part.vectors.shape[1] for part in parts)
        vectors = np.vstack([part.vectors_of_width(width) for part in parts])
        return cls(fit(Examples(features, vectors), labels, marked=marked))

    def save(self, folder: Path) -> None:
        """Write the weights into a model's folder."""
        self.network.save(folder / _FILE)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read the weights from a model's folder."""
        return cls(Network.load(folder / _FILE))

    def score(self, sentences: Sequence[Sentence]) -> list[ScoredSentence]:
        """Score exactly the spans given, in order; where none are given, find them."""
        worded = read_sentences([sentence for sentence in sentences if sentence.text.strip()])
        return [
            self.score_reading(next(worded))
            if s.text.strip()
            else ScoredSentence(s.process, s.text, ())
            for s in sentences
        ]

    def score_reading(self, reading: Reading) -> ScoredSentence:
        """Score a sentence that is already parsed."""
        sentence, tree = reading.sentence, reading.tree
        phrases = reading.phrases() if sentence.spans is not None or is_claim(sentence.text) else []
        rows = self.network.probabilities(reading.examples(phrases)).tolist() if phrases else []
        likely = [p.head for p, row in zip(phrases, rows, strict=True) if row[-1] < _FREE_SCORE]
        taken, candidates = {*likely, *reading.anchor.words}, []
        for index, (phrase, scores) in enumerate(zip(phrases, rows, strict=True)):
            if sentence.spans is not None:
                start, end = sentence.spans[index].start, sentence.spans[index].end
            elif scores := _asserted(reading, phrase, scores):
                start, end = _place(tree, phrase, scores, taken)
            else:
                continue
            candidates.append(
                Candidate(
                    start,
                    end,
                    tuple(round(score, 4) for score in scores),
                    tree.stand_in(phrase.head),
                    concept(tree, phrase),
                    action(tree, phrase),
                    describe(tree, reading.anchor, phrase),
                )
            )
        naming = ("narrowed " if reading.anchor.narrowed else "") + reading.anchor.kind
        return ScoredSentence(sentence.process, sentence.text, tuple(candidates), naming)


def _place(
    tree: FoldedTree, phrase: Phrase, scores: list[float], taken: Container[int]
) -> tuple[int, int]:
    """A verb is an action by itself; any other filler goes with its complement, if that is free."""
    best = max(ROLES, key=lambda role: scores[LABELS.index(role)])
    last = phrase.words[-1] if best is Role.ACTION else complement_end(tree, phrase, taken)
    return tree.starts[phrase.words[0]], tree.ends[last]


def _asserted(reading: Reading, phrase: Phrase, scores: list[float]) -> list[float]:
    """Give a proposed span's scores in the light of negation, or nothing to drop the span."""
    where = reading.tree, reading.anchor, phrase.head
    if reading.tree.classes[phrase.head] in NOUNS and is_necessary(*where):
        sureness = max(1 - scores[-1], _NECESSARY_SCORE)
        shares = {Role.ENABLER: sureness, Role.NONE: 1 - sureness}
        return [shares.get(label, 0.0) for label in LABELS]
    return [] if scores[-1] > 1 - LEAST_ROLE_SCORE or is_denied(*where) else scores
