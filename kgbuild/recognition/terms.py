"""Words reduced to the terms by which descriptions and sentences are compared."""

import re
from functools import cache, lru_cache

from kgbuild.corpus.names import spelling, verb_of
from kgbuild.corpus.words import word_list
from kgbuild.lexicon import wordnet
from kgbuild.resources import DATA

TOKEN = re.compile(r"[^\W_]+|[,;:.?!]")


@cache
def cues() -> dict[str, str]:
    """Give the kind of each word or phrase of data/recognition/cues.txt."""
    lines = (DATA / "recognition" / "cues.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split(": ") for line in lines if line and not line.startswith("#"))
    return {cue: kind for kind, listed in rows for cue in listed.split(", ")}


@lru_cache(maxsize=1 << 16)
def term(word: str) -> str:
    """Give what a lower-case word shares with its family, or nothing if it has no topic.

    >>> [term(word) for word in ("evaporation", "evaporates", "rocks", "the")]
    ['evaporate', 'evaporate', 'rock', '']
    """
    word = spelling(word)
    if word in word_list("function") or len(word) < 2:
        return ""
    stem = verb_of(word) or wordnet.base_form(word, "n") or wordnet.base_form(word, "a") or word
    return "" if cues().get(stem) == "frame" else stem


def terms(text: str) -> list[str]:
    """Give a text's terms in order."""
    return list(filter(None, map(term, TOKEN.findall(text.lower()))))
