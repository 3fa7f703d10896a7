"""WordNet 3.0: word forms, senses and their relations.

``pos`` is ``n``, ``v`` or ``a``. Look-ups ignore letter case, and lemmas may hold spaces.
"""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache

from kgbuild.lexicon.tables import lemma_key, select

_remembered = lru_cache(maxsize=1 << 16)

# An ending, then what replaces it in the base form.
_ENDINGS = {
    "n": ("s>", "ses>s", "xes>x", "zes>z", "ches>ch", "shes>sh", "oes>o", "men>man", "ies>y"),
    "v": ("s>", "ies>y", "es>", "ed>e", "ed>", "ied>y", "ing>e", "ing>"),
    "a": ("er>", "est>", "er>e", "est>e"),
}
_SINGULAR_ENDINGS = ("ss", "us", "is", "ics")


@dataclass(frozen=True, slots=True)
class Sense:
    """A synset. Two are equal when their ids are."""

    id: str
    """Its offset and part of speech, such as ``14845743-n``."""
    lemmas: tuple[str, ...] = field(compare=False)
    category: str = field(compare=False)
    """Its lexicographer file, such as ``noun.substance``."""
    instance: bool = field(compare=False)
    """Whether it is a named individual, such as the Nile."""
    _hypernyms: str = field(compare=False, repr=False)
    _substances: str = field(compare=False, repr=False)

    def hypernyms(self) -> tuple["Sense", ...]:
        """The classes directly above it."""
        return self._follow(self._hypernyms)

    def ancestors(self) -> tuple["Sense", ...]:
        """Every class above it, nearest first."""
        return tuple(_distances(self))[1:]

    def substances(self) -> tuple["Sense", ...]:
        """What it is made of: water, for ice."""
        return self._follow(self._substances)

    def _follow(self, offsets: str) -> tuple["Sense", ...]:
        return tuple(_sense(int(offset), self.id[-1]) for offset in offsets.split())


@_remembered
def base_form(word: str, pos: str) -> str | None:
    """Give the lower-case lemma of a word form, or None if WordNet has none.

    >>> [base_form(word, "n") for word in ("Rocks", "leaves", "gas", "species", "qwzx")]
    ['rock', 'leaf', 'gas', 'species', None]
    """
    word = lemma_key(word)
    known = bool(_entry(word, pos))
    stems = [row[0] for row in select(_BASES, word, pos)]
    if word.endswith("ses") and word[:-1] in stems:
        return word[:-1]  # "bases" is more often a regular plural than a Greek one
    if not stems and not (known and (pos == "v" or word.endswith(_SINGULAR_ENDINGS))):
        stems = _stems(word, pos)
    stems = [stem for stem in stems if _entry(stem, pos)]
    if pos == "v":
        stems = stems[:1]  # "hoping" comes from "hope", however common "hop" may be
    return max([*stems, *[word] * known], key=lambda lemma: tag_count(lemma, pos), default=None)


_BASES = "SELECT lemma FROM exceptions WHERE form = ? AND pos = ?"


def _stems(word: str, pos: str) -> list[str]:
    before, head, after = _around_head(word, pos)
    if before or after:
        return [before + (base_form(head, pos) or head) + after]
    endings = (rule.split(">") for rule in _ENDINGS[pos])
    return [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]


def _around_head(lemma: str, pos: str) -> tuple[str, str, str]:
    """Split a phrase at the word that inflects: a verb's first, otherwise the last."""
    if pos == "v":
        head, space, rest = lemma.partition(" ")
        return "", head, space + rest
    rest, space, head = lemma.rpartition(" ")
    return rest + space, head, ""


def inflections(lemma: str, pos: str) -> set[str]:
    """Give a lemma's lower-case forms, itself included. WordNet need not know the lemma.

    >>> sorted(inflections("break down", "v") & {"breaks down", "broken down"})
    ['breaks down', 'broken down']
    """
    before, head, after = _around_head(lemma_key(lemma), pos)
    irregular = select("SELECT form FROM exceptions WHERE lemma = ? AND pos = ?", head, pos)
    regular = _regular_forms(head, pos)
    if pos == "v" and _entry(head, pos):  # "hoped" is no form of "hop"
        regular = [form for form in regular if base_form(form, pos) == head]
    return {before + form + after for form in (head, *regular, *(row[0] for row in irregular))}


def _regular_forms(word: str, pos: str) -> list[str]:
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", word)
    plural = stem + ("es" if stem.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if pos == "n":
        return [word[:-2] + "es" if word.endswith("sis") else plural]
    stem = stem.removesuffix("e")
    if pos == "a":
        return [stem + "er", stem + "est"]
    return [plural, stem + "ed", re.sub(r"(?<=[^eoy])e$", "", word) + "ing"]


@_remembered
def senses(lemma: str, pos: str) -> tuple[Sense, ...]:
    """Give a lemma's senses, the most frequent first.

    >>> water = senses("water", "n")[0]
    >>> water.id, water.lemmas, water.category
    ('14845743-n', ('water', 'H2O'), 'noun.substance')
    """
    return tuple(_sense(offset, pos) for offset, _ in _entry(lemma, pos))


def sense(identifier: str) -> Sense:
    """Give the sense that has an id such as ``14845743-n``."""
    return _sense(int(identifier[:-2]), identifier[-1])


def sense_counts(lemma: str, pos: str) -> tuple[int, ...]:
    """Say how often WordNet's tagged texts use the lemma in each of its `senses`."""
    return tuple(count for _, count in _entry(lemma, pos))


def tag_count(lemma: str, pos: str) -> int:
    """Say how often WordNet's tagged texts use the lemma as that part of speech."""
    return sum(sense_counts(lemma, pos))


@_remembered
def derivations(lemma: str, pos: str, to_pos: str) -> tuple[str, ...]:
    """Give the lemmas of the same family in a part of speech, from the commonest sense first.

    >>> derivations("evaporation", "n", "v"), derivations("solar", "a", "n")
    (('evaporate',), ('sun',))
    """
    return _linked(lemma, pos, to_pos)


@_remembered
def antonyms(lemma: str, pos: str) -> tuple[str, ...]:
    """Give the lemmas that mean the opposite in some sense.

    >>> "cool" in antonyms("heat", "v")
    True
    """
    return _linked(lemma, pos, "!")


@_remembered
def similarity(a: str, b: str, pos: str = "n", top: int = 3) -> float:
    """Give the best Wu-Palmer similarity of two lemmas' ``top`` senses, from 0 to 1."""
    if lemma_key(a) == lemma_key(b):
        return 1.0
    pairs = ((x, y) for x in senses(a, pos)[:top] for y in senses(b, pos)[:top])
    return max((_wu_palmer(x, y) for x, y in pairs), default=0.0)


@_remembered
def entails(a: str, b: str, pos: str = "n", top: int = 3) -> bool:
    """Say whether one of the ``top`` senses of ``a`` is, or is a kind of, one of those of ``b``.

    >>> entails("water", "liquid"), entails("liquid", "water")
    (True, False)
    """
    return lemma_key(a) == lemma_key(b) or any(
        y in _distances(x) for x in senses(a, pos)[:top] for y in senses(b, pos)[:top]
    )


def _wu_palmer(a: Sense, b: Sense) -> float:
    above_a, above_b = _distances(a), _distances(b)
    best = 0.0
    for shared in above_a.keys() & above_b.keys():
        depth = max(_distances(shared).values()) + 1
        best = max(best, 2 * depth / (2 * depth + above_a[shared] + above_b[shared]))
    return best


@_remembered
def _distances(start: Sense) -> dict[Sense, int]:
    """Count the steps up to each ancestor, breadth first, from the sense itself."""
    distances, queue = {start: 0}, [start]
    for current in queue:
        for above in current.hypernyms():
            if above not in distances:
                distances[above] = distances[current] + 1
                queue.append(above)
    return distances


@_remembered
def _entry(lemma: str, pos: str) -> tuple[tuple[int, int], ...]:
    rows = select("SELECT senses FROM words WHERE lemma = ? AND pos = ?", lemma_key(lemma), pos)
    items = (item.partition(":") for row in rows for item in str(row[0]).split())
    return tuple((int(offset), int(count or 0)) for offset, _, count in items)


def _linked(lemma: str, pos: str, link: str) -> tuple[str, ...]:
    rows = select("SELECT targets FROM links WHERE key = ?", pos + link + lemma_key(lemma))
    return tuple(rows[0][0].split("|")) if rows else ()


@cache
def _sense(offset: int, pos: str) -> Sense:
    [(lemmas, category, instance, hypernyms, substances)] = select(
        "SELECT lemmas, name, instance, hypernyms, substances"
        " FROM senses JOIN categories ON categories.id = category WHERE senses.id = ?",
        sense_key(offset, pos),
    )
    names = tuple(lemmas.split("|"))
    return Sense(
        f"{offset:08}-{pos}", names, category, bool(instance), str(hypernyms), str(substances)
    )


def sense_key(offset: int, pos: str) -> int:
    """Number a sense as the ``senses`` table does."""
    return offset * 4 + "nva".index(pos)
