"""The roles in a description, read from its verbs and prepositions.

A parser would cost seconds to load, and errs most on just such short sentences and fragments.
"""

from dataclasses import dataclass

from kgbuild.lexicon import wordnet
from kgbuild.recognition.chunks import VERBS, Chunk, find_chunks
from kgbuild.recognition.terms import cues, term
from kgbuild.role import Role

_PREPOSITIONS = {"source": Role.UNDERGOER, "goal": Role.RESULT, "means": Role.ENABLER}
_IN_PHRASE = ("noun", "determiner", "of", "and")


@dataclass(frozen=True, slots=True)
class Clue:
    """A noun phrase or a verb, with the role that it seems to have."""

    words: tuple[str, ...]
    role: Role
    """None for a phrase that only sets the scene."""
    sure: bool = True
    """Whether a cue gave the role, and not just the phrase's place beside some verb."""


def find_clues(text: str) -> list[Clue]:
    """Give a text's noun phrases and verbs in order.

    >>> [(*clue.words, clue.role.value) for clue in find_clues("Ice is made from water.")]
    [('ice', 'result'), ('made', 'action'), ('water', 'undergoer')]
    """
    chunks = find_chunks(text)
    for index, chunk in enumerate(chunks):
        if chunk.kind in _PREPOSITIONS or chunk.kind in ("place", "denial"):
            _assign(_list(chunks, index, 1), _PREPOSITIONS.get(chunk.kind, Role.NONE))
        elif chunk.kind == "noun":
            _read_noun(chunks, index)
    subjects: list[Chunk] = []
    for index, chunk in enumerate(chunks):
        if chunk.kind in VERBS:
            subjects = _read_verb(chunks, index, subjects)
        elif chunk.kind == "goal":  # "liquid to gas"
            _assign([c for c in _list(chunks, index, -1) if c.role is None], Role.UNDERGOER)
    return [
        Clue(tuple(chunk.words), chunk.role or Role.NONE, chunk.sure)
        for chunk in chunks
        if chunk.kind == "noun" or chunk.kind in VERBS
    ]


def _read_noun(chunks: list[Chunk], index: int) -> None:
    """Read "the production of oxygen" and "oxygen is a product"."""
    head = chunks[index].words[-1]
    kind = cues().get(wordnet.base_form(head, "n") or head) or cues().get(term(head), "")
    following = [chunk.kind for chunk in chunks[index + 1 : index + 2]]
    if kind in ("make", "use") and following == ["of"]:
        _assign(_list(chunks, index + 1, 1), Role.RESULT if kind == "make" else Role.UNDERGOER)
    elif kind in ("product", "ingredient"):
        role = Role.RESULT if kind == "product" else Role.UNDERGOER
        link = index - 1 - (chunks[index - 1].kind == "determiner")
        if chunks[link].kind in ("be", ","):
            _assign(_subjects(chunks, link), role)
        link = next((n for n in range(index, len(chunks)) if chunks[n].kind not in _IN_PHRASE), 0)
        if chunks[link].kind == "be" or following == [","]:
            _assign(_list(chunks, link, 1), role)


def _read_verb(chunks: list[Chunk], index: int, earlier: list[Chunk]) -> list[Chunk]:
    """Give roles around a verb. Return its subjects, which a verb after "and" shares."""
    verb = chunks[index]
    verb.role = Role.ACTION
    before = index
    while before and chunks[before - 1].kind in ("be", "helper", "relative"):
        before -= 1
    subjects = earlier if chunks[before - 1].kind == "and" else _subjects(chunks, before)
    objects = _list(chunks, index, 1)
    passive = any(c.kind == "be" for c in chunks[before:index]) and verb.words[0][-3:] != "ing"
    has_object = bool(objects) or any(c.kind == "pronoun" for c in chunks[index + 1 : index + 2])
    acts = has_object and not passive
    has_goal = _has_goal(chunks, index)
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
    return subjects


def _has_goal(chunks: list[Chunk], verb: int) -> bool:
    kinds = (chunk.kind for chunk in chunks[verb + 1 :])
    return next((kind for kind in kinds if kind not in (*_IN_PHRASE, "source")), "") == "goal"


def _subjects(chunks: list[Chunk], verb: int) -> list[Chunk]:
    """Look back from a verb, past phrases such as "in the pan"."""
    while (found := _list(chunks, verb, -1)) and found[-1].role is Role.NONE:
        verb = next(n for n, chunk in enumerate(chunks) if chunk is found[-1]) - 1
        verb -= chunks[verb].kind == "determiner"
        if verb < 1:
            return []
    return found


def _list(chunks: list[Chunk], index: int, step: int) -> list[Chunk]:
    """Collect the noun phrases next to a chunk, joined by "and", "of" or commas."""
    found: list[Chunk] = []
    listing = step > 0  # looking back, a comma joins only once an "and" has shown a list
    for at in range(index + step, len(chunks) if step > 0 else -1, step):
        kind = chunks[at].kind
        listing = listing or kind == "and"
        joins = bool(found) and (kind in ("and", "of") or (kind == "," and listing))
        if kind == "noun" and not (step > 0 and found and _opens_clause(chunks, at)):
            found.append(chunks[at])
        elif kind != "determiner" and not joins:
            break
    return found


def _opens_clause(chunks: list[Chunk], noun: int) -> bool:
    """Tell the "ice" of "heat is lost and ice forms" from a further object."""
    joined = any(chunk.kind in ("and", ",") for chunk in chunks[max(noun - 2, 0) : noun])
    return joined and any(c.kind in (*VERBS, "be", "helper") for c in chunks[noun + 1 : noun + 2])


def _assign(chunks: list[Chunk], role: Role, *, sure: bool = True) -> None:
    for chunk in chunks:
        if chunk.role is None or (sure and not chunk.sure):
            chunk.role, chunk.sure = role, sure


def main_terms(text: str) -> set[str]:
    """Give the terms of a text's verbs, or of a mere title's first phrase.

    >>> main_terms("Ice melts in the sun"), main_terms("osmosis in roots")
    ({'melt'}, {'osmosis'})
    """
    chunks = find_chunks(text)
    words = [chunk.words[0] for chunk in chunks if chunk.kind in VERBS]
    if not words and all(chunk.kind not in ("be", "helper", "relative") for chunk in chunks):
        words = next((chunk.words for chunk in chunks if chunk.kind == "noun"), [])
    return set(filter(None, map(term, words)))
