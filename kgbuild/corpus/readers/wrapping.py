"""Lines that were broken to fit a page, joined again."""

import re
from collections.abc import Container, Iterable

from kgbuild.corpus.words import word_list

BULLET = re.compile(r"\s*(?:[•◦▪‣●■\uf0b7]\s*|[-*+–·]\s+|\(?(?:\d{1,2}|[a-z])[.)]\s+(?=[A-Z]))")
_BROKEN = re.compile(r"(\w+)[-‐]$")
_FIRST_WORD = re.compile(r"\w*")
_LONGEST_WORD = 40


def unwrap(lines: Iterable[str], vocabulary: Container[str] = ()) -> str:
    """Join lines, mending broken words. The document's own lower-case words settle doubts.

    >>> unwrap(["light-", "dependent evapo-", "ration"])
    'light-dependent evaporation'
    """
    parts: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if parts:
            parts[-1] = _line_end(parts[-1], line, vocabulary)
        parts.append(line)
    return "".join(parts)


def _line_end(line: str, following: str, vocabulary: Container[str]) -> str:
    if line[-1] == "\xad" or (line[-1] in "–—/" and line[-2:-1] != " "):
        return line
    broken = _BROKEN.search(line[-_LONGEST_WORD:]) if line[-1] in "-‐" else None
    rest = _FIRST_WORD.findall(following[:_LONGEST_WORD])[0]
    if not broken:
        return f"{line} "
    if _is_one_word(broken[1], rest, vocabulary):
        return line[:-1]
    return f"{line} " if rest in {"and", "or"} else line


def _is_one_word(start: str, rest: str, vocabulary: Container[str]) -> bool:
    whole = f"{start}{rest}".lower()
    if not whole.isalpha() or not rest or f"{start}-{rest}".lower() in vocabulary:
        return False
    if whole in vocabulary or (rest.islower() and is_word(whole)):
        return True
    if not rest.islower() or len(start) < 2 or start.isupper() or rest in {"and", "or"}:
        return False
    return not (len(start) > 2 and len(rest) > 3 and is_word(start) and is_word(rest))


def is_word(word: str) -> bool:
    """Tell whether the lexicon knows an English word."""
    from kgbuild.lexicon import wordnet

    return word.lower() in word_list("function") or any(wordnet.base_form(word, p) for p in "nva")
