"""The noun phrases of a sentence, guessed from each word's possible classes without a parser."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from kgbuild.corpus.words import word_list
from kgbuild.lexicon import wordnet
from kgbuild.resources import DATA

TOKEN = re.compile(r"[^\W_]+(?:[-'][^\W_]+)*|\S")
EVENT_CATEGORIES = ("noun.process", "noun.act", "noun.event", "noun.phenomenon")
EVENT_ENDING = re.compile(r"(?:ion|ing|sis|ment|ism|[ae]nce|age|taxis|gamy|phagy|geny)$")
LONGEST_WORD = 40

# A sentence is read as a string with one letter a word:
#   n noun          s plural       a adjective    g -ing form    p participle   v verb
#   b noun or verb  z plural or verb              B, Z the same, but more often a verb
#   V a verb, unless "is" follows
#   d determiner    m modal or pronoun            o particle     f other function word
#   e empty modifier               r adverb       x form of "be" or "have"      . anything else
_VERBS = re.compile(
    r"""
    [bBzZg](?=d) | ^B(?=[nsa])                      # before its object: "releases the"
    | (?<=[ms])[bB] | (?<=m)Z | (?<=[mx]r)[bBpg]    # after a modal, pronoun or plural: "can decay"
    | (?<=x)[pg]                                    # "is melting"
    | (?<=[nbBg])(?:Z|z(?=[nsabBzZe])) | (?<=[nbg]r)[zZ]    # after its subject: "fusion uses"
    | (?<=[nsbBzZgm])p | (?<=[sz])g                 # opening a clause: "rocks formed"
    """,
    re.VERBOSE,
)
# "Crossing over", or modifiers and a noun. An -ing form that opens a phrase is taken for a verb.
_PHRASE = re.compile(r"go(?=[.xvZ]|$)|(?:[nabBp]|(?<=d)g|(?<=[^f.])g(?=n)){0,8}[nbBgszZ]")


def find_terms(classes: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each noun phrase, less its determiner and empty modifiers."""
    for phrase in _PHRASE.finditer(classes):
        yield phrase.span()


def classify(tokens: Sequence[str]) -> str:
    """Give a letter for each lower-case token, with verbs told from nouns by their neighbours.

    >>> classify("active transport uses the energy".split())
    'aBvdn'
    """
    classes = "".join(map(word_class, tokens)).replace("Vx", "nx").replace("V", "v")
    return _VERBS.sub("v", classes)


@lru_cache(maxsize=1 << 17)
def word_class(word: str) -> str:
    """Give the letter for a lower-case word, out of context."""
    closed = _closed_classes()
    if word in closed:
        return closed[word]
    if word in word_list("function"):
        return "f"
    if word in word_list("empty-modifiers"):
        return "e"
    if not word[0].isalpha() or len(word) > LONGEST_WORD:
        return "."
    if "'" in word:
        return "d"
    last = word.rpartition("-")[2]
    noun, verb = wordnet.base_form(last, "n"), wordnet.base_form(last, "v")
    if (
        last.endswith(("er", "est"))
        and wordnet.base_form(last, "a") not in (None, last)
        and not noun
    ):
        return "e"
    if last != word and (last in closed or last.endswith("ed")):
        return "n" if closed.get(last) == "o" else "a"
    if last.endswith("ing") and len(last) > 5 and verb != last and (verb or not noun):
        return "g"
    if not noun:
        return _class_of_non_noun(last, verb)
    as_noun, as_verb = wordnet.tag_count(noun, "n"), wordnet.tag_count(verb, "v") if verb else 0
    if wordnet.tag_count(last, "a") > max(as_noun, as_verb):
        return "a"
    if not verb or last != word:
        return "n" if noun == last else "s"
    if verb != last and not last.endswith("s"):
        return "p" if as_verb > as_noun else "n"
    if as_verb > 12 * (as_noun + 1):
        return "V"
    letter = "b" if noun == last else "z"
    return letter.upper() if as_verb > as_noun or verb in word_list("empty-verbs") else letter


def _class_of_non_noun(word: str, verb: str | None) -> str:
    if word.endswith("ed") or (verb and verb != word and not word.endswith("s")):
        return "p"
    if wordnet.sense_counts(word, "a"):
        return "a"
    if verb:
        return "v"
    if word.endswith("ly"):
        return "r"
    if word.endswith(("al", "ic", "ous", "ive", "ar", "est")):
        return "a"
    return "z" if re.search(r"[^sui]s$(?<!ics)", word) else "n"


@lru_cache(maxsize=1 << 17)
def singular(word: str) -> str:
    """Give the singular of a lower-case noun, known to WordNet or not."""
    start, hyphen, last = word.rpartition("-")
    if word_class(word) not in "szZ":
        return word
    return start + hyphen + (wordnet.base_form(last, "n") or last.removesuffix("s"))


@lru_cache(maxsize=1 << 17)
def may_be_event(noun: str) -> bool:
    """Tell whether a singular noun's ending or senses allow it to name something that happens."""
    last = noun.rpartition("-")[2]
    if len(last) < 3 or not last.isalpha():
        return False
    senses = wordnet.senses(last, "n")
    is_event = any(sense.category in EVENT_CATEGORIES for sense in senses[:3])
    return is_event or not senses or bool(EVENT_ENDING.search(last))


def read_table(name: str) -> list[list[str]]:
    """Read the rows of a table in ``data/discovery``."""
    lines = (DATA / "discovery" / f"{name}.tsv").read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def _closed_classes() -> dict[str, str]:
    return {word: letter for letter, words in read_table("word-classes") for word in words.split()}
