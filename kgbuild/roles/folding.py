"""A parse as plain lists, with lists, appositions and prepositions folded into single edges."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from kgbuild.corpus.words import word_list
from kgbuild.lexicon import wordnet
from kgbuild.roles.rewording import Rewording
from kgbuild.syntax.arguments import Argument
from kgbuild.syntax.tree import Tree

if TYPE_CHECKING:
    from spacy.tokens import Doc

NOUNS = frozenset({"NOUN", "PROPN"})
_EXAMPLES = frozenset({"such as", "like", "including"})
NAMING_VERBS = frozenset({"call", "know", "term", "name", "refer"})


class FoldedTree:
    """The words of a sentence, each with a governor and a relation to it.

    The object of a preposition hangs from the preposition's own head, under the preposition's
    name. A word that only repeats another's place (a later list member, an apposition, an
    example, the X of "a molecule of X") has that word as its ``stand_in``.
    """

    def __init__(self, doc: "Doc", arguments: Iterable[Argument], wording: Rewording) -> None:
        plain = Tree.from_doc(doc)
        self.text = wording.text
        self.lower, self.tags, self.classes = plain.words, plain.tags, plain.pos
        self.deps, self.heads, self.children = plain.deps, plain.heads, plain.children
        self.lemmas = [lemma.lower() for lemma in plain.lemmas]
        shown = doc.to_array(["IDX", "LENGTH"]).tolist()
        places = [wording.restore(start, start + length) for start, length in shown]
        self.starts, self.ends = [start for start, _ in places], [end for _, end in places]
        self.tensor = np.asarray(doc.tensor)
        self.arguments: list[list[Argument]] = [[] for _ in self.lower]
        """For each word, the predicates of which it is an argument."""
        for argument in arguments:
            self.arguments[argument.head].append(argument)
        for word, place in enumerate(places if wording.plain else ()):
            if strange := wording.strange_word(*place).lower():
                plural = self.tags[word] == "NNS"
                self.lower[word], self.lemmas[word] = strange, strange[:-1] if plural else strange
        self._mend_lists()
        edges = [self._edge(word) for word in range(len(self.lower))]
        self.governors = [governor for governor, _ in edges]
        self.relations = [relation for _, relation in edges]
        self.links = [self._link(word) for word in range(len(self.lower))]
        """How each word repeats its governor's place, or empty if it has its own."""

    def __len__(self) -> int:
        return len(self.lower)

    def child(self, word: int, *deps: str) -> int | None:
        """Give a word's first dependent with one of those relations."""
        return next((child for child in self.children[word] if self.deps[child] in deps), None)

    def stand_in(self, word: int) -> int:
        """Give the word whose place in the sentence this one shares; often itself."""
        while self.links[word]:
            word = self.governors[word]
        return word

    @cached_property
    def lines(self) -> list[list[int]]:
        """List for each word the way to it from the root, both included."""
        lines: list[list[int]] = [[] for _ in self.lower]
        for word in range(len(self)):
            climbed = [word]
            while not lines[top := climbed[-1]] and self.governors[top] != top:
                climbed.append(self.governors[top])
            lines[word] = (lines[top] or [top]) + climbed[-2::-1]
        return lines

    def path(self, source: int, target: int) -> tuple[list[int], int, list[int]]:
        """Give the words climbed from the source, the highest word, and the words descended."""
        up, down, shared = self.lines[source], self.lines[target], 0
        for one, other in zip(up, down, strict=False):
            if one != other:
                break
            shared += 1
        return up[shared:][::-1], up[max(shared - 1, 0)], down[shared:]

    def covering(self, start: int, end: int) -> range:
        """Give the words that a stretch of characters touches, or else the next word."""
        inside = range(bisect_right(self.ends, start), bisect_left(self.starts, end))
        nearest = min(inside.start, len(self) - 1)
        return inside or range(nearest, nearest + 1)

    def head_of(self, words: range) -> int:
        """Give the content word that governs most of a stretch."""
        content = [w for w in words if self.classes[w] not in {"ADP", "PUNCT", "DET", "PART"}]
        lines = [self.lines[word] for word in words]
        return max(content or words, key=lambda w: (sum(w in line for line in lines), w))

    def _mend_lists(self) -> None:
        """The parser often reads "light, water and moist soil" as three kinds of soil."""
        for first, dep in enumerate(self.deps):
            if dep != "nmod" or self.classes[first] not in NOUNS or first > self.heads[first]:
                continue
            last = self.heads[first]
            has_adjective = self.deps[last - 1] == "conj" and (
                self.classes[last - 1] == "ADJ" or not wordnet.base_form(self.lower[last - 1], "n")
            )
            if has_adjective:
                self.children[self.heads[last - 1]].remove(last - 1)
                self.children[last].append(last - 1)
                self.deps[last - 1], self.heads[last - 1] = "amod", last
            if has_adjective or self.lower[first + 1] == ",":
                self.deps[first] = "conj"

    def _edge(self, word: int) -> tuple[int, str]:
        dep, head = self.deps[word], self.heads[word]
        if dep in {"pobj", "pcomp"} and self.heads[head] != head:
            preposition = self.lower[head]
            if head and self.lower[head - 1] in {"such", "due", "because"}:
                preposition = f"{self.lower[head - 1]} {preposition}"
            while self.deps[head] == "conj" and self.heads[self.heads[head]] != self.heads[head]:
                head = self.heads[head]
            if self.heads[head] != head:
                return self.heads[head], "agent" if self.deps[head] == "agent" else preposition
        if dep in {"advcl", "relcl", "ccomp", "acl", "xcomp"}:
            opener = next((c for c in self.children[word] if self._opens_clause(c)), None)
            if opener is not None:
                return head, f"{dep} {self.lower[opener]}"
            if self.tags[word] in {"VBG", "VBN"}:
                return head, f"{dep} {self.tags[word]}"
        return head, dep

    def _opens_clause(self, word: int) -> bool:
        if self.deps[word] in {"prep", "agent"}:
            return any(self.lower[child] == "which" for child in self.children[word])
        return self.deps[word] == "mark" or self.tags[word] in {"WRB", "TO"}

    def _link(self, word: int) -> str:
        relation, governor = self.relations[word], self.governors[word]
        if governor == word:
            return ""
        if relation in {"conj", "appos"}:
            return relation
        if relation in _EXAMPLES:
            return "example" if self.classes[governor] in NOUNS else ""
        if relation == "of" and self.lemmas[governor] in word_list("transparent-nouns"):
            return "through"
        reduced = self.deps[governor] in {"acl", "relcl"} and self.lemmas[governor] in NAMING_VERBS
        if reduced and relation in {"oprd", "as", "dobj"}:
            self.governors[word], self.relations[word] = self.heads[governor], "called"
            return "called"
        return ""
