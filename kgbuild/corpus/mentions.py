"""The sentences of a document that speak of each process, found before anything is parsed."""

import re
from collections.abc import Iterable, Iterator, Sequence

from kgbuild.corpus.names import normal_words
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
_SHORT_NAME_REACH = 40
"""For how many passages after "nuclear fission" a bare "fission" still means it."""
_COMMON_NOUN = 12
"""A noun that WordNet's corpus has more often (change, effect) is too vague as a short name."""
_TOPIC_WORDS = 24
_QUESTION = re.compile(r"\?\W*$")
_INTRODUCES = frozenset({"called", "as", "termed", "named"})


class MentionFinder:
    """Finds processes by name, inflection, verb and short name, and follows "This process"."""

    def __init__(self, processes: Sequence[Process]) -> None:
        self._index = NameIndex(processes)

    def find(self, passages: Iterable[Passage], document: str) -> Iterator[Mention]:
        """Yield a mention for each sentence and each process that it speaks of."""
        last_named: dict[str, int] = {}
        for number, passage in enumerate(passages):
            subjects: list[str] = []
            previous: list[str] = []
            for text in split_sentences(passage.text):
                words = normal_words(text) if len(text) <= _LONGEST_IN_CHARACTERS else []
                namings: dict[str, Naming] = {}
                for naming in sorted(self._index.find(words), key=surety):
                    since = number - last_named.get(naming.process, -_SHORT_NAME_REACH - 1)
                    if naming.form is Form.NAME or naming.form is Form.SHORT:
                        if naming.form is Form.SHORT and not _can_shorten(
                            words[naming.last], since
                        ):
                            continue
                        last_named[naming.process] = number
                    namings.setdefault(naming.process, naming)
                for process in subjects:
                    if anaphor := find_anaphor(text, process):
                        namings.setdefault(process, anaphor)
                subjects = _subjects(words, namings.values())
                if namings and _is_statement(text, words):
                    topic = _topic([*normal_words(passage.locator), *words, *previous])
                    for process, naming in namings.items():
                        worth = promise(words, naming)
                        yield Mention(process, text, document, passage.locator, worth, topic)
                previous = words


def _can_shorten(word: str, passages_since_name: int) -> bool:
    noun = wordnet.base_form(word, "n") or word
    return passages_since_name <= _SHORT_NAME_REACH and wordnet.tag_count(noun, "n") <= _COMMON_NOUN


def _is_statement(text: str, words: Sequence[str]) -> bool:
    return SHORTEST_SENTENCE <= len(words) <= LONGEST_SENTENCE and not _QUESTION.search(text)


def _subjects(words: Sequence[str], namings: Iterable[Naming]) -> list[str]:
    """Give the process that the next sentence can call "it": one that opens or is introduced."""
    nouns = [naming for naming in namings if naming.form is not Form.VERB]
    opening = [
        n
        for n in nouns
        if n.first <= 3 and word_list("function").union(["process"]).issuperset(words[: n.first])
    ]
    introduced = [n for n in nouns if n.first and words[n.first - 1] in _INTRODUCES]
    return [naming.process for naming in (opening or introduced)[:1]]


def _topic(words: Sequence[str]) -> str:
    content = (word for word in words if len(word) > 2 and word not in word_list("function"))
    return " ".join(list(dict.fromkeys(filter(str.isalpha, content)))[:_TOPIC_WORDS])
