"""Which of the terms in a tally name processes."""

import math
import re
from collections import Counter
from collections.abc import Container

from kgbuild.corpus.discovery.cues import (
    ANY,
    AS_EVENT,
    AS_METHOD,
    AS_PROCESS,
    AS_REACTION,
    AS_THING,
    EXPLAINED,
    HEADING,
)
from kgbuild.corpus.discovery.features import TELLING, is_known
from kgbuild.corpus.discovery.network import score_terms
from kgbuild.corpus.discovery.tally import Usage, by_term
from kgbuild.corpus.discovery.terms import EVENT_ENDING
from kgbuild.corpus.words import word_list
from kgbuild.lexicon import wordnet

THRESHOLD = 0.84
"""The chance of naming a process at which a term is accepted."""
MOST_PROCESSES = 5000
_MANY_PROCESSES = 300
_FEWEST_USES = 3
_MANY_USES = 12
_THRESHOLD_IF_COMMON = 0.73
_LOW_THRESHOLD = 0.3
_NAMING = (AS_PROCESS, AS_REACTION, AS_METHOD, AS_EVENT, HEADING, "called _", "process of _")


def discover(total: Counter[str]) -> list[str]:
    """Name the processes behind a tally, the best supported first.

    >>> from kgbuild.corpus.discovery.tally import tally
    >>> from kgbuild.corpus.passage import Passage
    >>> discover(tally([Passage("Glorbation is the process by which slate turns to jelly.")]))
    ['glorbation']
    """
    usage = by_term(total)
    chances = score_terms(candidates(usage), usage)
    found = {term for term, chance in chances.items() if chance >= _bar(term, usage[term])}
    if len(found) > _MANY_PROCESSES:  # in a library, one passing use describes nothing
        found = {term for term in found if usage[term][ANY] > 1 or usage[term][AS_PROCESS]}
    names = [term for term in found if not _is_paraphrase(term, usage[term], found)]
    names.sort(key=lambda term: (-(chances[term] ** 4) * _support(usage[term]), term))
    return names[:MOST_PROCESSES]


def candidates(usage: Usage) -> list[str]:
    """List the terms of which the corpus says enough to judge them."""
    return sorted(t for t, uses in usage.items() if _is_discussed(t, uses) and _is_name(t, uses))


def _support(uses: Counter[str]) -> float:
    return math.log1p(uses[ANY]) + math.log1p(sum(uses[cue] for cue in TELLING))


def _is_discussed(term: str, uses: Counter[str]) -> bool:
    if not uses[ANY] or uses[ANY] >= _FEWEST_USES:
        return bool(uses[ANY])
    # A phrase that is used once is a passing description, unless the text gives it as a name.
    is_passing = " " in term and uses[ANY] == 1 and not wordnet.senses(term, "n")
    return any(cue in uses for cue in (_NAMING if is_passing else TELLING))


def _is_name(term: str, uses: Counter[str]) -> bool:
    """Refuse a noun for any event at all, unless the text sets out to define it."""
    if term in word_list("generic-events") and 5 * uses[AS_PROCESS] < uses[ANY]:
        return False
    words = term.split()
    return term not in word_list("empty-nouns") and len(set(words)) == len(words)


def _bar(term: str, uses: Counter[str]) -> float:
    """Give the chance that a term needs: less where the text's word is all there is to go by."""
    usual = _THRESHOLD_IF_COMMON if uses[ANY] >= _MANY_USES else THRESHOLD
    is_countable = 2 * (uses["plural"] + uses["a _"]) > uses[ANY]
    if uses[AS_THING] or is_countable:
        return usual
    words = re.split("[ -]", term)
    is_coined = not all(is_known(word) for word in words if word.islower())
    if uses[EXPLAINED] or (is_coined and (uses[AS_PROCESS] or uses["process of _"])):
        return 0
    is_defined = uses[AS_PROCESS] and (" " in term or not wordnet.tag_count(term, "n"))
    looks_named = uses["capital"] or (EVENT_ENDING.search(term) and not is_known(words[-1]))
    is_implied = is_coined and looks_named and any(cue in uses for cue in TELLING)
    return _LOW_THRESHOLD if is_defined or is_implied else usual


def _is_paraphrase(term: str, uses: Counter[str], found: Container[str]) -> bool:
    """Tell "fusion reaction" from a name in its own right, which the text would define."""
    name, _, head = term.rpartition(" ")
    is_defined = uses[AS_PROCESS] or uses[AS_REACTION]
    return head in ("process", "reaction") and name in found and not is_defined
