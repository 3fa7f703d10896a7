"""Whether a sentence asserts a role, or only denies, asks or reports it."""

import re
from functools import cache

from kgbuild.corpus.words import word_list
from kgbuild.roles.anchor import Anchor
from kgbuild.roles.folding import FoldedTree

_DENIALS = frozenset({"no", "neither", "nor", "not", "never", "n't", "n’t", "none"})
_CONDITIONS = frozenset({"advcl unless", "advcl until"})
_HINDRANCES = frozenset({"prevent", "inhibit", "block", "suppress", "stop", "resist", "avoid"})
_COMPARISONS = frozenset({"follow", "precede", "resemble", "differ"})
_NEAR = 4
_ABSENCES = frozenset({"absence", "lack"})


@cache
def _disbelief() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(word_list('disbelief')))})s?\b", re.IGNORECASE)


def is_claim(text: str) -> bool:
    """Tell whether a sentence states something, and neither asks nor disowns it."""
    return not text.rstrip("\"'”’) ").endswith("?") and not _disbelief().search(text)


def is_necessary(tree: FoldedTree, anchor: Anchor, word: int) -> bool:
    """Tell whether the process is said to fail without a word: "without Y, X cannot occur"."""
    if not _is_absent(tree, word):
        return False
    path = _between(tree, anchor, tree.stand_in(word))
    return len(path) <= _NEAR and any(_is_negated(tree, step) for step in path)


def is_denied(tree: FoldedTree, anchor: Anchor, word: int) -> bool:
    """Tell whether a negation, absence or contrast stands between a word and the process."""
    name = tree.stand_in(anchor.head)
    relation, governor = tree.relations[name], tree.lemmas[tree.governors[name]]
    opposed = (
        relation == "unlike"
        or (
            governor in _COMPARISONS and relation in {"nsubj", "nsubjpass", "dobj", "agent", "from"}
        )
        or (governor in _HINDRANCES and tree.deps[name] in {"dobj", "nsubjpass", "xcomp"})
    )
    if opposed and name not in tree.lines[word]:
        return True
    return _is_absent(tree, word) or any(_is_negated(tree, w) for w in _between(tree, anchor, word))


def _between(tree: FoldedTree, anchor: Anchor, word: int) -> list[int]:
    """List the path to the process, less what a list member does not share with the first."""
    up, top, down = anchor.route(tree, word)
    path = [*up, top, *down]
    contrasted = {
        tree.governors[w] for w in up if tree.deps[w] == "conj" and _stands_alone(tree, w)
    }
    return [w for w in path if w not in contrasted]


def _stands_alone(tree: FoldedTree, conjunct: int) -> bool:
    joiner = tree.child(tree.heads[conjunct], "cc")
    return joiner is None or tree.lower[joiner] not in {"or", "nor"}


def _is_absent(tree: FoldedTree, word: int) -> bool:
    word = tree.stand_in(word)
    governor = tree.governors[word]
    if tree.relations[word] == "without" or tree.relations[governor] in _CONDITIONS:
        return True
    return tree.relations[word] == "of" and tree.lemmas[governor] in _ABSENCES


def _is_negated(tree: FoldedTree, word: int) -> bool:
    if tree.lemmas[word] in {"impossible", "fail", "stop", "cease"}:
        return tree.classes[word] != "NOUN"
    if tree.lower[max(0, word - 2) : word] in (["rather", "than"], ["instead", "of"]):
        return True
    for child in tree.children[word]:
        if tree.lower[child] in _DENIALS and tree.lower[child + 1 : child + 2] not in (
            ["only"],
            ["just"],
        ):
            return True
        if tree.lower[child] == "impossible":
            return True
    return False
