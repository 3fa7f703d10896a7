"""Sentence boundaries, found without a parser so that only relevant sentences are ever parsed."""

import re
from collections.abc import Iterator

_BOUNDARY = re.compile(r"""[.!?]["'”’)\]]*(?= ["'“‘(\[]?(?:[A-Z0-9À-ÞΑ-Ω]|[a-z][A-Z]))""")
_ABBREVIATION = re.compile(
    r"(?:^|[ (\[])(?:Dr|Mr|Mrs|Ms|Prof|St|Mt|Figs?|Eqs?|Ch|No|Vol|vs|cf|ca|approx|al|spp?|pp?"
    r"|e\.g|i\.e|U\.S)$"
)
# "Robert A. Millikan" has an initial, but "vitamin D. The" and "300 K. This" end a sentence.
_INITIAL = re.compile(r"(?:^|\b[A-Z][a-z]+ |\b[A-Z]\. ?|\bby )[A-Z]$")
_LOOK_BACK = 24


def split_sentences(paragraph: str) -> Iterator[str]:
    """Yield a paragraph's sentences, with white space collapsed.

    >>> list(split_sentences("Ice melts at 0 °C. See Fig. 2 for why."))
    ['Ice melts at 0 °C.', 'See Fig. 2 for why.']
    """
    text = " ".join(paragraph.split())
    start = 0
    for boundary in _BOUNDARY.finditer(text):
        before = text[max(start, boundary.start() - _LOOK_BACK) : boundary.start()]
        if boundary[0] == "." and (_ABBREVIATION.search(before) or _INITIAL.search(before)):
            continue
        yield text[start : boundary.end()]
        start = boundary.end() + 1
    if start < len(text):
        yield text[start:]


def letters_and_digits(text: str) -> str:
    """Reduce text to what stays the same across readers and editions.

    >>> letters_and_digits("Ice, at 0 °C")
    'iceat0c'
    """
    return "".join(filter(str.isalnum, text)).lower()
