"""What a sentence says around a term that hints whether the term names a process."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from kgbuild.corpus.discovery.terms import (
    EVENT_CATEGORIES,
    TOKEN,
    classify,
    find_terms,
    may_be_event,
    read_table,
    singular,
)
from kgbuild.lexicon import wordnet

ANY = "any"
"""Counted at every use of a term as a whole noun phrase."""
INSIDE = "inside"
"""Counted when the term ends a longer one."""
HEADING = "heading"
AS_PROCESS, AS_REACTION, AS_METHOD, AS_EVENT, AS_THING = DEFINITIONS = tuple(
    f"defined as {kind}" for kind in ("process", "reaction", "method", "event", "thing")
)
EXPLAINED = "explained"
"""The plainest definition: "X is the process by which..."."""
LONGEST_TERM = 3

_MARKS = str.maketrans({"’": "'", "‐": "-", "‑": "-", "–": "-"} | dict.fromkeys('“”"*_'))
_APPOSITIVES = ("process", "term", "word", "phenomenon", "effect")
_ARTICLES = {"a": "a", "an": "a", "the": "the"}
_COPULA = re.compile(
    r"(?:\( [^()]{1,60}\) |, (?:or|also) [^,]{1,60}, )?"
    r"(?::|(?:is|are)(?: defined as| the name for)?(?= (?:an?|the|one|any) )|refers? to|means"
    r"|(?:, which is|[,—-])(?= (?:an?|the) (?:\S+ )?process )) "
)
_EXPLAINING = re.compile(r"(?:by|in|through) which|where")
_KIND_OF = ("type", "form", "kind", "series", "set", "sequence", "mode")
_REACH = 14


def cued_terms(sentence: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each term of a sentence that might name a process, with the cues at that place.

    >>> dict(cued_terms("Rocks crack by a process called frost wedging."))["frost wedging"]
    ['any', 'called _', 'defined as process', '_ stop']
    """
    written, tokens, classes = _read(sentence)
    for start, end in find_terms(classes):
        if end - start > 1 and tokens[start] in _APPOSITIVES:  # "the term osmosis"
            start += 1
        head = singular(tokens[end - 1])
        if written[end - 1].isupper():  # an acronym repeats a name that is given in full
            continue
        is_event = may_be_event(head) or classes[end - 1] == "o"
        if not is_event and "process" not in tokens:
            continue
        cues = [ANY, *_cues(tokens, classes, start, end)]
        if not is_event and AS_PROCESS not in cues:
            continue
        if head != tokens[end - 1]:
            cues.append("plural")
        if start and written[start].istitle():
            cues.append("capital")
        words = [*map(_cased, written[start : end - 1]), head]
        if len(words) <= LONGEST_TERM:
            yield " ".join(words), cues
        if classes[end - 1] != "o":
            for cut in range(max(1, len(words) - LONGEST_TERM), len(words)):
                yield " ".join(words[cut:]), [INSIDE]
            if head == "process" and len(words) > 1 and may_be_event(words[-2]):
                yield " ".join(words[-LONGEST_TERM - 1 : -1]), ["_ process"]


def heading_terms(heading: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the terms of a heading, told apart by whether they are all of it."""
    title = re.sub(r"^[\d. ]*(?:the |what is )?|\W+$", "", heading.lower())
    for term, cues in cued_terms(heading):
        if ANY in cues:
            yield term, [HEADING if title in (term.lower(), f"{term.lower()}s") else "in heading"]


def cue_names() -> list[str]:
    """List every cue that can be counted."""
    listed = sorted({*_phrases("before").values(), *_phrases("after").values()})
    built_in = [ANY, INSIDE, HEADING, "in heading", "plural", "capital", "a _", "the _", "first"]
    return [*built_in, "subject", EXPLAINED, *DEFINITIONS, *listed]


def _read(sentence: str) -> tuple[list[str], list[str], str]:
    text = sentence.lower() if sentence.isupper() else sentence
    written = TOKEN.findall(text.translate(_MARKS))
    tokens = [token.lower() for token in written]
    return written, tokens, classify(tokens)


def _cased(word: str) -> str:
    """Keep the capitals of an acronym only."""
    return word if any(map(str.isupper, word.partition("-")[0][1:])) else word.lower()


def _cues(tokens: Sequence[str], classes: str, start: int, end: int) -> Iterator[str]:
    if start and tokens[start - 1] in _ARTICLES:
        start -= 1
        yield f"{_ARTICLES[tokens[start]]} _"
    before = _longest("before", [tokens[max(0, start - n) : start] for n in (3, 2, 1)])
    after = _longest("after", [tokens[end : end + n] for n in (3, 2, 1)])
    if before:
        yield before
    if before == "called _" and after != "_ of":
        yield from _kind_before(tokens, classes, start)
    if not start:
        yield "first"
    if not start or tokens[start - 1] in (",", ";", ":", "that"):
        copula = _COPULA.match(" ".join(tokens[end : end + _REACH]))
        if copula and not (start and copula[0] == ": "):
            yield from _kind_after(tokens, classes, end + copula[0].count(" "))
    if after:
        yield after
    if classes[end : end + 1] == "v":
        yield "subject"


def _longest(side: str, phrases: Sequence[Sequence[str]]) -> str:
    known = _phrases(side)
    return next(filter(None, (known.get(" ".join(phrase)) for phrase in phrases)), "")


def _kind_after(tokens: Sequence[str], classes: str, at: int) -> Iterator[str]:
    """Class the noun that a definition opens with: "X is a type of *weathering* that..."."""
    for start, end in find_terms(classes[at : at + _REACH]):
        if set(classes[at : at + start]) & set("mxv") or "not" in tokens[at : at + start]:
            return
        nouns = [singular(token) for token in tokens[at + start : at + end]]
        if nouns[-1] not in _KIND_OF or tokens[at + end : at + end + 1] != ["of"]:
            yield _kind("process" if "process" in nouns else nouns[-1])
            if nouns[-1] == "process" and _EXPLAINING.match(" ".join(tokens[at + end :][:2])):
                yield EXPLAINED
            return


def _kind_before(tokens: Sequence[str], classes: str, at: int) -> Iterator[str]:
    """Class the noun being named: "a *process* called X", "the *loss* of water is called X"."""
    named = max((i for i in range(at) if classes[i] in "nsbBzZgvxa."), default=0)
    while named and tokens[named] in (",", "referred"):
        named -= 1
    if classes[named] != "x":
        if classes[named] in "nsbBzZg":
            yield _kind(singular(tokens[named]))
    elif named and tokens[named - 1] == "process":
        yield AS_PROCESS
    elif tokens[0] in ("the", "this", "a", "an", "such", "these"):
        yield from _kind_after(tokens, classes, 0)


@lru_cache(maxsize=1 << 14)
def _kind(noun: str) -> str:
    if noun in _listed_kinds():
        return _listed_kinds()[noun]
    senses = wordnet.senses(noun, "n")
    if not senses or noun.endswith("ing"):
        return AS_EVENT if noun.endswith(("ing", "ion", "sis")) else AS_THING
    events = [sense.category in EVENT_CATEGORIES for sense in senses]
    is_event = events[0] or (any(events[:3]) and noun.endswith(("ion", "sis", "ment")))
    return AS_EVENT if is_event else AS_THING


@cache
def _phrases(side: str) -> dict[str, str]:
    return {
        phrase: f"{cue} _" if side == "before" else f"_ {cue}"
        for place, cue, phrases in read_table("cues")
        if place == side
        for phrase in phrases.split(", ")
    }


@cache
def _listed_kinds() -> dict[str, str]:
    rows = read_table("definitions")
    return {noun: f"defined as {kind}" for kind, nouns in rows for noun in nouns.split()}
