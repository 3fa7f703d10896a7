"""Nouns that no dictionary has, which the parser would take for adverbs or prepositions."""

import re
from functools import lru_cache

from kgbuild.corpus.names import spelling, verb_forms
from kgbuild.lexicon import vectors, wordnet

_COMMON_NOUNS = ("oil", "acid", "metal", "liquid", "protein", "compound", "substance", "fertilizer")
_BY_LENGTH = {len(noun): noun for noun in _COMMON_NOUNS}
_WHOLE_WORD = re.compile(r"(?<![^ (])(?:^[A-Z]|[a-z])[a-z]{2,10}(?=[ ,.;:)]|$)")
_NOT_NOUN = re.compile(r"(?:ed|ing|ly|ic|al|ous|ive|ar|ble|ent|ary|[iy]zes?|ates?|if(?:y|ies))$")


def with_common_nouns(text: str, process: str) -> str:
    """Put a common noun of the same length in the place of each.

    >>> with_common_nouns("Zint turns into quaxols.", "erosion")
    'Acid turns into liquids.'
    """

    def common(match: re.Match[str]) -> str:
        word = match[0].lower()
        if not _is_strange_noun(word) or word in verb_forms(process):
            return match[0]
        plural = "s" if re.search(r"[^siu]s$", word) else ""
        if noun := _BY_LENGTH.get(len(word) - len(plural)):
            return (noun if match[0].islower() else noun.title()) + plural
        return match[0]

    return _WHOLE_WORD.sub(common, text)


@lru_cache(maxsize=50_000)
def _is_strange_noun(word: str) -> bool:
    if vectors.is_whole_word(word) or _NOT_NOUN.search(word):
        return False
    return not any(wordnet.base_form(spelling(word), pos) for pos in "nva")
