"""The spans of a sentence that could fill a role."""

from collections.abc import Container
from dataclasses import dataclass

from kgbuild.corpus.words import word_list
from kgbuild.lexicon import wordnet
from kgbuild.roles.anchor import Anchor
from kgbuild.roles.folding import NOUNS, FoldedTree

_MODIFIERS = frozenset({"compound", "amod", "nmod"})


@dataclass(frozen=True, slots=True)
class Phrase:
    """A stretch of words with its head."""

    head: int
    words: range


def find_phrases(tree: FoldedTree, anchor: Anchor) -> list[Phrase]:
    """Propose every verb and logical argument, and the nouns that a parser may have misplaced."""
    return [
        Phrase(word, _extent(tree, word))
        for word in range(len(tree))
        if word not in anchor.words and _can_head(tree, anchor, word)
    ]


def complement_end(tree: FoldedTree, phrase: Phrase, taken: Container[int]) -> int:
    """Give the last word of "*avoid* predators" or "the *pull* of the moon"."""
    head, last = phrase.head, phrase.words[-1]
    if tree.classes[head] == "VERB":
        complement = tree.child(head, "dobj", "acomp", "attr", "oprd")
    elif tree.lower[last + 1 : last + 2] == ["of"] and tree.heads[last + 1] == head:
        complement = tree.child(last + 1, "pobj")
    else:
        return last
    return last if complement is None or complement in taken else max(last, complement)


def given_phrase(tree: FoldedTree, start: int, end: int) -> Phrase:
    """Read a stretch of characters as a phrase."""
    words = tree.covering(start, end)
    return Phrase(tree.head_of(words), words)


def _can_head(tree: FoldedTree, anchor: Anchor, word: int) -> bool:
    if not any(map(str.isalpha, tree.lower[word])) or tree.lower[word] in word_list("function"):
        return False
    if word == anchor.head:
        return True
    if _is_hyphenated(tree, word) and word + 2 < len(tree) and _is_hyphenated(tree, word + 1):
        return False
    if tree.deps[word] in _MODIFIERS:
        return tree.heads[word] in anchor.aliases and tree.classes[word] in NOUNS
    if tree.classes[word] == "VERB":
        return tree.lemmas[word] not in word_list("empty-verbs")
    if tree.classes[word] in NOUNS or tree.deps[word] in {"pobj", "dobj", "conj", "appos"}:
        return tree.classes[word] != "PRON"
    return bool(tree.arguments[word]) and tree.classes[word] != "PRON"


def _extent(tree: FoldedTree, head: int) -> range:
    """Take a verb with its particle, or a noun with the modifiers before it."""
    if tree.classes[head] == "VERB":
        return range(head, head + 1 + (tree.child(head, "prt") == head + 1))
    first = head
    while first and (_is_hyphenated(tree, first - 1) or _modifies(tree, first - 1, head)):
        first -= 1
    if first == head > 0 and wordnet.senses(f"{tree.lower[head - 1]} {tree.lemmas[head]}", "n"):
        first -= tree.classes[head - 1] in NOUNS  # the parser split a term: "carbon dioxide"
    return range(first, head + 1)


def _modifies(tree: FoldedTree, word: int, head: int) -> bool:
    if tree.deps[word] == "case" or (tree.deps[word] == "poss" and tree.classes[word] in NOUNS):
        return tree.heads[word] <= head
    return tree.deps[word] in _MODIFIERS and word < tree.heads[word] <= head


def _is_hyphenated(tree: FoldedTree, word: int) -> bool:
    """Tell whether a word runs on into the next, as the first two parts of "pre-mRNA" do."""
    joined = word + 1 < len(tree) and tree.ends[word] == tree.starts[word + 1]
    return joined and "-" in tree.lower[word : word + 2] and tree.lower[word] != "("
