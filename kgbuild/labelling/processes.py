"""Sentences by process: the unit of inference, and of every split for testing."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from kgbuild.corpus.names import name_key


def by_process(names: Sequence[str]) -> list[list[int]]:
    """Give the places of each process's sentences. Variants of a name are one process."""
    keys = {name: name_key(name) for name in set(names)}
    places = defaultdict(list)
    for place, name in enumerate(names):
        places[keys[name]].append(place)
    return [places[key] for key in sorted(places)]


def assign_folds(names: Sequence[str], count: int) -> list[int]:
    """Put each sentence in one of ``count`` folds of like size, which never share a process.

    >>> assign_folds(["boiling", "erosion", "Boil", "melting"], 2)
    [0, 1, 0, 1]
    """
    folds, sizes = [0] * len(names), Counter[int]()
    for places in sorted(by_process(names), key=len, reverse=True):
        smallest = min(range(count), key=sizes.__getitem__)
        sizes[smallest] += len(places)
        for place in places:
            folds[place] = smallest
    return folds
