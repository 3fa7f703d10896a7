"""A process's names: which are variants of each other, and how running text writes them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from kgbuild.corpus.process import Process
from kgbuild.corpus.words import word_list
from kgbuild.errors import InputError
from kgbuild.lexicon import wordnet

LONGEST_NAME = 200
WORD = re.compile(r"[^\W_]+")
# How to guess the verb of a noun that WordNet lacks.
_VERB_ENDINGS = (
    ("ification", "ify"),
    ("ization", "ize"),
    ("ation", "ate"),
    ("ation", "e"),
    ("ation", ""),
    ("morphosis", "morphose"),
    ("lysis", "lyze"),
    ("synthesis", "synthesize"),
    ("cytosis", "cytose"),
    ("ction", "ct"),
    ("ing", ""),
)
_DERIVED = re.compile(r"(?:ion|ing|sis|ment|al|ance|ence|ism|age|ure|th|down)$")
_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma"}
_BRITISH = re.compile(r"(?<=\w{3})([iy])s(?=(?:ation|e|ed|es|ing)s?$)")


def normal_words(text: str) -> list[str]:
    """Split text into lower-case words in one spelling.

    >>> normal_words("Cross-Fertilisation")
    ['cross', 'fertilization']
    """
    return [spelling(word) for word in WORD.findall(text)]


@lru_cache(maxsize=200_000)
def spelling(word: str) -> str:
    """Give a word in the form in which names are compared."""
    plain = unicodedata.normalize("NFKC", word).lower()
    return _GREEK.get(plain) or _BRITISH.sub(r"\1z", plain)


@cache
def verb_of(word: str) -> str:
    """Give the verb behind a word (evaporation, evaporating, evaporates), or nothing."""
    noun = wordnet.base_form(word, "n")
    if word.endswith("ing") or not noun or not _DERIVED.search(noun):
        verb = wordnet.base_form(word, "v")
        if verb and word.endswith("ing") and verb == word:
            verb = wordnet.base_form(word.removesuffix("ing"), "v")
        if verb:
            return verb
    if noun and _DERIVED.search(noun):
        related = wordnet.derivations(noun, "n", "v")
        verbs = [v for v in related if v.isalpha() and noun.startswith(v[: min(len(v) - 2, 4)])]
        if verbs:
            return spelling(
                min(
                    verbs,
                    key=lambda v: (
                        (v == noun) != noun.endswith("ment"),
                        -wordnet.tag_count(v, "v"),
                        v,
                    ),
                )
            )
    guesses = [word.removesuffix(old) + new for old, new in _VERB_ENDINGS if word.endswith(old)]
    known = [guess for guess in guesses if wordnet.senses(guess, "v")]
    return next((guess for guess in known + guesses if len(guess) > (6 if noun else 3)), "")


def is_mostly_verb(word: str) -> bool:
    """Tell whether a word is about as often a verb as a noun, or more often."""
    verb, noun = wordnet.base_form(word, "v"), wordnet.base_form(word, "n")
    if not verb or not noun:
        return bool(verb)
    return wordnet.tag_count(verb, "v") > wordnet.tag_count(noun, "n") / 2


def name_key(name: str) -> str:
    """Give a key that the variants of a name share.

    >>> name_key("Evaporates") == name_key("evaporation")
    True
    """
    *modifiers, head = normal_words(name) or [""]
    return " ".join([*modifiers, verb_of(head) or wordnet.base_form(head, "n") or head])


def noun_forms(name: str) -> set[tuple[str, ...]]:
    """Give a name's words in the singular and the plural."""
    *modifiers, head = normal_words(name) or [""]
    singular = wordnet.base_form(head, "n") or head
    heads = {head, singular, f"{singular}s", *wordnet.inflections(singular, "n")}
    forms = {(*modifiers, form) for form in heads}
    if len(modifiers) > 1 and singular in ("process", "theory"):  # "continental drift theory"
        forms |= noun_forms(" ".join(modifiers))
    return forms


@lru_cache(maxsize=4096)
def verb_forms(name: str) -> frozenset[str]:
    """Give the inflections of the verb behind a name's last word."""
    *modifiers, head = normal_words(name) or [""]
    verbs = {verb_of(head)} - {""}
    # Beside its modifier even a common verb is sure: "fix carbon" for carbon fixation.
    if modifiers and head.endswith("ation") and wordnet.senses(head[:-5], "v"):
        verbs.add(head[:-5])
    return frozenset(form for verb in verbs for form in _inflections(verb))


def _inflections(verb: str) -> set[str]:
    stem = verb.removesuffix("e")
    if verb.endswith("ify"):
        regular = {f"{verb[:-1]}ies", f"{verb[:-1]}ied", f"{verb}ing"}
    else:
        regular = {f"{verb}s", f"{stem}ed", f"{stem}ing"}
    return {verb, *regular, *map(spelling, wordnet.inflections(verb, "v"))}


def group_names(names: Iterable[str]) -> list[Process]:
    """Make one process of each name's variants, and link narrower processes to broader."""
    variants: dict[str, set[str]] = defaultdict(set)
    for name in names:
        variants[name_key(_checked(name))].add(_label(name))
    groups = [group for labels in variants.values() for group in _separate_nouns(labels)]
    labels = {tuple(normal_words(group[0])): group[0] for group in groups}
    processes = []
    for label, *others in groups:
        words = tuple(normal_words(label))
        verbs = [verb_of(words[0])] if len(words) == 1 else []
        alternatives = {*others, *(v for v in verbs if wordnet.senses(v, "v"))} - {label}
        processes.append(Process(label, tuple(sorted(alternatives)), _broader(words, labels)))
    return sorted(processes, key=lambda process: process.label)


def is_kind_of(modifier: str, name: str) -> bool:
    """Tell whether a modifier narrows a name (chemical weathering) and keeps its meaning."""
    if modifier in word_list("negating-modifiers"):
        return False
    senses = wordnet.senses(f"{modifier} {name}", "n")
    kinds = {sense.id for sense in wordnet.senses(name, "n")}
    return not senses or any(s.id in kinds for n in senses for s in (n, *n.ancestors()))


def _checked(name: str) -> str:
    if not any(map(str.isalpha, name)) or len(name) > LONGEST_NAME:
        raise InputError(
            f"{name[:40]!r} is not a process name. "
            f"Give a word or phrase of at most {LONGEST_NAME} characters, such as evaporation."
        )
    return name


def _label(name: str) -> str:
    """Lower-case a name, but for acronyms among other words ("DNA replication")."""
    words = "".join(c if c.isprintable() else " " for c in name).split()
    return " ".join(
        w if w[1:] != w[1:].lower() and not name.isupper() else w.lower() for w in words
    )


def _is_derived_noun(label: str) -> bool:
    head = normal_words(label)[-1]
    singular = wordnet.base_form(head, "n") or head
    return singular != verb_of(head) and singular not in verb_forms(label)


def _separate_nouns(labels: set[str]) -> list[list[str]]:
    """Order variants, best label first. Two nouns of one verb (dispersal, dispersion) differ."""
    ordered = sorted(
        labels, key=lambda x: (not _is_derived_noun(x), x[-3:] != "ing", not x.isascii(), len(x), x)
    )
    groups = [[ordered[0]]]
    for label in ordered[1:]:
        same = [group for group in groups if noun_forms(group[0]) & noun_forms(label)]
        if same or not _is_derived_noun(label):
            (same or groups)[0].append(label)
        else:
            groups.append([label])
    return groups


def _broader(words: tuple[str, ...], labels: dict[tuple[str, ...], str]) -> tuple[str, ...]:
    for cut in range(1, len(words)):
        if (label := labels.get(words[cut:])) and is_kind_of(words[cut - 1], label):
            return (label,)
    return ()
