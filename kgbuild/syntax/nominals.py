"""The arguments of nouns that name events: "the evaporation of water by the sun"."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from kgbuild.lexicon import wordnet
from kgbuild.syntax.argument import Argument, ArgumentRole
from kgbuild.syntax.tree import Tree

if TYPE_CHECKING:
    from spacy.tokens import Doc

_EVENTS = frozenset({"noun.act", "noun.event", "noun.process"})
_EVENT_ENDINGS = ("tion", "sion", "sis", "ing", "ment")
_EVENT_SHARE = 1 / 3
_UNSURE = 0.5  # "cell division" divides cells, but "wind erosion" does not erode wind


def nominal_arguments(doc: "Doc") -> list[Argument]:
    """Give the arguments of a document's event nouns. `Argument.verb` is the noun.

    The "of" phrase is the object and the "by" phrase the subject. A possessor or a modifying noun
    is the object if no "of" phrase is, and otherwise the subject.
    """
    tree = Tree.from_doc(doc)
    return sorted(
        Argument(noun, head, role, tree.preposition(head), score)
        for noun, lemma in enumerate(tree.lemmas)
        if tree.pos[noun] == "NOUN"
        for token, role, score in _slots(tree, noun)
        if names_event(lemma.lower())  # asked last, since it may need the dictionary
        for head in tree.conjuncts(token)
        if head != noun
    )


@lru_cache(maxsize=1 << 15)
def names_event(lemma: str) -> bool:
    """Say whether a noun often names something that happens.

    >>> [names_event(noun) for noun in ("evaporation", "flow", "water", "nation")]
    [True, True, False, False]
    """
    senses = wordnet.senses(lemma, "n")
    if lemma.endswith(_EVENT_ENDINGS):
        kinds = {sense.category for sense in senses[:3]}
        return not senses or bool(kinds & {*_EVENTS, "noun.phenomenon"})
    uses = [count + 1 for count in wordnet.sense_counts(lemma, "n")]
    as_event = sum(n for n, sense in zip(uses, senses, strict=True) if sense.category in _EVENTS)
    return as_event > _EVENT_SHARE * sum(uses)


def _slots(tree: Tree, noun: int) -> Iterator[tuple[int, ArgumentRole, float]]:
    phrases = _phrases(tree, noun)
    roles = {"of": ArgumentRole.OBJECT, "by": ArgumentRole.SUBJECT}
    for token in phrases:
        yield token, roles.get(tree.preposition(token), ArgumentRole.PREPOSITIONAL_OBJECT), 1.0
    has_object = any(tree.preposition(token) == "of" for token in phrases)
    for token in tree.find(noun, "poss", "compound")[-1:]:
        yield token, ArgumentRole.SUBJECT if has_object else ArgumentRole.OBJECT, _UNSURE


def _phrases(tree: Tree, noun: int) -> list[int]:
    prepositions = tree.find(noun, "prep", "agent")
    if not prepositions:  # "the melting and freezing of water"
        prepositions = [
            preposition
            for other in tree.conjuncts(noun)[1:]
            if names_event(tree.lemmas[other].lower()) and not tree.find(other, "det")
            for preposition in tree.find(other, "prep")
        ]
    phrases = [token for word in prepositions for token in tree.find(word, "pobj")]
    for token in phrases[:1]:  # the parser often hangs "into vapor" on "water", not "conversion"
        if tree.preposition(token) == "of" and not names_event(tree.lemmas[token].lower()):
            phrases += [
                lower
                for word in tree.find(token, "prep")
                if tree.words[word] in ("by", "into", "to", "from", "through")
                for lower in tree.find(word, "pobj")
            ]
    return phrases
