"""The sentences of a document that speak of each process, found before anything is parsed."""

import re
from collections.abc import Iterable, Iterator, Sequence

from kgbuild.corpus.lists import with_lists_joined
from kgbuild.corpus.names import name_key, normal_words
from kgbuild.corpus.naming import Form, NameIndex, Naming, find_anaphor, surety
from kgbuild.corpus.passage import Passage
from kgbuild.corpus.process import Mention, Process
from kgbuild.corpus.promise import promise
from kgbuild.corpus.sentences import split_sentences
from kgbuild.corpus.words import word_list
from kgbuild.lexicon import wordnet

SHORTEST_SENTENCE, LONGEST_SENTENCE = 2, 100
"""In words. What is longer is a table or a list, not prose."""
_LONGEST_IN_CHARACTERS = 1500
_SHORT_NAME_REACH, _LONGEST_REACH = 8, 40
"""Each "nuclear fission" lets a bare "fission" mean it for so many more passages, up to a limit."""
_COMMON_NOUN = 12
"""A noun that WordNet's corpus has more often (change, effect) is too vague as a short name."""
_TOPIC_WORDS = 20
_DEFINITION_PROMISE = 0.4
_QUESTION = re.compile(r"\?\W*$")
_INTRODUCES = frozenset({"called", "as", "termed", "named"})


class MentionFinder:
    """Finds processes by name, inflection, verb and short name, and follows "This process"."""

    def __init__(self, processes: Sequence[Process]) -> None:
        self._index = NameIndex(processes)
        self._by_key = {name_key(process.label): process.label for process in reversed(processes)}

    def find(self, passages: Iterable[Passage], document: str) -> Iterator[Mention]:
        """Yield a mention for each sentence and each process that it speaks of."""
        short_until: dict[str, int] = {}
        for number, passage in enumerate(with_lists_joined(passages)):
            found = set()
            if self._index.may_occur(passage.text):
                for mention in self._in_passage(passage, document, number, short_until):
                    found.add(mention.process)
                    yield mention
            stated = passage.process and self._by_key.get(name_key(passage.process))
            if stated and stated not in found:
                yield from _definition(stated, passage, document)

    def _in_passage(
        self, passage: Passage, document: str, number: int, short_until: dict[str, int]
    ) -> Iterator[Mention]:
        subject = previous = ""
        for text in split_sentences(passage.text):
            anaphor = find_anaphor(text, subject) if subject else None
            subject = ""
            if len(text) <= _LONGEST_IN_CHARACTERS and (anaphor or self._index.may_occur(text)):
                words = normal_words(text)
                namings = self._namings(words, number, short_until)
                if anaphor:
                    namings.setdefault(anaphor.process, anaphor)
                subject = _subject(words, namings.values())
                if namings and _is_statement(text, words):
                    topic = _topic(passage.locator, words, previous)
                    for process, naming in namings.items():
                        worth = promise(words, naming)
                        yield Mention(process, text, document, passage.locator, worth, topic)
            previous = text[-_LONGEST_IN_CHARACTERS:]

    def _namings(
        self, words: Sequence[str], number: int, short_until: dict[str, int]
    ) -> dict[str, Naming]:
        """Give each process's surest naming, and note how long its short name will hold."""
        namings: dict[str, Naming] = {}
        for naming in sorted(self._index.find(words), key=surety):
            until = short_until.get(naming.process, -1)
            if naming.form is Form.SHORT and (number > until or _is_common(words[naming.last])):
                continue
            if naming.form in (Form.NAME, Form.SHORT):
                reach = _SHORT_NAME_REACH if naming.form is Form.NAME else 1
                short_until[naming.process] = min(
                    max(until, number) + reach, number + _LONGEST_REACH
                )
            namings.setdefault(naming.process, naming)
        return namings


def _definition(process: str, passage: Passage, document: str) -> Iterator[Mention]:
    """Take a passage that the source files under a process to open with its definition."""
    text = next(split_sentences(passage.text), "")
    words = normal_words(text) if len(text) <= _LONGEST_IN_CHARACTERS else []
    if _is_statement(text, words):
        topic = _topic(passage.locator, words, "")
        yield Mention(process, text, document, passage.locator, _DEFINITION_PROMISE, topic)


def _is_common(word: str) -> bool:
    return wordnet.tag_count(wordnet.base_form(word, "n") or word, "n") > _COMMON_NOUN


def _is_statement(text: str, words: Sequence[str]) -> bool:
    return SHORTEST_SENTENCE <= len(words) <= LONGEST_SENTENCE and not _QUESTION.search(text)


def _subject(words: Sequence[str], namings: Iterable[Naming]) -> str:
    """Give the process that the next sentence can call "it": one that opens or is introduced."""
    nouns = [naming for naming in namings if naming.form is not Form.VERB]
    function = word_list("function")
    opening = [
        n
        for n in nouns
        if n.first <= 3 and all(word in function or word == "process" for word in words[: n.first])
    ]
    introduced = [n for n in nouns if n.first and words[n.first - 1] in _INTRODUCES]
    return next((naming.process for naming in opening + introduced), "")


def _topic(locator: str, words: Sequence[str], previous: str) -> str:
    function = word_list("function")
    around = dict.fromkeys([*normal_words(locator)[:5], *words, *normal_words(previous)])
    content = [word for word in around if len(word) > 2 and word not in function and word.isalpha()]
    return " ".join(content[:_TOPIC_WORDS])
