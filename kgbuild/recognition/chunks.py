"""A text cut into cues, verbs and noun phrases, by word lists and WordNet's counts."""

from dataclasses import dataclass, field
from functools import lru_cache

from kgbuild.lexicon import wordnet
from kgbuild.recognition.terms import TOKEN, cues, term
from kgbuild.role import Role

VERBS = ("make", "use", "become", "change", "verb")
"""The kinds of chunk that are verbs."""
_CONTENT = (*VERBS, "frame", "product", "ingredient")
_BEFORE_NOUN = ("determiner", "of", "source", "goal", "means", "place")
_BEFORE_VERB = ("helper", "pronoun", "relative")
_THINGS = ("noun.substance", "noun.object", "noun.shape")


@dataclass(slots=True)
class Chunk:
    """A cue, a verb or a run of nouns and adjectives."""

    kind: str
    words: list[str] = field(default_factory=list)
    role: Role | None = None
    sure: bool = True


def find_chunks(text: str) -> list[Chunk]:
    """Give a text's chunks, after one that marks the start of a clause.

    >>> [chunk.kind for chunk in find_chunks("Green leaves give off oxygen")]
    ['clause', 'noun', 'make', 'noun']
    """
    words = TOKEN.findall(text.lower())
    chunks, at = [Chunk("clause")], 0
    while at < len(words):
        lemma, last = _uses(words[at])[0] or words[at], chunks[-1]
        size = next((n for n in (3, 2) if " ".join([lemma, *words[at + 1 : at + n]]) in cues()), 1)
        taken, at = words[at : at + size], at + size
        kind = _kind(taken, last, words[at] if at < len(words) else "")
        if kind == "noun" == last.kind:
            last.words += taken
        elif kind in VERBS and last.words == ["to"]:
            chunks[-1] = Chunk(kind, taken)
        elif kind:
            chunks.append(Chunk(kind, taken))
    return chunks


def _kind(taken: list[str], last: Chunk, following: str) -> str:
    word = taken[0]
    if word in ("and", "or", "of", ","):
        return "and" if word == "or" else word
    if not word[0].isalnum():
        return "clause"
    if (listed := cues().get(" ".join(taken), "")) and listed not in _CONTENT:
        return listed
    if not term(word):
        return ""
    verb, as_verb, _ = _uses(word)
    cue = cues().get(" ".join([verb, *taken[1:]]), "")
    if len(taken) > 1 or as_verb > _doubt(word, cue, last, following):
        return cue if cue in VERBS else "verb"
    return "" if _is_adverb(word) else "noun"


def _doubt(word: str, cue: str, last: Chunk, following: str) -> float:
    """Say how often a word must be a verb in general to be taken for one here."""
    after = cues().get(following, following)
    if _must_be_noun(word, last, after):
        return 1
    if last.kind in _BEFORE_VERB or after == "determiner":
        return 0.02
    inflected = last.kind == "noun" and word != _uses(word)[0]
    return 0.1 if cue in VERBS or (inflected and after in ("source", "goal", "means")) else 0.6


def _must_be_noun(word: str, last: Chunk, after: str) -> bool:
    if word.endswith("ing"):
        return last.kind == "determiner"
    senses = wordnet.senses(wordnet.base_form(word, "n") or word, "n")
    if last.words == ["to"]:  # "is used to measure", but "turns to steam"
        return bool(senses) and senses[0].category in _THINGS
    if last.kind in (*_BEFORE_NOUN, *VERBS):
        return True
    follows_adjective = last.kind == "noun" and _uses(last.words[-1])[2] > 0.7
    opens = last.kind == "clause"
    return bool(senses) and (opens or follows_adjective or after in ("of", "be", "helper"))


@lru_cache(maxsize=1 << 16)
def _uses(word: str) -> tuple[str, float, float]:
    """Give a word's lemma as a verb, and the shares of its uses as a verb and as an adjective."""
    lemmas = {pos: wordnet.base_form(word, pos) or "" for pos in "nva"}
    uses = {pos: wordnet.tag_count(lemma, pos) + 1 if lemma else 0 for pos, lemma in lemmas.items()}
    total = max(sum(uses.values()), 1)
    return lemmas["v"], uses["v"] / total, uses["a"] / total


def _is_adverb(word: str) -> bool:
    return word in ("back", "away") or (word.endswith("ly") and not wordnet.senses(word, "n"))
