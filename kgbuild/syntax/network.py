"""The learned argument identifier: a BiLSTM over the parsed tokens, then a classifier of pairs.

Weights, and whatever they multiply, are whole multiples of `STEP`. Their sums are then exact in
32 bits, so a sentence's scores do not depend on its batch or on how BLAS orders its additions.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from kgbuild.errors import ModelError
from kgbuild.resources import DATA
from kgbuild.syntax.features import (
    Ints,
    Tokens,
    describe_pairs,
    describe_tokens,
    pair_up,
    ruled_roles,
)
from kgbuild.syntax.tree import Tree

Floats = NDArray[np.float32]

WEIGHTS = DATA / "arguments" / "identifier.npz"
FORMAT = 1
STEP = 2.0**-8
GATE = -4.0
"""The logit above which a token is tried as a verb, or as a head."""
RULES_SHARE = 0.3
"""The rules' part in the final vote. The network alone is too quick to overrule them."""
TENSOR_WIDTH, TENSOR_BOUND, HIDDEN_BOUND = 96, 3, 4
NAMES = ("words", "tags", "deps")

_ROUNDER = np.float32(1.5 * 2**23 * STEP)  # adding it pushes all finer digits out of a float


@dataclass(frozen=True, slots=True)
class Scores:
    """Pairs of tokens, counted through all sentences, in order of verb and head."""

    verbs: Ints
    heads: Ints
    chances: Floats
    """A row a pair: no role, then each role."""


class Network:
    """Weights that `scripts.train_arguments` wrote, and the arithmetic that uses them."""

    def __init__(self, path: Path) -> None:
        remedy = "Install kgbuild again."
        try:
            with np.load(path) as archive:
                arrays = dict(archive)
            version = int(arrays.pop("format"))
        except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
            raise ModelError(f"Cannot read the argument identifier {path}. {remedy}") from error
        if version != FORMAT:
            raise ModelError(
                f"{path} has format {version}, and this kgbuild reads {FORMAT}. {remedy}"
            )
        self.vocabulary = {
            name: {
                value: i for i, value in enumerate(arrays.pop(name).tobytes().decode().split("\n"))
            }
            for name in NAMES
        }
        self.weights: dict[str, Floats] = {
            name: array * np.float32(STEP) for name, array in arrays.items()
        }

    def score(self, trees: Sequence[Tree], tensors: Sequence[Floats]) -> Scores:
        """Score the plausible pairs in sentences, given with the parser's token vectors if any."""
        tokens = describe_tokens(trees, self.vocabulary)
        states = self._encode(tokens, self._known_vectors(tokens, tensors))
        verbs, heads = map(np.flatnonzero, (self._apply("gate", states) > GATE).T)
        left, right = pair_up(tokens.lengths, verbs, heads)
        parents = tokens.ancestors[:, 1]
        (verb_sum, verb_product), (head_sum, head_product) = (
            np.hsplit(self._apply(name, np.hstack([states[chosen], states[parents[chosen]]])), 2)
            for name, chosen in (("verb", verbs), ("head", heads))
        )
        pairs = describe_pairs(tokens, verbs[left], heads[right])
        total = self._look_up("pair_features", pairs)
        total += verb_sum[left] + head_sum[right] + verb_product[left] * head_product[right]
        hidden = _snap(total.clip(0, HIDDEN_BOUND))
        total = hidden + self._apply("pair", hidden)
        for name, side in (("verb_rivals", left), ("head_rivals", right)):
            total += self._apply(name, _strongest(hidden, side))[side]
        logits = self._apply("role", _snap(total.clip(0, HIDDEN_BOUND)))
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances = (1 - RULES_SHARE) * odds / odds.sum(axis=1, keepdims=True)
        chances[np.arange(len(pairs)), ruled_roles(pairs)] += RULES_SHARE
        return Scores(verbs[left], heads[right], chances)

    def _known_vectors(self, tokens: Tokens, tensors: Sequence[Floats]) -> Floats:
        """Join the sentences' token vectors, with zeros for those of an unknown pipeline.

        The pipeline that trained the network gives vectors that lie near the mean of their tag.
        """
        shapes = [(length, TENSOR_WIDTH) for length in tokens.lengths.tolist()]
        blocks = [t if t.shape == s else np.zeros(s) for t, s in zip(tensors, shapes, strict=True)]
        vectors = _snap(np.concatenate(blocks, dtype=np.float32).clip(-TENSOR_BOUND, TENSOR_BOUND))
        means = self.weights["tag_means"][tokens.features[:, 0]]
        nearness = ((vectors - means / 2) * means).sum(axis=1, dtype=np.float64)
        known = np.add.reduceat(nearness, np.cumsum(tokens.lengths) - tokens.lengths) > 0
        vectors[~np.repeat(known, tokens.lengths)] = 0
        return vectors

    def _encode(self, tokens: Tokens, vectors: Floats) -> Floats:
        rows = self._apply("token", np.hstack([self.weights["word"][tokens.words], vectors]))
        rows += self._look_up("token_features", tokens.features)
        rows = _snap(np.tanh(rows, out=rows))
        orders, counts = _time_steps(tokens.lengths)
        for layer in range(2):
            inputs = rows[orders] @ self.weights[f"lstm{layer}.input"]
            inputs += self.weights[f"lstm{layer}.bias"]
            states = _recur(inputs, self.weights[f"lstm{layer}.state"], counts)
            halves = np.empty((len(rows), 2, states.shape[2]), dtype=np.float32)
            halves[orders[0], 0], halves[orders[1], 1] = states
            rows = halves.reshape(len(rows), -1)
        return rows

    def _apply(self, layer: str, rows: Floats) -> Floats:
        result = rows @ self.weights[f"{layer}.weight"]
        result += self.weights[f"{layer}.bias"]
        return result

    def _look_up(self, table: str, features: Ints) -> Floats:
        total = self.weights[table][features[:, 0]]
        for column in features.T[1:]:
            total += self.weights[table].take(column, axis=0)
        return total


@cache
def load_network() -> Network:
    """Load the shipped weights, once a process."""
    return Network(WEIGHTS)


def _time_steps(lengths: Ints) -> tuple[Ints, list[int]]:
    """Order tokens by time step, forwards and backwards, and count the sentences alive at each."""
    longest_first = np.argsort(-lengths, kind="stable")
    alive = np.arange(lengths.max())[:, None] < lengths[longest_first]
    steps, ranks = np.nonzero(alive)
    ends = np.cumsum(lengths)[longest_first][ranks]
    forwards = ends - lengths[longest_first][ranks] + steps
    return np.stack([forwards, ends - 1 - steps]), alive.sum(axis=1).tolist()


def _recur(inputs: Floats, weights: Floats, counts: list[int]) -> Floats:
    """Run both directions of an LSTM. Its gates are stored halved, so that one tanh does all."""
    size = weights.shape[1]
    states = np.empty((2, inputs.shape[1], size), dtype=np.float32)
    state, cell = np.zeros((2, 2, counts[0], size), dtype=np.float32)
    start = 0
    for count in counts:
        gates = state[:, :count] @ weights
        gates += inputs[:, start : start + count]
        np.tanh(gates, out=gates)
        write, keep, news, show = (gates[:, :, i * size : (i + 1) * size] for i in range(4))
        cell = ((keep + 1) * cell[:, :count] + (write + 1) * news) * 0.5
        state = states[:, start : start + count] = _snap((show + 1) * np.tanh(cell) * 0.5)
        start += count
    return states


def _strongest(hidden: Floats, groups: Ints) -> Floats:
    """Give each group's greatest value of each unit."""
    order = np.argsort(groups, kind="stable")
    ranks = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    best = np.zeros((groups.max(initial=0) + 1, hidden.shape[1]), dtype=np.float32)
    for rank in range(ranks.max(initial=-1) + 1):  # many times faster than `maximum.at`
        rows = order[ranks == rank]
        best[groups[rows]] = np.maximum(best[groups[rows]], hidden[rows])
    return best


def _snap(values: Floats) -> Floats:
    values += _ROUNDER
    values -= _ROUNDER
    return values
