"""The query patterns that find definitions, and that tell the role classifier what to expect."""

import re
from functools import cache

from kgbuild.resources import DATA


@cache
def _patterns() -> dict[str, str]:
    lines = (DATA / "patterns.tsv").read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("#"))


def search_phrases(name: str) -> list[str]:
    """Give the phrases to search for, to find sentences that describe a process.

    >>> search_phrases("erosion")[0]
    'erosion is the process of'
    """
    return [pattern.format(name=name) for pattern in _patterns().values()]


def matching_patterns(text: str, start: int, end: int) -> tuple[str, ...]:
    """Name the patterns that a sentence fits, given where it names its process.

    >>> matching_patterns("Erosion occurs when soil moves.", 0, 7)
    ('occurs-when',)
    """
    blanked = re.sub(r"\ban?\b", "the", f"{text[:start]}{{name}}{text[end:]}".lower())
    return tuple(name for name, pattern in _patterns().items() if pattern in blanked)
