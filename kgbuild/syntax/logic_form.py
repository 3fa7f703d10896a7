"""Logic forms (Rus 2004): a predicate for each content word, tied together by variables."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kgbuild.lexicon.wordnet import base_form
from kgbuild.syntax.analysis import sentences_of
from kgbuild.syntax.arguments import Argument, ArgumentRole, find_arguments
from kgbuild.syntax.notation import EMPTY, LogicForm, Predicate
from kgbuild.syntax.pipeline import parse
from kgbuild.syntax.referents import Referent, Referents
from kgbuild.syntax.tree import Tree

if TYPE_CHECKING:
    from spacy.tokens import Doc

_CORE = (ArgumentRole.SUBJECT, ArgumentRole.OBJECT, ArgumentRole.INDIRECT_OBJECT)
_QUANTIFIERS = frozenset({"all", "both", "each", "every", "no"})


def logic_forms(text: str) -> list[LogicForm]:
    """Give the logic form of each sentence of a text.

    >>> print(*logic_forms("Water is heated by the sun."))
    water:n_(x1) & heat:v_(e1, x2, x1) & sun:n_(x2)
    """
    docs = parse(sentences_of(text))
    return list(map(build_logic_form, docs, find_arguments(docs)))


def build_logic_form(doc: "Doc", arguments: Sequence[Argument]) -> LogicForm:
    """Give the logic form of a parsed sentence that has those arguments."""
    return LogicForm(tuple(_Writer(doc, arguments).predicates()), doc.text)


class _Writer:
    def __init__(self, doc: "Doc", arguments: Sequence[Argument]) -> None:
        self.tree = Tree.from_doc(doc)
        self.referents = referents = Referents(self.tree, arguments)
        self.filling = {filler for fillers in referents.fillers.values() for filler in fillers}
        self.filling |= {member for filler in self.filling for member in filler.members}
        # As in the paper, verbs are numbered before their coordinations, and wholes before parts.
        everything = {*referents.words.values(), *referents.phrases.values()}
        everything |= set(referents.coordinations.values())
        events = sorted(
            (r for r in everything if r.is_event), key=lambda r: (bool(r.members), r.token)
        )
        things = sorted((r for r in everything if not r.is_event), key=_opening)
        self.variables = {referent: f"e{number}" for number, referent in enumerate(events, 1)}
        self.variables |= {referent: f"x{number}" for number, referent in enumerate(things, 1)}

    def predicates(self) -> Iterator[Predicate]:
        referents = self.referents
        for token in range(len(self.tree)):
            if token in referents.coordinations:
                yield self._link(self.tree.words[token], referents.coordinations[token])
            elif token not in referents.words:
                yield from self._modifier(token)
            elif referents.words[token].is_event:
                yield self._verb(token)
            else:
                yield from self._noun(token)

    def _link(self, name: str, whole: Referent) -> Predicate:
        return Predicate(name, "", self._names(whole, *whole.members))

    def _names(self, *referents: Referent) -> tuple[str, ...]:
        return tuple(self.variables[referent] for referent in referents)

    def _verb(self, verb: int) -> Predicate:
        tree, referents = self.tree, self.referents
        core = [self._names(*referents.fillers[verb, role][:1]) or (EMPTY,) for role in _CORE]
        slots = [self.variables[referents.words[verb]], *(names[0] for names in core)]
        while slots[-1] == EMPTY:
            slots.pop()
        adjuncts = set(referents.fillers[verb, ArgumentRole.PREPOSITIONAL_OBJECT])
        bare = (referents.phrases.get(token) for token in tree.find(verb, "npadvmod"))
        adjuncts |= {phrase for phrase in bare if phrase and phrase not in self.filling}
        particles = [tree.words[token] for token in tree.find(verb, "prt")]
        name = "_".join([self._lemma(verb, "v"), *particles])
        return Predicate(name, "v", tuple(slots), self._names(*sorted(adjuncts, key=_opening)))

    def _noun(self, noun: int) -> Iterator[Predicate]:
        tree, word, phrase = self.tree, self.referents.words[noun], self.referents.phrases[noun]
        if phrase.is_compound and phrase.members[0] == word:
            yield self._link("nn", phrase)
        yield Predicate(self._lemma(noun, "n"), "n", self._names(word))
        if tree.deps[noun] == "poss" and (owned := self.referents.phrases.get(tree.heads[noun])):
            yield Predicate("of", "", self._names(owned, phrase))

    def _modifier(self, token: int) -> Iterator[Predicate]:
        tree = self.tree
        tag, dep, word = tree.tags[token], tree.deps[token], tree.words[token]
        target = self._target(token)
        if target is None or not any(map(str.isalnum, word)):
            return
        if dep in ("prep", "agent"):
            for head in tree.find(token, "pobj"):
                phrase = self.referents.phrases.get(head)
                if phrase and phrase not in self.filling:
                    yield Predicate(word, "", self._names(target, self._whole(phrase)))
        elif tag[:2] == "RB" and dep != "prt":
            yield Predicate(self._lemma(token, "r"), "r", self._names(target))
        elif (
            tag[:2] == "JJ" or dep in ("amod", "nummod") or (word in _QUANTIFIERS and "det" in dep)
        ):
            name = word if tag[:1] == "V" else self._lemma(token, "a")
            yield Predicate(name, "a", self._names(target))

    def _target(self, token: int) -> Referent | None:
        """Give the nearest referent above a modifier."""
        tree, referents, adjectival = self.tree, self.referents, False
        while tree.heads[token] != token:
            adjectival |= tree.tags[token][:2] == "JJ"
            token = tree.heads[token]
            if token in referents.phrases:
                # "The sky is blue" describes the subject, and "it keeps us warm" the object.
                roles = (ArgumentRole.OBJECT, ArgumentRole.SUBJECT) if adjectival else ()
                holders = (filler for role in roles for filler in referents.fillers[token, role])
                return next(holders, referents.phrases[token])
        return None

    def _whole(self, phrase: Referent) -> Referent:
        wholes = (c for c in self.referents.coordinations.values() if c.members[0] == phrase)
        return next(wholes, phrase)

    def _lemma(self, token: int, pos: str) -> str:
        tree, word = self.tree, self.tree.words[token]
        if pos in "nv" and (pos == "v") != (tree.tags[token][:1] == "V"):  # the tagger was wrong
            return base_form(word, pos) or word
        return "_".join((tree.lemmas[token] or word).split())


def _opening(referent: Referent) -> tuple[int, int]:
    """Order referents by their first word, with a whole before its parts."""
    if not referent.members:
        return referent.token, 0
    first, depth = _opening(referent.members[0])
    return first, depth - 1
