"""Features of a span that the caller marked, which may be a clause, a fragment or a single word.

The spans that kgbuild proposes are all bare verbs and nouns, so these would only slow them down.
"""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from kgbuild.corpus.words import word_list
from kgbuild.lexicon import wordnet
from kgbuild.roles.anchor import Anchor
from kgbuild.roles.candidates import Phrase
from kgbuild.roles.folding import FoldedTree
from kgbuild.roles.network import Floats

_VERBS = ("VERB", "AUX")
_VERB_LISTS = ("making-verbs", "changing-verbs", "using-verbs", "causing-verbs")
_LONE_WORDS = {
    "VERB": "verb",
    "AUX": "auxiliary",
    "NOUN": "noun",
    "PROPN": "noun",
    "PRON": "pronoun",
}
_OUTLINE = {"VERB": "V", "ADV": ""} | dict.fromkeys(("NOUN", "PROPN", "ADJ", "DET", "NUM"), "N")
_LONGEST_GAP = 6
_TENSOR_WEIGHT = 0.5
EXTENT_DIMENSIONS = 5 * 96
"""Five words, each as wide as the tensor of spaCy's small pipeline."""


def extent_features(tree: FoldedTree, anchor: Anchor, phrase: Phrase) -> list[str]:
    """Describe what kind of phrase a span is, and how such a phrase sits where it does."""
    shape = _shape(tree, phrase)
    kind = "noun phrase" if shape == "noun" else shape
    return [
        f"shape {shape}",
        f"extent {min(len(phrase.words), 12) // 2}",
        f"lone {len(phrase.words) == 1} {tree.tags[phrase.head]}",
        f"{shape} ends {tree.lower[phrase.head][-3:]}",
        *_from_name(tree, anchor, phrase, shape),
        *(
            f"{kind}: {feature}"
            for group in (_wholeness, _outline, _after_verb)
            for feature in group(tree, phrase)
        ),
    ]


def extent_vectors(tensor: Floats, phrases: Sequence[Phrase]) -> Floats:
    """Give the parser's own view of each span's ends, its head and the words on either side."""
    padded = np.pad(tensor, ((1, 1), (0, 0)))
    ends = [(phrase.words[0], phrase.head, phrase.words[-1]) for phrase in phrases]
    words = np.array([(a - 1, a, head, b, b + 1) for a, head, b in ends], np.intp).reshape(-1, 5)
    return _TENSOR_WEIGHT * padded[words + 1].reshape(len(phrases), 5 * tensor.shape[1])


def _shape(tree: FoldedTree, phrase: Phrase) -> str:
    first, *rest = phrase.words
    tag, word_class = tree.tags[first], tree.classes[first]
    if [tree.tags[word] for word in rest] in ([], ["RP"]):
        return _LONE_WORDS.get(word_class, "word")
    if tag == "TO" and tree.classes[rest[0]] in (*_VERBS, "ADV"):
        return "infinitive"
    if word_class == "SCONJ" or tag in ("WRB", "WDT", "WP"):
        return "subordinate clause"
    if word_class == "ADP":
        return "prepositional phrase"
    if word_class in _VERBS and tag != "VBN":
        return "gerund" if tag == "VBG" else "verb phrase"
    return "clause" if tree.classes[phrase.head] in _VERBS else "noun phrase"


def _from_name(tree: FoldedTree, anchor: Anchor, phrase: Phrase, shape: str) -> list[str]:
    """Say what lies between the span and the process's name."""
    first, last, name = phrase.words[0], phrase.words[-1], anchor.head
    if name in phrase.words:
        side, gap = "is name" if name in (phrase.head, last) else "holds name", []
    elif first > name:
        side, gap = "after name", tree.lemmas[name + 1 : first]
    else:
        side, gap = "before name", tree.lemmas[last + 1 : name]
    bridge = " ".join(gap) if len(gap) <= _LONGEST_GAP else "far"
    cue = " ".join(tree.lemmas[name + 1 : name + 3])
    pattern = anchor.patterns[0] if anchor.patterns else cue
    return [
        side,
        f"{side} {shape}",
        f"{side} across {bridge}",
        f"{side} {shape} across {bridge}",
        f"{side} {shape} by {min(len(gap), 12) // 2}",
        f"{side} {shape} cued {cue}",
        f"{side} {shape} in {pattern}",
        f"{side} in {pattern}",
        f"{side} ends {tree.lower[phrase.head][-3:]} {first == last}",
        f"{shape} in {pattern} as {tree.relations[phrase.head]}",
        f"{shape} in {pattern} after {tree.lemmas[first - 1 : first]}",
    ]


def _wholeness(tree: FoldedTree, phrase: Phrase) -> list[str]:
    """Say what the span holds, and what it cuts off from its own words."""
    words = phrase.words
    roots = sum(tree.heads[word] not in words or tree.heads[word] == word for word in words)
    cut = [tree.deps[c] for w in words for c in tree.children[w] if c not in words]
    return [
        f"roots {min(roots, 3)}",
        f"cuts {any(dep != 'punct' for dep in cut)}",
        *(f"cuts {dep}" for dep in cut if dep != "punct"),
        *(f"holds {tree.deps[word]}" for word in words if word != phrase.head),
        f"verbs {min(sum(tree.classes[word] == 'VERB' for word in words), 2)}",
        f"last {tree.lemmas[words[-1]]}",
        f"last tag {tree.tags[words[-1]]}",
        f"drives {tree.lemmas[phrase.head] in word_list('driving-nouns')}",
        f"holds driver {any(tree.lemmas[word] in word_list('driving-nouns') for word in words)}",
    ]


def _outline(tree: FoldedTree, phrase: Phrase) -> list[str]:
    """Sketch the sentence without its parse, a run of nouns or of verbs being one letter."""

    def sketch(words: range) -> list[str]:
        marks = (_OUTLINE.get(tree.classes[word], tree.lemmas[word]) for word in words)
        return [mark for mark, _ in groupby(filter(None, marks))]

    first, end = phrase.words[0], phrase.words[-1] + 1
    before, inside, after = map(sketch, (range(first), phrase.words, range(end, len(tree))))
    return [
        f"outline {inside[:5]}",
        f"outline {inside[:2]} to {inside[-1:]}",
        *(f"outline has {mark}" for mark in inside),
        *(f"outline before {before[-reach:]}" for reach in (2, 3, 4)),
        *(f"outline after {after[:reach]}" for reach in (2, 3)),
        *(f"outline around {before[-reach:]} {after[:reach]}" for reach in (1, 2)),
        *(f"words before {tree.lemmas[:first][-reach:]}" for reach in (1, 2, 3)),
        f"tag before {tree.tags[first - 1 : first]}",
        f"tag after {tree.tags[end : end + 1]}",
        f"word after {tree.lemmas[end : end + 1]}",
        f"words left {min(len(tree) - end, 8) // 2}",
    ]


def _after_verb(tree: FoldedTree, phrase: Phrase) -> list[str]:
    """Describe the nearest verb on the left, which often governs a span that was misparsed."""
    first, place = phrase.words[0], tree.stand_in(phrase.head)
    features = [
        f"is of {_verb_list(tree.lemmas[phrase.head])}",
        f"{tree.relations[place]} of {_verb_list(tree.lemmas[tree.governors[place]])}",
    ]
    verb = next((word for word in reversed(range(first)) if tree.classes[word] == "VERB"), None)
    if verb is None:
        return [*features, "follows no verb"]
    lemma, between = tree.lemmas[verb], range(verb + 1, first + 1)
    joints = [
        tree.lower[word]
        for word in between
        if tree.classes[word] in ("ADP", "SCONJ", "PART", "CCONJ") or tree.lower[word] == ","
    ]
    prepositions = [tree.lower[word] for word in between if tree.classes[word] == "ADP"]
    categories = [sense.category for sense in wordnet.senses(lemma, "v")[:3]]
    return [
        *features,
        f"follows {lemma}",
        f"joined by {joints[-2:]}",
        f"follows {_verb_list(lemma)} through {prepositions[-1:]}",
        *(
            f"follows {name} by {joints[-1:]}"
            for name in (lemma, tree.tags[verb], _verb_list(lemma), *categories)
        ),
    ]


def _verb_list(lemma: str) -> str:
    return next((name for name in _VERB_LISTS if lemma in word_list(name)), "other verbs")
