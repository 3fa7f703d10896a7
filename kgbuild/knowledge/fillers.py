"""One label for each concept, and its place in WordNet."""

from functools import cache, lru_cache

from kgbuild.corpus.names import spelling
from kgbuild.corpus.words import word_list
from kgbuild.knowledge.profile import Filler
from kgbuild.lexicon import wordnet
from kgbuild.lexicon.wordnet import Sense

_NATURE = frozenset(
    f"noun.{category}"
    for category in (
        "substance",
        "body",
        "object",
        "phenomenon",
        "process",
        "plant",
        "animal",
        "Tops",
    )
)
_PARTICLES_OF = frozenset({"molecule", "gas"})
_STATES = {"liquid": "liquid", "solid": "solid", "gaseous": "gas"}
_BROADER = 5


@cache
def _synonyms() -> dict[str, str]:
    return dict(entry.split("=") for entry in word_list("synonyms"))


@lru_cache(maxsize=50_000)
def preferred_label(concept: str) -> str:
    """Give the label under which a concept is known in every process.

    >>> [preferred_label(c) for c in ("CO2", "water vapour", "glucose molecule")]
    ['carbon dioxide', 'water vapor', 'glucose']
    """
    words = [_synonyms().get(word, word) for word in concept.split()]
    if len(words) > 1 and words[-2].endswith(f" {words[-1]}"):  # "H+ ion"
        words.pop()
    *modifiers, head = (spelling(word) if word.islower() else word for word in words)
    if modifiers and head in _PARTICLES_OF and _is_substance(modifiers[-1]):
        return preferred_label(" ".join(modifiers))
    if len(modifiers) == 1 and _STATES.get(modifiers[0]) in noun_filler(head).broader:
        return head  # "liquid water" is water, but "liquid nitrogen" is not just nitrogen
    label = " ".join([*modifiers, head])
    sense = science_sense(label) if modifiers else None
    names = sense.lemmas if sense and sense.category == "noun.substance" else ()
    return next((n for n in names if len(n) > 2 and n.isalpha() and n[1:].isupper()), label)


def _is_substance(word: str) -> bool:
    categories = [sense.category for sense in wordnet.senses(word, "n")[:2]]
    return word[1:].isupper() or ("noun.substance" in categories and not wordnet.senses(word, "a"))


@lru_cache(maxsize=50_000)
def science_sense(label: str) -> Sense | None:
    """Choose the sense that science text most likely means, or none where that is unsure."""
    senses = zip(wordnet.senses(label, "n"), wordnet.sense_counts(label, "n"), strict=True)
    weights = {
        sense: (count + 1 / (1 + rank)) * (8 if sense.category in _NATURE else 1)
        for rank, (sense, count) in enumerate(senses)
        if label in sense.lemmas or (sense.instance and sense.category == "noun.object")
    }
    ranked = sorted(weights, key=lambda sense: -weights[sense])
    if len(ranked) <= 1:
        return ranked[0] if ranked else None
    likely = [s for s in ranked if s.category in _NATURE and weights[s] > weights[ranked[0]] / 4]
    categories = {sense.category for sense in likely}
    if categories == {"noun.object", "noun.substance"}:  # a rock, and rock
        return next(sense for sense in likely if sense.category == "noun.substance")
    return (
        likely[0]
        if likely[:1] == ranked[:1] and not {"noun.body", "noun.object"} <= categories
        else None
    )


def noun_filler(label: str, alternatives: tuple[str, ...] = ()) -> Filler:
    """Link a concept to its sense and classes; "sea ice" reaches them through "ice"."""
    sense, general, broader = science_sense(label), label, []
    while not wordnet.senses(general, "n") and " " in general:
        general = general.split(" ", 1)[1]
    if general != label and general not in word_list("empty-nouns"):
        broader.append(general)
    if known := science_sense(general):
        broader += [ancestor.lemmas[0] for ancestor in known.ancestors()]
    dropped = {label, *word_list("top-classes"), *word_list("empty-nouns")}
    classes = tuple(name for name in dict.fromkeys(broader) if name not in dropped)
    return Filler(label, alternatives, sense.id if sense else "", classes[:_BROADER])
