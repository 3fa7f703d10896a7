"""The roles in a description, read from its verbs and prepositions.

A parser would cost seconds to load, and errs most on just such short sentences and fragments.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from kgbuild.lexicon import wordnet
from kgbuild.recognition.terms import TOKEN, cues, term
from kgbuild.role import Role

_VERBS = ("make", "use", "become", "change", "verb")
_PREPOSITIONS = {"source": Role.UNDERGOER, "goal": Role.RESULT, "means": Role.ENABLER}
_BEFORE_NOUN = ("determiner", "of", "source", "means", "place")
_IN_PHRASE = ("noun", "determiner", "of", "and")
_BEFORE_VERB = ("helper", "pronoun", "relative")


@dataclass(frozen=True, slots=True)
class Clue:
    """A noun phrase or a verb, with the role that it seems to have."""

    words: tuple[str, ...]
    role: Role
    """None for a phrase that only sets the scene."""
    sure: bool = True
    """Whether a cue gave the role, and not just the phrase's place beside some verb."""


@dataclass(slots=True)
class _Unit:
    """A cue, a verb or a run of nouns and adjectives."""

    kind: str
    words: list[str] = field(default_factory=list)
    role: Role | None = None
    sure: bool = True


def find_clues(text: str) -> list[Clue]:
    """Give a text's noun phrases and verbs in order.

    >>> [(*clue.words, clue.role.value) for clue in find_clues("Ice is made from water.")]
    [('ice', 'result'), ('made', 'action'), ('water', 'undergoer')]
    """
    units = _units(TOKEN.findall(text.lower()))
    for index, unit in enumerate(units):
        if unit.kind in _PREPOSITIONS or unit.kind in ("place", "denial"):
            _assign(_list(units, index, 1), _PREPOSITIONS.get(unit.kind, Role.NONE))
        elif unit.kind == "noun":
            _read_noun(units, index)
    for index, unit in enumerate(units):
        if unit.kind in _VERBS:
            _read_verb(units, index)
    return [
        Clue(tuple(unit.words), unit.role or Role.NONE, unit.sure)
        for unit in units
        if unit.kind == "noun" or unit.kind in _VERBS
    ]


def _read_noun(units: list[_Unit], index: int) -> None:
    """Read "the production of oxygen" and "oxygen is a product"."""
    head = units[index].words[-1]
    kind = cues().get(wordnet.base_form(head, "n") or head) or cues().get(term(head), "")
    following = [unit.kind for unit in units[index + 1 : index + 2]]
    if kind in ("make", "use") and following == ["of"]:
        _assign(_list(units, index + 1, 1), Role.RESULT if kind == "make" else Role.UNDERGOER)
    elif kind in ("product", "ingredient"):
        role = Role.RESULT if kind == "product" else Role.UNDERGOER
        link = index - 1 - (units[index - 1].kind == "determiner")
        if units[link].kind in ("be", ","):
            _assign(_subjects(units, link), role)
        link = next((n for n in range(index, len(units)) if units[n].kind not in _IN_PHRASE), 0)
        if units[link].kind == "be" or following == [","]:
            _assign(_list(units, link, 1), role)


def _read_verb(units: list[_Unit], index: int) -> None:
    verb = units[index]
    verb.role = Role.ACTION
    before = index
    while before and units[before - 1].kind in ("be", "helper", "relative"):
        before -= 1
    subjects, objects = _subjects(units, before), _list(units, index, 1)
    passive = any(u.kind == "be" for u in units[before:index]) and verb.words[0][-3:] != "ing"
    acts = bool(objects) and not passive
    has_goal = _has_goal(units, index)
    if verb.kind == "make" and not (has_goal and not objects):
        _assign(objects, Role.RESULT)
        _assign(subjects, Role.ENABLER if acts else Role.RESULT, sure=not acts)
    elif verb.kind == "become" and not has_goal:
        _assign(subjects, Role.UNDERGOER)
        _assign(objects, Role.RESULT)
    else:
        sure = has_goal or verb.kind != "verb"
        _assign(subjects, Role.ENABLER if acts else Role.UNDERGOER, sure=sure and not acts)
        _assign(objects, Role.UNDERGOER, sure=sure)


def _has_goal(units: list[_Unit], verb: int) -> bool:
    kinds = (unit.kind for unit in units[verb + 1 :])
    return next((kind for kind in kinds if kind not in (*_IN_PHRASE, "source")), "") == "goal"


def _subjects(units: list[_Unit], verb: int) -> list[_Unit]:
    """Look back from a verb, past phrases such as "in the pan"."""
    while (found := _list(units, verb, -1)) and found[-1].role is Role.NONE:
        verb = next(n for n, unit in enumerate(units) if unit is found[-1]) - 1
        verb -= units[verb].kind == "determiner"
        if verb < 1:
            return []
    return found


def _list(units: list[_Unit], index: int, step: int) -> list[_Unit]:
    """Collect the noun phrases next to a unit, joined by "and", "of" or commas."""
    found: list[_Unit] = []
    listing = step > 0  # looking back, a comma joins only once an "and" has shown a list
    for at in range(index + step, len(units) if step > 0 else -1, step):
        kind = units[at].kind
        listing = listing or kind == "and"
        joins = bool(found) and (kind in ("and", "of") or (kind == "," and listing))
        if kind == "noun" and not (step > 0 and found and _opens_clause(units, at)):
            found.append(units[at])
        elif kind != "determiner" and not joins:
            break
    return found


def _opens_clause(units: list[_Unit], noun: int) -> bool:
    """Tell the "ice" of "heat is lost and ice forms" from a further object."""
    joined = any(unit.kind in ("and", ",") for unit in units[max(noun - 2, 0) : noun])
    return joined and any(u.kind in (*_VERBS, "be", "helper") for u in units[noun + 1 : noun + 2])


def _assign(units: list[_Unit], role: Role, *, sure: bool = True) -> None:
    for unit in units:
        if unit.role is None or (sure and not unit.sure):
            unit.role, unit.sure = role, sure


def _units(words: list[str]) -> list[_Unit]:
    units = [_Unit("clause")]
    for kind, taken in _tag(words):
        if kind == "verb" and units[-1].words == ["to"] and _is_also_noun(taken[0]):
            kind = "noun"
        if kind == "noun" == units[-1].kind:
            units[-1].words += taken
        elif kind in _VERBS and units[-1].words == ["to"]:
            units[-1] = _Unit(kind, taken)
        else:
            units.append(_Unit(kind, taken))
    return units


def _tag(words: list[str]) -> Iterator[tuple[str, list[str]]]:
    at, previous = 0, "clause"
    while at < len(words):
        word = words[at]
        verb, verb_share = _as_verb(word)
        length = next(
            (n for n in (3, 2) if " ".join([verb or word, *words[at + 1 : at + n]]) in cues()), 1
        )
        taken = words[at : at + length]
        kind = _kind(taken, verb, verb_share, previous, words[at + 1 : at + 2])
        if kind:
            yield kind, taken
            previous = kind
        at += length


def _kind(taken: list[str], verb: str, share: float, previous: str, following: list[str]) -> str:
    word = taken[0]
    if word in ("and", "or", "of", ","):
        return "and" if word == "or" else word
    if not word[0].isalnum():
        return "clause"
    listed = cues().get(" ".join(taken), "")
    if listed and listed not in (*_VERBS, "frame", "product", "ingredient"):
        return listed
    if not term(word):
        return ""
    cue = cues().get(" ".join([verb, *taken[1:]]), "")
    if len(taken) > 1:
        return cue or "noun"
    after = cues().get(following[0], "") if following else ""
    needed = 0.02 if previous in _BEFORE_VERB or after == "determiner" else 0.6
    if cue in _VERBS or (previous == "noun" and word != verb and after in _PREPOSITIONS):
        needed = min(needed, 0.1)
    if previous in _BEFORE_NOUN and not (word.endswith("ing") and previous != "determiner"):
        needed = 1
    if (previous in _VERBS and word[-3:] != "ing") or (previous == "clause" and word == verb):
        needed = 1
    if share > needed:
        return cue if cue in _VERBS else "verb"
    return "" if _is_adverb(word) else "noun"


@lru_cache(maxsize=1 << 16)
def _as_verb(word: str) -> tuple[str, float]:
    """Give a word's lemma as a verb, and the share of its uses in which it is one."""
    if not (verb := wordnet.base_form(word, "v")):
        return "", 0.0
    others = [(wordnet.base_form(word, pos), pos) for pos in "na"]
    uses = wordnet.tag_count(verb, "v") + 1
    return verb, uses / (uses + sum(wordnet.tag_count(w, pos) + 1 for w, pos in others if w))


def _is_adverb(word: str) -> bool:
    return word in ("back", "away") or (word.endswith("ly") and not wordnet.senses(word, "n"))


def _is_also_noun(word: str) -> bool:
    """Tell "turns to steam" from "is used to measure"."""
    senses = wordnet.senses(wordnet.base_form(word, "n") or word, "n")
    return bool(senses) and senses[0].category in ("noun.substance", "noun.object", "noun.shape")
