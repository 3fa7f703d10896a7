"""A phrase as a short concept ("water vapor") or as an action's lemma ("break down")."""

import re
from functools import lru_cache

from kgbuild.corpus.names import is_mostly_verb, verb_of
from kgbuild.corpus.words import word_list
from kgbuild.lexicon import wordnet
from kgbuild.roles.candidates import Phrase
from kgbuild.roles.folding import FoldedTree

LONGEST_CONCEPT = 3
_WORD = re.compile(r"[^\W_][\w+′'’-]*")
_SIGN = re.compile(r"[+−–-](?=[\s),.;]|$)")
_PARTICLES = frozenset({"down", "up", "apart", "off", "out", "away"})


def concept(tree: FoldedTree, phrase: Phrase) -> str:
    """Give the noun concept that a phrase names, or nothing if it is empty or no noun."""
    head = phrase.head
    # The tagger takes some nouns for verbs, but a verb is seldom an object.
    if tree.classes[head] == "VERB" and tree.deps[tree.stand_in(head)] not in {"pobj", "dobj"}:
        return "" if tree.child(head, "dobj") else _gerund(tree.lemmas[head])
    start, end = tree.starts[phrase.words[0]], tree.ends[phrase.head]
    if sign := _SIGN.match(tree.text, end):  # the tokeniser parts an ion from its charge
        end = sign.end()
    return short_concept(tree.text[start:end].rstrip("."), opens_sentence=start == 0)


@lru_cache(maxsize=10_000)
def _gerund(verb: str) -> str:
    """Name a clause by its event, if that is a word: "when the air cools" is cooling."""
    forms = (form for form in wordnet.inflections(verb, "v") if form.endswith("ing"))
    return "" if verb in word_list("empty-verbs") else min(filter(is_term, forms), default="")


@lru_cache(maxsize=50_000)
def short_concept(text: str, *, opens_sentence: bool = False) -> str:
    """Cut a noun phrase down to its singular head and the modifiers that classify it.

    >>> short_concept("several new daughter cells")
    'daughter cell'
    """
    words = text.split()
    if not words or not _WORD.fullmatch(words[-1]):
        return ""
    words = [_cased(word, opens_sentence and not i) for i, word in enumerate(words)]
    words[-1] = singular(words[-1])
    kept = words[-1:]
    for word in reversed(words[-LONGEST_CONCEPT:-1]):
        adds = _classifies(word) and not _is_class_of(word, kept[-1])
        if not adds and not is_term(" ".join([word, *kept])):
            break
        kept.insert(0, word)
    label = " ".join(kept)
    if _is_misread(words):
        return ""
    if kept[-1] in word_list("empty-nouns") and not (len(kept) > 1 and is_term(label)):
        return ""
    return label if len(label) > 1 and label not in word_list("function") else ""


def is_term(label: str) -> bool:
    """Tell whether the dictionary knows a label as one noun."""
    return bool(wordnet.senses(label, "n"))


def singular(word: str) -> str:
    """Give a noun's singular, also of acronyms (mRNAs) and of words no dictionary has."""
    if word[1:] != word[1:].lower():
        return re.sub(r"(?<=[A-Z]{2})s$", "", word)
    if "-" in word.strip("-"):
        start, _, last = word.rpartition("-")
        return f"{start}-{singular(last)}"
    if not word.islower():
        return word
    if base := wordnet.base_form(word, "n"):
        return base
    return re.sub(r"(?<=\w{2}[^siu])s$", "", re.sub(r"(?<=\w{2})ies$", "y", word))


def action(tree: FoldedTree, phrase: Phrase) -> str:
    """Give the verb that a phrase states, or nothing if it is empty or no event."""
    head = phrase.head
    word = tree.lower[head]
    if tree.classes[head] == "VERB":
        verb = tree.lemmas[head] if wordnet.senses(tree.lemmas[head], "v") else ""
        verb = verb or wordnet.base_form(word, "v") or _regular_lemma(word)
    else:
        verb = verb_of(word)
    particle = tree.child(head, "prt")
    if particle is None and tree.classes[head] == "VERB" and head + 1 < len(tree):
        # The parser often takes "broken down" for a verb and an adverb or a preposition.
        is_phrasal = tree.child(head + 1, "pobj") is None
        particle = head + 1 if is_phrasal else None
    if particle is not None and tree.lower[particle] in _PARTICLES:
        phrasal = f"{verb} {tree.lower[particle]}"
        verb = phrasal if wordnet.senses(phrasal, "v") else verb
    known = verb.replace(" ", "").isalpha() and len(verb) > 1
    return verb if known and verb not in word_list("empty-verbs") else ""


def _regular_lemma(word: str) -> str:
    """Undo the inflection of a verb that no dictionary has: "phosphorylated", "subducting"."""
    stem = re.sub(r"(?:ed|ing|es|s|e)$", "", re.sub(r"ie[ds]$", "y", word))
    return re.sub(r"(at|[iy][sz]|[nor]s|od|ur|[cgv])$", r"\1e", stem)


def _cased(word: str, first: bool) -> str:
    """Keep the capitals of formulas, acronyms and unknown names, and no others."""
    if word[1:] != word[1:].lower() or len(word) < 3 or not word.replace("-", "").isalpha():
        return word
    known = any(wordnet.base_form(word, pos) for pos in "nav")
    return word.lower() if first or known else word


def _is_misread(words: list[str]) -> bool:
    """Catch what the tagger took for a noun: "covalent", "solidify", "minerals convert"."""
    *modifiers, head = words
    if not is_term(head):
        return bool(wordnet.senses(head, "a") or wordnet.base_form(head, "v"))
    has_subject = bool(modifiers) and wordnet.base_form(modifiers[-1], "n") == modifiers[-1][:-1]
    return has_subject and is_mostly_verb(head) and not is_term(" ".join(words[-2:]))


def _is_class_of(modifier: str, head: str) -> bool:
    """Tell whether a modifier only says what the head is: "the enzyme pepsin"."""
    return modifier in word_list("apposed-classes") and (
        not is_term(head) or wordnet.entails(head, modifier)
    )


def _classifies(modifier: str) -> bool:
    return (
        bool(_WORD.fullmatch(modifier))
        and not modifier[0].isdigit()
        and not modifier.endswith(("'s", "’s", "'", "’"))
        and not (modifier.endswith("ing") and is_mostly_verb(modifier))
        and modifier.lower() not in word_list("empty-modifiers")
        and modifier.lower() not in word_list("function")
    )
