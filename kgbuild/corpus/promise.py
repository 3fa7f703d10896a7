"""A guess, from a sentence's words alone, at whether parsing it would find a role."""

from collections.abc import Sequence

from kgbuild.corpus.logistic import Logistic
from kgbuild.corpus.naming import Naming
from kgbuild.resources import DATA

PROMISE = Logistic(DATA / "model" / "promise.json")


def cues(words: Sequence[str], naming: Naming) -> set[str]:
    """Describe a sentence by the words around the name, and leave the name itself out."""
    before = ["^", "^", *words[: naming.first]]
    after = [*words[naming.last + 1 :], "$", "$"]
    form = naming.form
    return {
        "bias",
        f"form {form}",
        f"length {min(len(words) // 8, 6)}",
        f"{form} before {before[-1]}",
        f"{form} after {after[0]}",
        f"before {before[-2]} {before[-1]}",
        f"after {after[0]} {after[1]}",
        f"around {before[-1]} {after[0]}",
        f"ending before {before[-1][-2:]}",
        f"ending after {after[0][-3:]}",
        *(f"near {word}" for word in [*before[-4:], *after[:4]]),
        *before,
        *after,
    }


def promise(words: Sequence[str], naming: Naming) -> float:
    """Say from 0 to 1 how much a sentence is likely to tell of the process's roles."""
    return round(PROMISE.probability(dict.fromkeys(cues(words, naming), 1.0)), 3)
