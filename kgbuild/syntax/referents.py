"""What a sentence speaks of: events, entities, and the compounds and coordinations of those."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from kgbuild.syntax.argument import Argument, ArgumentRole
from kgbuild.syntax.rules import antecedent, is_predicate, links_of
from kgbuild.syntax.tree import NOMINAL, Tree

_MODIFIERS = ("aux", "auxpass", "advmod", "neg")


@dataclass(frozen=True, slots=True)
class Referent:
    """Whatever gets a variable."""

    token: int
    """The word, the conjunction of a coordination or the last word of a compound."""
    is_event: bool = False
    members: tuple["Referent", ...] = ()
    is_compound: bool = False


class Referents:
    """The referents of one sentence, and those that fill each verb's roles."""

    def __init__(self, tree: Tree, arguments: Sequence[Argument]) -> None:
        self.tree = tree
        arguments = [*arguments, *_copula_arguments(tree, arguments)]
        verbs, heads = {a.verb for a in arguments}, {a.head for a in arguments}
        self.words: dict[int, Referent] = {}
        for token in range(len(tree)):
            if token in verbs or (token not in heads and is_predicate(tree, token)):
                self.words[token] = Referent(token, is_event=True)
            elif token in heads or _is_entity(tree, token):
                self.words[token] = Referent(token)
        self.phrases = dict(self.words)
        """The referent of a token together with the compound that it is in."""
        self._join_compounds(heads)
        self.coordinations: dict[int, Referent] = {}
        self.fillers: dict[tuple[int, ArgumentRole], list[Referent]] = defaultdict(list)
        slots = defaultdict(list)
        for argument in sorted(arguments, key=lambda argument: -argument.score):
            slots[argument.verb, argument.role, argument.preposition].append(argument.head)
        for (verb, role, _), tokens in slots.items():
            self.fillers[verb, role] += self._gather(tokens)
        for token, tag in enumerate(tree.tags):
            if tag == "CC" and tree.deps[token] != "preconj" and token not in self.coordinations:
                members = self._conjuncts(token, {self.phrases[head] for head in heads})
                self._coordinate(token, members)

    def _is_thing(self, token: int) -> bool:
        return token in self.words and not self.words[token].is_event

    def _join_compounds(self, heads: set[int]) -> None:
        tree, compounds = self.tree, defaultdict(list)
        for token in filter(self._is_thing, self.words):
            last = tree.phrase_head(token)
            apart = not self._is_thing(last) or (token in heads and last in heads)
            compounds[token if apart else last].append(token)
        for last, tokens in compounds.items():
            if len(tokens) > 1:
                members = tuple(self.words[token] for token in tokens)
                self.phrases |= dict.fromkeys(tokens, Referent(last, False, members, True))

    def _gather(self, tokens: list[int]) -> list[Referent]:
        """Give the coordination of a slot's heads if a conjunction joins them, or else each."""
        members = list(dict.fromkeys(self.phrases[token] for token in tokens))
        joints = [t for t in range(min(tokens), max(tokens)) if self.tree.tags[t] == "CC"]
        joined = self._coordinate(joints[-1], members) if joints else None
        return [joined] if joined else members

    def _coordinate(self, joint: int, members: list[Referent]) -> Referent | None:
        if len(members) > 1:
            ordered = tuple(sorted(members, key=lambda member: member.token))
            self.coordinations.setdefault(joint, Referent(joint, members[0].is_event, ordered))
        return self.coordinations.get(joint)

    def _conjuncts(self, joint: int, arguments: set[Referent]) -> list[Referent]:
        tree = self.tree
        first = tree.heads[joint]
        while tree.deps[first] == "conj" and not tree.find(tree.heads[first], "cc"):
            first = tree.heads[first]  # "A, B and C" is one list, and "A and B or C" two
        tokens = sorted(tree.conjuncts(first))
        tokens = [t for t in tokens if t < joint] + [t for t in tokens if t > joint][:1]
        members = [self.phrases[token] for token in tokens if token in self.phrases]
        if len(members) > 1 and all(member.is_event for member in members):
            return members
        if len(members) > 1 and not any(m.is_event or m in arguments for m in members):
            return members
        # The identifier overruled the parse, which took a verb for a noun or a clause for a list.
        events = [word for word in self.words.values() if word.is_event]
        before = [event for event in events if event.token < joint][-1:]
        after = [event for event in events if event.token > joint][:1]
        return before + after if after and self._opens_clause(joint, after[0].token) else []

    def _opens_clause(self, joint: int, verb: int) -> bool:
        between = [t for t in range(joint + 1, verb) if self.tree.deps[t] not in _MODIFIERS]
        subjects = (
            self.fillers[verb, ArgumentRole.SUBJECT] + self.fillers[verb, ArgumentRole.OBJECT]
        )
        return not between or any(joint < subject.token < verb for subject in subjects)


def _is_entity(tree: Tree, token: int) -> bool:
    return (
        tree.pos[token] in NOMINAL
        and tree.tags[token] not in ("PRP$", "WP$", "EX")
        and tree.deps[token] not in ("det", "nummod", "amod", "mark")
        and antecedent(tree, token) is None
        and any(map(str.isalnum, tree.words[token]))
    )


def _copula_arguments(tree: Tree, arguments: Sequence[Argument]) -> list[Argument]:
    """The identifier passes over the copula, but a logic form needs "ice is a solid" too."""
    verbs = {argument.verb for argument in arguments}
    found = []
    for verb, lemma in enumerate(tree.lemmas):
        if lemma != "be" or verb in verbs or tree.deps[verb] in ("aux", "auxpass"):
            continue
        found += [Argument(verb, link.head, link.role) for link in links_of(tree, verb)]
        for complement in tree.find(verb, "attr"):
            heads = [t for t in tree.conjuncts(complement) if t not in verbs]
            found += [Argument(verb, head, ArgumentRole.OBJECT) for head in heads]
    return found
