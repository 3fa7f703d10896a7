"""Where a sentence names a process, found by its words alone."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from kgbuild.corpus.names import (
    WORD,
    is_kind_of,
    is_mostly_verb,
    normal_words,
    noun_forms,
    verb_forms,
)
from kgbuild.corpus.process import Process
from kgbuild.corpus.words import word_list

_ANAPHOR = re.compile(
    r"(?:(?:In|During|Through|For) )?(?:[Tt]h(?:is|e) (?:process|reaction|phenomenon)\b(?! of)"
    r"|^(?:It(?! (?:is|was) \w+ (?:that|to)\b)|This(?= [a-z]+s\b)))(?= |,)"
)
_VERB_REACH = 4
_LOWER_WORDS = bytes(c if bytes([c]).isalnum() else ord(" ") for c in range(256)).lower()


class Form(StrEnum):
    """How a sentence refers to its process, from the surest way to the least sure."""

    NAME = "name"
    SHORT = "short"
    """The last word of a longer name: "fission" for nuclear fission."""
    VERB = "verb"
    ANAPHOR = "anaphor"


@dataclass(frozen=True, slots=True)
class Naming:
    """The words of a sentence, by index, that refer to a process."""

    process: str
    form: Form
    first: int
    last: int

    def stretch(self, text: str) -> tuple[int, int]:
        """Give where those words start and end in the sentence, in characters."""
        words = list(WORD.finditer(text))
        return words[self.first].start(), words[self.last].end()


class NameIndex:
    """Every form of some processes' names, looked up by last word."""

    def __init__(self, processes: Iterable[Process]) -> None:
        self._names: dict[str, list[tuple[tuple[str, ...], str]]] = defaultdict(list)
        self._verbs: dict[str, list[tuple[set[str], str]]] = defaultdict(list)
        for process in processes:
            # An alternative that is only the verb must not bring its noun: weathering, weather.
            nouns = [a for a in process.alternatives if a not in verb_forms(process.label)]
            for words in sorted(set().union(*map(noun_forms, [process.label, *nouns]))):
                self._names[words[-1]].append((words, process.label))
            modifiers = normal_words(process.label)[:-1]
            partners = {form[0] for word in modifiers for form in noun_forms(word)}
            for verb in verb_forms(process.label) if len(modifiers) <= 1 else ():
                self._verbs[verb].append((partners, process.label))
        self._last_words = frozenset([*self._names, *self._verbs])
        self._triggers = frozenset(
            part
            for word in self._last_words
            for written in (word, word.replace("iz", "is").replace("yz", "ys"))
            for part in _ascii_words(written)
        )

    def may_occur(self, text: str) -> bool:
        """Rule out most text several times faster than splitting it into words."""
        return not self._triggers.isdisjoint(_ascii_words(text))

    def find(self, words: Sequence[str]) -> Iterator[Naming]:
        """Yield each place where normal words may name a process; the longest name wins."""
        for last, word in enumerate(words):
            if word in self._last_words:
                yield from self._ending_at(words, last)

    def _ending_at(self, words: Sequence[str], last: int) -> list[Naming]:
        names = self._names.get(words[last], ())
        whole = [
            Naming(process, Form.NAME, last + 1 - len(name), last)
            for name, process in names
            if tuple(words[max(0, last + 1 - len(name)) : last + 1]) == name
        ]
        if whole:
            naming = min(whole, key=lambda naming: naming.first)
            name = " ".join(words[naming.first : last + 1])
            return [naming] if not naming.first or is_kind_of(words[naming.first - 1], name) else []
        found = []
        if _is_unmodified(words, last):
            found += [Naming(process, Form.SHORT, last, last) for _, process in names]
        nearby = words[max(0, last - _VERB_REACH) : last + _VERB_REACH + 1]
        for partners, process in self._verbs.get(words[last], ()):
            if _can_be_verb(words, last) and not (partners and partners.isdisjoint(nearby)):
                found.append(Naming(process, Form.VERB, last, last))
        return found


def _ascii_words(text: str) -> list[bytes]:
    plain = unicodedata.normalize("NFKC", text).encode("ascii", "replace")
    return plain.translate(_LOWER_WORDS).split()


def _is_unmodified(words: Sequence[str], index: int) -> bool:
    """Tell whether a noun is a phrase by itself: not "binary fission" nor "fission track"."""
    before = ["", "", *words[max(0, index - 2) : index]]
    if before[-1] == "of" and before[-2] in word_list("measures"):
        return False
    after = "".join(words[index + 1 : index + 2])
    is_plural = before[-1].endswith("s") and not before[-1].endswith(("ss", "us", "is", "as"))
    opens = is_plural or _joins_no_noun(before[-1])
    return opens and (
        _joins_no_noun(after) or after.removesuffix("s") in word_list("process-nouns")
    )


def _joins_no_noun(word: str) -> bool:
    return not word or word in word_list("function") or is_mostly_verb(word)


def _can_be_verb(words: Sequence[str], index: int) -> bool:
    """Rule out "the deposits", "of rust" and "de-excites"."""
    before = words[index - 1] if index else "the"
    if before in word_list("negating-modifiers"):
        return False
    return words[index].endswith(("ed", "ing")) or before not in word_list("before-nouns")


def find_anaphor(text: str, process: str) -> Naming | None:
    """Find an opening "It" or "This process", which may stand for a process named before."""
    if not (match := _ANAPHOR.match(text)):
        return None
    last = len(WORD.findall(match[0])) - 1
    return Naming(process, Form.ANAPHOR, last, last)


@lru_cache(maxsize=4096)
def _index_of(process: str) -> NameIndex:
    return NameIndex([Process(process)])


@lru_cache(maxsize=1024)
def find_namings(text: str, process: str) -> Sequence[Naming]:
    """Find where a sentence that is known to be about a process refers to it, surest first."""
    namings = sorted(_index_of(process).find(normal_words(text)), key=surety)
    return namings or list(filter(None, [find_anaphor(text, process)]))


def surety(naming: Naming) -> int:
    """Order namings from the surest form."""
    return list(Form).index(naming.form)
