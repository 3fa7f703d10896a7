"""Logical arguments as far as they follow from a correct dependency parse."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from kgbuild.syntax.argument import ArgumentRole
from kgbuild.syntax.tree import NOMINAL, RELATIVE_PRONOUNS, Tree

_PREPOSITIONS = ("prep", "agent", "dative")
_VERB_CHAIN = ("conj", "xcomp", "ccomp")


class Route(StrEnum):
    """How a verb comes by an argument."""

    OWN = "own"
    SHARED = "shared"
    """From a verb coordinated with it."""
    CONTROL = "control"
    RELATIVE = "relative"
    GAP = "gap"
    """The noun that a relative clause without a pronoun modifies."""


class Link(NamedTuple):
    """An argument that the rules found."""

    verb: int
    head: int
    role: ArgumentRole
    route: Route


def is_predicate(tree: Tree, token: int) -> bool:
    """Say whether a token is a main verb. Existential "be" is one, and a copula is not."""
    if tree.lemmas[token] == "be":
        return bool(tree.find(token, "expl"))
    return tree.pos[token] in ("VERB", "AUX") and tree.deps[token] not in (
        "aux", "auxpass", "amod", "compound", "prep",
    )  # fmt: skip


def is_passive(tree: Tree, verb: int) -> bool:
    """Say whether a verb is passive, with its own auxiliary, a shared one or none."""
    if tree.find(verb, "auxpass", "nsubjpass", "agent"):
        return True
    if tree.tags[verb] != "VBN" or tree.find(verb, "aux", "nsubj"):
        return False
    first = tree.first_conjunct(verb)
    if first == verb:
        return tree.deps[verb] != "ROOT" or not tree.find(verb, "dobj")
    return tree.lemmas[first] == "be" or is_passive(tree, first)


def apply_rules(tree: Tree) -> list[Link]:
    """Give the arguments of every main verb."""
    verbs = (token for token, pos in enumerate(tree.pos) if pos in ("VERB", "AUX"))
    return [link for verb in verbs if is_predicate(tree, verb) for link in links_of(tree, verb)]


def links_of(tree: Tree, verb: int) -> list[Link]:
    """Give the arguments of one verb, each head once."""
    links: dict[int, Link] = {}
    for token, role, route in _slots(tree, verb):
        if (noun := antecedent(tree, token)) is not None:
            token, route = noun, Route.RELATIVE
        for head in tree.conjuncts(token):
            if head != verb and (head == token or tree.pos[head] not in ("VERB", "AUX")):
                links.setdefault(head, Link(verb, head, role, route))
    return list(links.values())


def _slots(tree: Tree, verb: int) -> Iterator[tuple[int, ArgumentRole, Route]]:
    passive = is_passive(tree, verb)
    objects = tree.find(verb, "dobj")
    subjects = _surface_subjects(tree, verb)
    promoted = ArgumentRole.INDIRECT_OBJECT if objects else ArgumentRole.OBJECT
    for token, route in subjects:
        yield token, promoted if passive else ArgumentRole.SUBJECT, route
    for token in objects + _raised_objects(tree, verb):
        yield token, ArgumentRole.OBJECT, Route.OWN
    for token in tree.find(verb, "dative"):
        if tree.pos[token] != "ADP":
            yield token, promoted, Route.OWN
    stranded = False
    for preposition in _prepositions(tree, verb):
        agent = passive and tree.words[preposition] == "by"
        stranded |= not tree.children[preposition]
        for token in tree.find(preposition, "pobj"):
            role = ArgumentRole.SUBJECT if agent else ArgumentRole.PREPOSITIONAL_OBJECT
            yield token, role, Route.OWN
    if not objects and not passive:
        for token in _shared_objects(tree, verb):
            yield token, ArgumentRole.OBJECT, Route.SHARED
    first = tree.first_conjunct(verb)
    if tree.deps[first] == "relcl" and tree.find(first, "nsubj", "nsubjpass"):
        opening = min(tree.children[first])
        if tree.tags[opening][:1] != "W" and tree.words[opening] != "that":
            if stranded:
                yield tree.heads[first], ArgumentRole.PREPOSITIONAL_OBJECT, Route.GAP
            elif not (objects or passive or tree.find(verb, "xcomp", "ccomp")):
                yield tree.heads[first], ArgumentRole.OBJECT, Route.GAP


def _surface_subjects(tree: Tree, verb: int) -> list[tuple[int, Route]]:
    route = Route.OWN
    while True:
        own = tree.find(verb, "nsubj", "nsubjpass")
        if own or tree.find(verb, "expl"):
            return [(token, route) for token in own or tree.find(verb, "attr")]
        dep, above = tree.deps[verb], tree.heads[verb]
        if dep == "acl" and tree.tags[verb] in ("VBG", "VBN"):
            return [(above, Route.RELATIVE)]
        if dep == "xcomp" and (controllers := tree.find(above, "dobj")):
            return [(token, Route.CONTROL) for token in controllers]
        if above == verb or dep not in ("conj", "xcomp", "acomp", "oprd"):
            return []
        if route is Route.OWN:
            route = Route.SHARED if dep == "conj" else Route.CONTROL
        verb = above


def _raised_objects(tree: Tree, verb: int) -> list[int]:
    """The parser puts "it" under "melt" in "make it melt", and it is an object of "make" too."""
    return [
        token
        for clause in tree.find(verb, "ccomp")
        if _is_untensed(tree, clause) and not tree.find(clause, "mark")
        for token in tree.find(clause, "nsubj", "nsubjpass")
        if token > verb
    ]


def _is_untensed(tree: Tree, clause: int) -> bool:
    opening = min([clause, *tree.find(clause, "aux", "auxpass")])
    return tree.tags[opening] not in ("VBD", "VBZ", "VBP", "MD")


def _prepositions(tree: Tree, verb: int) -> list[int]:
    found = [token for token in tree.find(verb, *_PREPOSITIONS) if tree.pos[token] not in NOMINAL]
    for preposition in found:  # "out of", "from A to B", "in A and on B"
        below = tree.find(preposition, "prep", "conj", "pcomp")
        found += [token for token in below if tree.pos[token] == "ADP"]
    return found


def _shared_objects(tree: Tree, verb: int) -> list[int]:
    """Give the object of "catches" to "throws" in "throws and catches the ball"."""
    while later := tree.find(verb, "conj"):
        if any(verb < c < later[0] for c in tree.find(verb, "prep", "xcomp", "ccomp", "acomp")):
            break
        verb = later[0]
        if tree.find(verb, "nsubj", "nsubjpass", "aux", "auxpass"):
            break
        if objects := tree.find(verb, "dobj"):
            return objects
    return []


def antecedent(tree: Tree, token: int) -> int | None:
    """Give the noun that a token stands for, if it is a relative pronoun."""
    if tree.words[token] not in RELATIVE_PRONOUNS:
        return None
    for above in tree.climb(token, ("nsubj", "nsubjpass", "dobj", "pobj", "prep", *_VERB_CHAIN)):
        if tree.deps[above] == "relcl" and token < above:
            return tree.heads[above]
    return None
