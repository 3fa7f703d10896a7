"""Telling English from other languages, erring on the side of English."""

import re
from collections.abc import Iterable, Iterator

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.wrapping import is_word
from kgbuild.corpus.words import word_list
from kgbuild.errors import InputError

_SAMPLE = 2000
_MOST_SAMPLES = 100
_FEWEST_WORDS = 12
_WORD = re.compile(r"[^\W\d_]{3,}")
_END_OF_LATIN = "\u024f"


def english(passages: Iterable[Passage], name: str) -> Iterator[Passage]:
    """Pass on a document's passages, and refuse it if no stretch near its start is English."""
    remaining = iter(passages)
    sample, failures = "", 0
    for passage in remaining:
        yield passage
        sample = f"{sample} {passage.text}"
        if len(sample) >= _SAMPLE:
            if _is_english(sample[: 2 * _SAMPLE]):
                yield from remaining
                return
            sample, failures = "", failures + 1
            if failures == _MOST_SAMPLES:
                break
    if not sample and not failures:
        raise InputError(f"{name} has no prose, only headings, tables or markup. Leave it out.")
    if not _is_english(sample, if_short=not failures):
        raise InputError(f"{name} is not English, which is all that kgbuild reads. Translate it.")


def _is_english(text: str, if_short: bool = False) -> bool:
    words = _WORD.findall(text.lower())
    letters = "".join(words)
    if sum(letter > _END_OF_LATIN for letter in letters) > 0.8 * len(letters):
        return False
    if len(words) < _FEWEST_WORDS:
        return if_short
    grammar = sum(word in word_list("function") for word in words)
    return grammar >= 0.15 * len(words) or sum(map(is_word, words)) >= 0.45 * len(words)
