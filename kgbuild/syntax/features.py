"""What the network sees of each token, and of each pair of a verb and a candidate head."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kgbuild.syntax.argument import ArgumentRole
from kgbuild.syntax.rules import Route, apply_rules, is_passive, is_predicate
from kgbuild.syntax.tree import Tree

Ints = NDArray[np.intp]
Vocabulary = Mapping[str, Mapping[str, int]]
"""The numbers of ``words``, ``tags`` and ``deps``. Zero is for what is unknown."""

ROLES = tuple(ArgumentRole)
SLOT = 128
"""Every feature takes fewer values than this, so that all share one table of vectors."""
TOKEN_FEATURES = 7
PAIR_FEATURES = 13
REACH = 80
"""The most tokens between a verb and its argument."""

_DEPTH = 6
_DISTANCES = np.array([1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 24, 36])
_LINKS = {
    (role, route): 1 + i * len(Route) + j
    for i, role in enumerate(ROLES)
    for j, route in enumerate(Route)
}


@dataclass(frozen=True, slots=True)
class Tokens:
    """The tokens of many sentences, end to end."""

    lengths: Ints
    words: Ints
    features: Ints
    """A row a token: tag, relation, where its head is, and what the rules make of it."""
    ancestors: Ints
    """A row a token: itself, its head, its head's head and so on, with the root repeated."""
    relations: Ints
    """The relation to the head, and the side that the head is on."""
    link_keys: Ints
    """The pairs that the rules found, as sorted keys, and one more that is above every key."""
    link_kinds: Ints


def describe_tokens(trees: Sequence[Tree], vocabulary: Vocabulary) -> Tokens:
    """Describe the tokens of sentences."""
    sizes = [len(tree) for tree in trees]
    count = sum(sizes)
    words = _number((tree.words for tree in trees), vocabulary["words"])
    tags = _number((tree.tags for tree in trees), vocabulary["tags"])
    deps = _number((tree.deps for tree in trees), vocabulary["deps"])
    starts = np.cumsum(sizes) - sizes
    heads = _join(tree.heads for tree in trees) + np.repeat(starts, sizes)
    voices, held = [0] * count, [0] * count
    links = {count * count: 0}
    for start, tree in zip(starts.tolist(), trees, strict=True):
        for token, tag in enumerate(tree.tags):
            if tag[:1] == "V":
                voices[start + token] = 1 + is_predicate(tree, token) + 2 * is_passive(tree, token)
        for verb, head, role, route in apply_rules(tree):
            links[(start + verb) * count + start + head] = _LINKS[role, route]
            held[start + head] |= 1 << ROLES.index(role)
            voices[start + verb] |= 8 << ROLES.index(role)
    ancestors = [np.arange(count)]
    for _ in range(_DEPTH - 1):
        ancestors.append(heads[ancestors[-1]])
    offsets = _bucket(heads - ancestors[0])
    columns = [tags, deps, offsets, tags[heads], deps[heads], voices, held]
    keys = sorted(links)
    return Tokens(
        lengths=np.array(sizes),
        words=words,
        features=_slot(columns),
        ancestors=np.stack(ancestors, axis=1),
        relations=2 * deps + (heads > ancestors[0]),
        link_keys=np.array(keys),
        link_kinds=np.array([links[key] for key in keys]),
    )


def pair_up(lengths: Ints, verbs: Ints, heads: Ints) -> tuple[Ints, Ints]:
    """Pair each verb with the heads near it in its sentence, as places in those sorted arrays."""
    ends = np.cumsum(lengths)
    sentence = np.searchsorted(ends, verbs, side="right")
    first = np.searchsorted(heads, np.maximum((ends - lengths)[sentence], verbs - REACH))
    counts = np.searchsorted(heads, np.minimum(ends[sentence], verbs + REACH + 1)) - first
    left = np.repeat(np.arange(len(verbs)), counts)
    right = np.arange(len(left)) + (first - np.cumsum(counts) + counts)[left]
    distinct = verbs[left] != heads[right]
    return left[distinct], right[distinct]


def describe_pairs(tokens: Tokens, verbs: Ints, heads: Ints) -> Ints:
    """Give a row a pair: their distance, the rules' verdict and the parse's path between them."""
    above_verb, above_head = tokens.ancestors[verbs], tokens.ancestors[heads]
    meets = (above_verb[:, :, None] == above_head[:, None, :]).reshape(len(verbs), _DEPTH**2)
    meeting = np.where(meets.any(axis=1), meets.argmax(axis=1), _DEPTH**2 - 1)
    ups, downs = np.divmod(meeting, _DEPTH)
    rows = np.arange(len(verbs))

    def step(chain: Ints, length: Ints, number: Any) -> Ints:
        on_path = (number >= 0) & (number < length)
        return np.where(on_path, tokens.relations[chain[rows, number]], 0)

    keys = verbs * len(tokens.words) + heads
    place = np.searchsorted(tokens.link_keys, keys)
    link = np.where(tokens.link_keys[place] == keys, tokens.link_kinds[place], 0)
    return _slot(
        [
            _bucket(heads - verbs),
            link,
            meeting,
            np.minimum(ups, 3) * 8 + np.minimum(downs, 3) * 2 + (heads > verbs),
            tokens.features[above_verb[rows, ups], 0],
            *(step(above_verb, ups, number) for number in (0, 1, ups - 1)),
            *(step(above_head, downs, number) for number in (0, 1, 2, downs - 1, downs - 2)),
        ]
    )


def ruled_roles(pairs: Ints) -> Ints:
    """Give the role that the rules chose for each described pair, from 1, or 0 for none."""
    return (pairs[:, 1] % SLOT + len(Route) - 1) // len(Route)


def _bucket(offsets: Ints) -> Ints:
    return 2 * np.searchsorted(_DISTANCES, np.abs(offsets), side="right") + (offsets > 0)


def _slot(columns: Sequence[Any]) -> Ints:
    table: Ints = np.stack(columns, axis=1)
    return table + SLOT * np.arange(len(columns))


def _number(columns: Iterable[list[str]], numbers: Mapping[str, int]) -> Ints:
    return _join([numbers.get(value, 0) for value in column] for column in columns)


def _join(columns: Iterable[list[int]]) -> Ints:
    return np.fromiter(chain.from_iterable(columns), dtype=np.intp)
