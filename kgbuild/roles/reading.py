"""A parsed sentence with its process located: the input of both training and scoring."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from kgbuild.role import Role
from kgbuild.roles.anchor import Anchor, find_anchor
from kgbuild.roles.candidates import Phrase, find_phrases, given_phrase
from kgbuild.roles.extent import extent_features, extent_vectors
from kgbuild.roles.features import Features
from kgbuild.roles.folding import FoldedTree
from kgbuild.roles.meanings import meanings
from kgbuild.roles.network import Examples
from kgbuild.roles.rewording import reword
from kgbuild.roles.spans import Sentence
from kgbuild.syntax.arguments import find_arguments
from kgbuild.syntax.nominals import nominal_arguments
from kgbuild.syntax.pipeline import parse

_CHUNK = 512


@dataclass(frozen=True, slots=True)
class Reading:
    """A sentence, its parse and where it names its process."""

    sentence: Sentence
    tree: FoldedTree
    anchor: Anchor

    def phrases(self) -> list[Phrase]:
        """Give the sentence's own spans as phrases, or else propose some."""
        if self.sentence.spans is None:
            return find_phrases(self.tree, self.anchor)
        return [given_phrase(self.tree, span.start, span.end) for span in self.sentence.spans]

    def labelled_phrases(self) -> list[tuple[Phrase, Role]]:
        """Pair phrases with their roles; in a complete sentence, every phrase we would propose."""
        roles = [span.role for span in self.sentence.spans or ()]
        given = list(zip(self.phrases(), roles, strict=True))
        if not self.sentence.complete:
            return given
        proposed = find_phrases(self.tree, self.anchor)
        heads = {phrase.head for phrase in proposed}
        marked = {
            phrase.head if phrase.head in heads else phrase.words[-1]: role
            for phrase, role in given
        }
        return [(phrase, marked.get(phrase.head, Role.NONE)) for phrase in proposed]

    def examples(self, phrases: Sequence[Phrase]) -> Examples:
        """Describe phrases for the network."""
        features = Features(self.tree, self.anchor)
        vectors = meanings(features, self.sentence.process, phrases)
        named = [features.of(phrase) for phrase in phrases]
        if self.sentence.spans is not None and not self.sentence.complete:
            # Where the caller chose a span's ends, they say something of its role.
            for row, phrase in zip(named, phrases, strict=True):
                row += extent_features(self.tree, self.anchor, phrase)
            vectors = np.hstack([vectors, extent_vectors(self.tree.tensor, phrases)])
        return Examples(named, vectors)


def read_sentences(sentences: Sequence[Sentence]) -> Iterator[Reading]:
    """Parse sentences a chunk at a time, each distinct text of a chunk once."""
    remaining = iter(sentences)
    while chunk := list(islice(remaining, _CHUNK)):
        wordings = [reword(sentence.text, sentence.process) for sentence in chunk]
        texts = list(dict.fromkeys(wording.shown for wording in wordings))
        docs = parse(texts)
        parses = {
            text: (doc, [*arguments, *nominal_arguments(doc)])
            for text, doc, arguments in zip(texts, docs, find_arguments(docs), strict=True)
        }
        for sentence, wording in zip(chunk, wordings, strict=True):
            tree = FoldedTree(*parses[wording.shown], wording)
            yield Reading(sentence, tree, find_anchor(tree, sentence.process))
