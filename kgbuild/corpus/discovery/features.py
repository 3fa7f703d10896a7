"""A term as numbers: how the corpus uses it, how it is built and what the lexicon says of it."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from kgbuild.corpus.discovery.cues import (
    ANY,
    AS_EVENT,
    AS_METHOD,
    AS_PROCESS,
    AS_REACTION,
    HEADING,
    cue_names,
)
from kgbuild.corpus.discovery.tally import Usage
from kgbuild.corpus.discovery.terms import word_class
from kgbuild.corpus.words import word_list
from kgbuild.lexicon import vectors, wordnet

TELLING = (
    *(AS_PROCESS, AS_REACTION, AS_METHOD, AS_EVENT, HEADING),
    *("process of _", "process like _", "during _", "undergo _", "through _", "stage of _"),
    *("_ occur", "_ process", "_ yield", "_ need", "called _"),
)
"""The cues that speak for a process."""

_CATEGORIES = (
    *("process", "act", "event", "phenomenon", "state", "attribute", "cognition"),
    *("communication", "substance", "artifact", "body", "time", "person"),
)
# WordNet's organic process, natural process, chemical process, change and change of state.
_CLASSES = ("13526110-n", "13518963-n", "13446390-n", "07296428-n", "00199130-n")
_ENDINGS = (
    ("ation", "ition"),
    ("ization", "isation", "fication"),
    ("ion",),
    ("ing",),
    ("sis", "taxis", "tropism", "gamy", "phagy"),
    ("lysis", "genesis", "synthesis", "cytosis", "kinesis"),
    ("ment", "al", "ure", "age"),
    ("ance", "ence", "ity", "ness"),
    ("escence",),
    ("ism",),
    ("graphy", "metry", "scopy", "therapy"),
)
_VECTOR_SIZE = 32


def term_features(term: str, usage: Usage) -> NDArray[np.float32]:
    """Describe a term, and for a longer term also how the corpus uses its last word alone."""
    head = term.rpartition(" ")[2]
    alone = usage.get(head, Counter()) if head != term else Counter()
    uses = usage[term]
    telling = [sum(bool(counts[cue]) for cue in TELLING) / 4 for counts in (uses, alone)]
    counted = [
        *(math.log1p(uses[cue]) / 2 for cue in _cues()),
        *(min(1, uses[cue] / (uses[ANY] + 1)) for cue in _cues()),
        *(min(1, alone[cue]) for cue in TELLING),
        *(alone[cue] / (alone[ANY] + 1) for cue in ("plural", "a _", "the _", "_ of")),
        *telling,
    ]
    return np.concatenate([np.array(counted, dtype=np.float32), _lexical(term.lower())])


_cues = cache(cue_names)


@lru_cache(maxsize=1 << 13)
def _lexical(term: str) -> NDArray[np.float32]:
    *modifiers, head = term.replace("-", " ").split()
    if modifiers and word_class(head) == "o":  # "crossing over"
        head = modifiers.pop()
    modifier = modifiers[-1] if modifiers else ""
    verbs = wordnet.derivations(head, "n", "v") or (wordnet.base_form(head, "v") or "",)
    is_generic = head in word_list("generic-events")
    flags = [
        bool(modifiers),
        len(modifiers) > 1,
        "-" in term,
        len(head) < 5,
        is_generic,
        head in ("process", "reaction", "cycle"),
        bool(verbs[0]),
        verbs[0] == head,
        *(head.endswith(endings) for endings in _ENDINGS),
        *(bool(modifier) and word_class(modifier) in letters for letters in ("a", "pg", "bB")),
        bool(modifier) and word_class(modifiers[0]) in "pgB",
        modifier.endswith(("ion", "sis")),
    ]
    # Everyday words are frequent in WordNet's tagged texts, and technical ones are absent.
    counts = [
        wordnet.tag_count(head, "n"),
        wordnet.tag_count(verbs[0], "v"),
        len(wordnet.senses(head, "n")),
        *(max((wordnet.tag_count(m, pos) for m in modifiers), default=0) for pos in "na"),
    ]
    values = [
        *flags,
        *(math.log1p(count) / 3 for count in counts),
        *_meanings(wordnet.senses(head, "n")),
        *_meanings(wordnet.senses(term, "n") if modifiers else ()),
        *_meanings(wordnet.senses(modifier, "n")[:1]),
    ]
    # The pieces of a word that the lexicon lacks would only mislead.
    known = [word if is_known(word) else "" for word in (head, modifier)]
    topics = 2 * vectors.embed(known)[:, :_VECTOR_SIZE]
    return np.concatenate([np.array(values, dtype=np.float32), topics.ravel()])


def is_known(word: str) -> bool:
    """Tell whether the lexicon has a word."""
    return any(wordnet.base_form(word, pos) for pos in "nav")


def _meanings(senses: Sequence[wordnet.Sense]) -> list[float]:
    """Say how early each category and class comes among a word's senses: 1 is first, 0 never."""
    first: dict[str, float] = {}
    for rank, sense in enumerate(senses[:6], start=1):
        for kind in (sense.category.removeprefix("noun."), *(s.id for s in sense.ancestors())):
            first.setdefault(kind, 1 / rank)
    return [bool(senses), *(first.get(kind, 0) for kind in (*_CATEGORIES, *_CLASSES))]
