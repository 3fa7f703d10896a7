"""A bulleted list read as the end of the sentence that introduces it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from kgbuild.corpus.passage import Passage

_LONGEST_ITEM, _MOST_ITEMS = 60, 20
_INTRODUCTION = re.compile(r"(?: the following(?: \w+)?| these \w+)?:$")


def with_lists_joined(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Join short items to the passage before them, if that ends with a colon.

    >>> passages = map(Passage, ["Rusting needs:", "Water", "oxygen;", "It is slow."])
    >>> [passage.text for passage in with_lists_joined(passages)]
    ['Rusting needs water and oxygen.', 'It is slow.']
    """
    held: list[Passage] = []
    for passage in passages:
        if held and len(held) <= _MOST_ITEMS and _is_item(passage, held[0]):
            held.append(passage)
            continue
        yield from _joined(held)
        held = [passage] if passage.text.endswith(":") else []
        if not held:
            yield passage
    yield from _joined(held)


def _is_item(passage: Passage, introduction: Passage) -> bool:
    text = passage.text
    is_sentence = text.endswith((":", "?")) or (
        text.endswith(".") and text[0].isupper() and text.count(" ") > 1
    )
    same_place = (passage.locator, passage.process) == (introduction.locator, introduction.process)
    return same_place and len(text) <= _LONGEST_ITEM and not is_sentence


def _joined(held: list[Passage]) -> list[Passage]:
    if len(held) < 3:
        return held
    items = (re.sub(r"^and |[,;.]?(?: and)?$", "", item.text) for item in held[1:])
    *others, last = (item.lower() if item == item.capitalize() else item for item in items)
    opening = _INTRODUCTION.sub("", held[0].text)
    return [replace(held[0], text=f"{opening} {', '.join(others)} and {last}.")]
