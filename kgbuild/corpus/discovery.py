"""Finding the processes that a corpus describes, with no names given and no parser."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.sentences import split_sentences
from kgbuild.corpus.term_cues import (
    ANY,
    AS_EVENT,
    AS_METHOD,
    AS_PROCESS,
    AS_REACTION,
    AS_THING,
    EXPLAINED,
    HEADING,
    cued_terms,
    heading_terms,
)
from kgbuild.corpus.term_features import TELLING, Usage, is_known, term_features
from kgbuild.corpus.terms import EVENT_ENDING
from kgbuild.corpus.words import word_list
from kgbuild.lexicon import wordnet
from kgbuild.resources import DATA

WEIGHTS = DATA / "discovery" / "weights.npz"
THRESHOLD = 0.84
"""The chance of naming a process at which a term is accepted."""
MOST_PROCESSES = 5000
MOST_COUNTS = 400_000
"""The size at which a tally forgets its rarest entries. A whole textbook has under 100,000."""
_LONGEST_SENTENCE = 2000
_MANY_PROCESSES = 300
_FEWEST_USES = 3
_MANY_USES = 12
_THRESHOLD_IF_COMMON = 0.73
_LOW_THRESHOLD = 0.3
_NAMING = (AS_PROCESS, AS_REACTION, AS_METHOD, AS_EVENT, HEADING, "called _", "process of _")


def tally(passages: Iterable[Passage]) -> Counter[str]:
    """Count the cues around a document's terms. Tallies of several documents can be summed."""
    counts: Counter[str] = Counter()
    locator = ""
    for passage in passages:
        sentences = (text[:_LONGEST_SENTENCE] for text in split_sentences(passage.text))
        found = [term for sentence in sentences for term in cued_terms(sentence)]
        if passage.locator != locator:
            locator = passage.locator
            found += heading_terms(locator[:_LONGEST_SENTENCE])
        counts.update([f"{term}\t{cue}" for term, cues in found for cue in cues])
        if len(counts) > MOST_COUNTS:
            counts = Counter(dict(counts.most_common(MOST_COUNTS // 2)))
    return counts


def discover(total: Counter[str]) -> list[str]:
    """Name the processes behind a tally, the best supported first.

    >>> discover(tally([Passage("Glorbation is the process by which slate turns to jelly.")]))
    ['glorbation']
    """
    usage = by_term(total)
    chances = score_terms(usage)
    found = {term for term, chance in chances.items() if chance >= _bar(term, usage[term])}
    if len(found) > _MANY_PROCESSES:  # in a library, one passing use describes nothing
        found = {term for term in found if usage[term][ANY] > 1 or usage[term][AS_PROCESS]}
    names = [term for term in found if not _is_paraphrase(term, usage[term], found)]
    names.sort(key=lambda term: (-(chances[term] ** 4) * _support(usage[term]), term))
    return names[:MOST_PROCESSES]


def by_term(total: Counter[str]) -> Usage:
    """Group a tally's counts by term."""
    usage: dict[str, Counter[str]] = defaultdict(Counter)
    for key, count in total.items():
        term, _, cue = key.partition("\t")
        usage[term][cue] = count
    return dict(usage)


def candidates(usage: Usage) -> list[str]:
    """List the terms of which the corpus says enough to judge them."""
    return sorted(t for t, uses in usage.items() if _is_discussed(t, uses) and _is_name(t, uses))


def score_terms(usage: Usage) -> dict[str, float]:
    """Give each candidate its chance of naming a process."""
    terms = candidates(usage)
    if not terms:
        return {}
    with np.load(WEIGHTS) as weights:
        chances = predict(weights, np.array([term_features(term, usage) for term in terms]))
    return dict(zip(terms, chances.tolist(), strict=True))


def predict(
    weights: Mapping[str, NDArray[np.float32]], features: NDArray[np.float32]
) -> NDArray[np.float64]:
    """Run a network with one hidden layer."""
    hidden = np.maximum(features.astype(float) @ weights["hidden"] + weights["hidden_bias"], 0)
    odds = np.clip(hidden @ weights["output"] + weights["output_bias"], -30, 30)
    return np.asarray(1 / (1 + np.exp(-odds)))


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
