"""The word lists in ``data/words``."""

from functools import cache

from kgbuild.resources import DATA


@cache
def word_list(name: str) -> frozenset[str]:
    """Read a list of comma-separated entries, in which ``#`` starts a comment line."""
    lines = (DATA / "words" / f"{name}.txt").read_text("utf-8").splitlines()
    entries = (entry for line in lines if not line.startswith("#") for entry in line.split(","))
    return frozenset(filter(None, map(str.strip, entries)))
