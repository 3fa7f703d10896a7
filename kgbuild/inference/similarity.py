"""How alike two candidates are: the alignment features of Louvan et al. (2016), Table 3."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter

import numpy as np

from kgbuild.inference.program import Indices, Table
from kgbuild.lexicon import vectors, wordnet
from kgbuild.roles.spans import Context

Comparison = Callable[[Indices], Table]
"""Compares the candidates at some rows with every candidate."""
Feature = Callable[[Sequence[Context]], Comparison]

_CONTENT_TAGS = {"N": "n", "V": "v", "J": "a"}
_SENSES = 3


class _Bags:
    """A set of words for each candidate."""

    def __init__(self, bags: Sequence[Collection[str]], vocabulary: dict[str, int]) -> None:
        lengths = np.fromiter(map(len, bags), np.intp, len(bags))
        self.sizes = lengths.astype(np.float32)
        self.owners = np.repeat(np.arange(len(bags)), lengths)
        self.words = np.fromiter(map(vocabulary.__getitem__, chain(*bags)), np.intp)
        self.vocabulary_size = len(vocabulary)

    def shared(self, rows: Indices, others: "_Bags") -> Table:
        """Count the words that some of these bags share with each of the others."""
        asked = np.zeros(len(self.sizes), bool)
        asked[rows] = True
        # Only the rows' own words get columns, so that memory does not grow with the vocabulary.
        used = np.zeros(self.vocabulary_size, bool)
        used[self.words[asked[self.owners]]] = True
        columns = np.cumsum(used) * used
        mine = self._table(columns)
        theirs = mine if others is self else others._table(columns)
        return mine[rows] @ theirs.T

    def _table(self, columns: Indices) -> Table:
        table = np.zeros((len(self.sizes), columns.max(initial=0) + 1), np.float32)
        table[self.owners, columns[self.words]] = 1
        return table[:, 1:]


def _numbered(bags: Sequence[Collection[str]]) -> dict[str, int]:
    return {word: number for number, word in enumerate(dict.fromkeys(chain(*bags)))}


def _jaccard(field: str) -> Feature:
    def feature(contexts: Sequence[Context]) -> Comparison:
        sets = list(map(frozenset[str], map(attrgetter(field), contexts)))
        bags = _Bags(sets, _numbered(sets))

        def compare(rows: Indices) -> Table:
            shared = bags.shared(rows, bags)
            return shared / (np.maximum(bags.sizes[rows, None], 1) + bags.sizes - shared)

        return compare

    return feature


def _equal(field: str) -> Feature:
    def feature(contexts: Sequence[Context]) -> Comparison:
        values = list(map(attrgetter(field), contexts))
        numbers = np.array(list(map(_numbered([values]).__getitem__, values)))
        return lambda rows: (numbers[rows, None] == numbers).astype(np.float32)

    return feature


def _cosine(field: str) -> Feature:
    def feature(contexts: Sequence[Context]) -> Comparison:
        table = np.array(list(map(_vector, map(attrgetter(field), contexts))))
        return lambda rows: table[rows] @ table.T

    return feature


@lru_cache(maxsize=1 << 15)
def _vector(words: str | tuple[str, ...]) -> Table:
    return np.asarray(vectors.embed([words if isinstance(words, str) else " ".join(words)])[0])


def _entailment(contexts: Sequence[Context]) -> Comparison:
    """Average the vectors' likeness and the share of one span that WordNet finds in the other."""
    content = [
        [(w, _CONTENT_TAGS[t[0]]) for w, t in zip(c.lemmas, c.tags, strict=True) if _is_content(t)]
        for c in contexts
    ]
    stated = [{word for word, _ in words} for words in content]
    vocabulary = _numbered(stated)
    known = set(vocabulary)
    implied = [set().union(*(_implied(*word) & known for word in words)) for words in content]
    said, meant = _Bags(stated, vocabulary), _Bags(implied, vocabulary)
    sizes, cosine = np.maximum(said.sizes, 1), _cosine("lemmas")(contexts)

    def compare(rows: Indices) -> Table:
        forward = meant.shared(rows, said) / sizes
        backward = said.shared(rows, meant) / sizes[rows, None]
        return np.asarray((np.maximum(forward, backward) + np.maximum(cosine(rows), 0)) / 2)

    return compare


def _is_content(tag: str) -> bool:
    return tag[:1] in _CONTENT_TAGS


@lru_cache(maxsize=1 << 14)
def _implied(lemma: str, pos: str) -> frozenset[str]:
    """Give a word, its synonyms and the names of all that it is a kind of."""
    senses = wordnet.senses(lemma, pos)[:_SENSES]
    above = chain(senses, *(sense.ancestors() for sense in senses))
    return frozenset([lemma, *(name.lower() for sense in above for name in sense.lemmas)])


FEATURE_GROUPS: dict[str, dict[str, Feature]] = {
    "entailment": {"entailment": _entailment},
    "lexical": {
        "span vectors": _cosine("lemmas"),
        "head vectors": _cosine("head"),
        "parent vectors": _cosine("parent"),
        "verb vectors": _cosine("verbs"),
        "children": _jaccard("children"),
    },
    "syntactic": {
        "left frames": _jaccard("left_frames"),
        "right frames": _jaccard("right_frames"),
        "tags": _jaccard("tags"),
        "head tag": _equal("head_tag"),
        "parent tag": _equal("parent_tag"),
        "path dependencies": _jaccard("path_dependencies"),
        "path tags": _jaccard("path_tags"),
        "child tags": _jaccard("child_tags"),
        "head dependency": _equal("head_dependency"),
        "child dependencies": _jaccard("child_dependencies"),
    },
    "sentence": {"query patterns": _jaccard("patterns")},
}
FEATURES = {name: feature for group in FEATURE_GROUPS.values() for name, feature in group.items()}
