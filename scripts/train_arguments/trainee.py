"""The trainable twin of `kgbuild.syntax.network`. It needs PyTorch."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.syntax import features
from kgbuild.syntax.features import Tokens, Vocabulary
from kgbuild.syntax.network import GATE, HIDDEN_BOUND, TENSOR_BOUND, TENSOR_WIDTH
from kgbuild.syntax.tree import Tree

_NO_ROLE = [1.0, 0.0, 0.0, 0.0, 0.0]


@dataclass(frozen=True)
class Example:
    """A parsed sentence, and for pairs of verb and head the chance of no role and of each role."""

    tree: Tree
    tensor: Any
    roles: dict[tuple[int, int], list[float]]
    words: Sequence[str] = ()
    """As they were written."""

    @classmethod
    def from_doc(cls, doc: Doc, roles: dict[tuple[int, int], list[float]]) -> "Example":
        """Keep what training needs of a parsed sentence."""
        return cls(Tree.from_doc(doc), doc.tensor, roles, [token.text for token in doc])


@dataclass(frozen=True)
class Settings:
    """Sizes and rates, chosen on ewt-dev."""

    word: int = 48
    token: int = 128
    state: int = 64
    pair: int = 96
    dropout: float = 0.2
    word_dropout: float = 0.1
    tensor_dropout: float = 0.12
    """The share of sentences seen without the parser's vectors, as other pipelines give them."""
    batch_tokens: int = 700
    rate: float = 5e-3
    decay: float = 0.05


class Trainee(nn.Module):
    """A BiLSTM over the tokens, and a two-layer classifier over pairs of them."""

    def __init__(self, vectors: Any, frequent: Any, settings: Settings) -> None:
        super().__init__()
        s = self.settings = settings
        self.vectors = torch.from_numpy(vectors)
        self.own_rows = torch.from_numpy(np.cumsum(frequent) * frequent)
        self.own = nn.Embedding(int(frequent.sum()) + 1, s.word, padding_idx=0)
        self.reduce = nn.Linear(vectors.shape[1], s.word, bias=False)
        self.token_features = nn.EmbeddingBag(
            features.SLOT * features.TOKEN_FEATURES, s.token, mode="sum"
        )
        self.pair_features = nn.EmbeddingBag(
            features.SLOT * features.PAIR_FEATURES, s.pair, mode="sum"
        )
        for table in (self.own, self.token_features, self.pair_features):
            nn.init.normal_(table.weight, std=0.02)
        self.token = nn.Linear(s.word + TENSOR_WIDTH, s.token)
        widths = [s.token] * 2 + [2 * s.state] * 2
        self.lstms = nn.ModuleList(nn.LSTM(width, s.state) for width in widths)
        self.gate = nn.Linear(2 * s.state, 2)
        self.verb = nn.Linear(4 * s.state, 2 * s.pair)
        self.head = nn.Linear(4 * s.state, 2 * s.pair)
        self.pair = nn.Linear(s.pair, s.pair)
        self.verb_rivals = nn.Linear(s.pair, s.pair)
        self.head_rivals = nn.Linear(s.pair, s.pair)
        self.role = nn.Linear(s.pair, 1 + len(features.ROLES))

    def embed(self, words: Tensor) -> Tensor:
        """Give the vectors of words: a reduced static one, plus a frequent word's own."""
        return torch.tanh(self.reduce(self.vectors[words]) + self.own(self.own_rows[words]))

    def drop(self, rows: Tensor, scale: float = 1.0) -> Tensor:
        """Dropout, drawn faster than PyTorch's own does on a CPU."""
        if not self.training:
            return rows
        rate = self.settings.dropout * scale
        kept = np.frombuffer(random.randbytes(rows.numel()), np.uint8) >= 256 * rate
        return rows * torch.from_numpy(kept * np.float32(1 / (1 - rate))).view(rows.shape)

    def encode(self, batch: Sequence[Example], vocabulary: Vocabulary) -> tuple[Tokens, Tensor]:
        """Give the description and the state of each token."""
        trees = [example.tree for example in batch]
        tokens = features.describe_tokens(trees, vocabulary)
        tensor = torch.from_numpy(np.concatenate([example.tensor for example in batch]))
        words, lengths = torch.from_numpy(tokens.words), torch.from_numpy(tokens.lengths)
        sentence = torch.repeat_interleave(lengths)
        if self.training:
            words = words * (torch.rand(len(words)) > self.settings.word_dropout)
            tensor = tensor * (torch.rand(len(lengths), 1) > self.settings.tensor_dropout)[sentence]
        inputs = self.drop(
            torch.cat([self.embed(words), tensor.clamp(-TENSOR_BOUND, TENSOR_BOUND)], dim=1)
        )
        rows = torch.tanh(
            self.token(inputs) + self.token_features(torch.from_numpy(tokens.features))
        )
        step = torch.arange(len(words)) - (lengths.cumsum(0) - lengths)[sentence]
        places = [at * len(lengths) + sentence for at in (step, lengths[sentence] - 1 - step)]
        for layer in range(2):
            rows, halves = self.drop(rows), []
            for lstm, place in zip(self.lstms[2 * layer :], places, strict=False):
                grid = rows.new_zeros(int(lengths.max()) * len(lengths), rows.shape[1])
                states, _ = lstm(
                    grid.index_copy(0, place, rows).view(-1, len(lengths), rows.shape[1])
                )
                halves.append(states.flatten(0, 1).index_select(0, place))
            rows = torch.cat(halves, dim=1)
        return tokens, self.drop(rows)

    def classify(
        self, tokens: Tokens, states: Tensor, verbs: Any, heads: Any
    ) -> tuple[Any, Any, Tensor]:
        """Give the verbs, heads and role logits of all pairs of those candidates."""
        left, right = features.pair_up(tokens.lengths, verbs, heads)
        described = torch.from_numpy(features.describe_pairs(tokens, verbs[left], heads[right]))
        sides = [torch.from_numpy(left), torch.from_numpy(right)]
        projected = []
        for layer, chosen, side in zip((self.verb, self.head), (verbs, heads), sides, strict=True):
            with_parents = states[torch.from_numpy(tokens.ancestors[chosen, :2])].flatten(1)
            projected.append(layer(with_parents).index_select(0, side).chunk(2, dim=1))
        (verb_sum, verb_product), (head_sum, head_product) = projected
        total = verb_sum + head_sum + verb_product * head_product + self.pair_features(described)
        hidden = total.clamp(0, HIDDEN_BOUND)
        total = self.pair(self.drop(hidden, 0.5))
        for layer, chosen, side in zip(
            (self.verb_rivals, self.head_rivals), (verbs, heads), sides, strict=True
        ):
            best = hidden.new_zeros(len(chosen), hidden.shape[1]).scatter_reduce(
                0, side[:, None].expand_as(hidden), hidden, "amax"
            )
            total = total + layer(best).index_select(0, side)
        return (
            verbs[left],
            heads[right],
            self.role(self.drop((total + hidden).clamp(0, HIDDEN_BOUND), 0.5)),
        )

    def loss(self, batch: Sequence[Example], vocabulary: Vocabulary) -> Tensor:
        """Give the loss a token of a batch."""
        tokens, states = self.encode(batch, vocabulary)
        roles = {
            (start + verb, start + head): chances
            for start, example in zip(_starts(tokens), batch, strict=True)
            for (verb, head), chances in example.roles.items()
        }
        shares = np.zeros((len(states), 2), dtype=np.float32)
        for (verb, head), chances in roles.items():
            shares[verb, 0] += 1 - chances[0]
            shares[head, 1] += 1 - chances[0]
        wanted, gates = torch.from_numpy(shares).clamp(0, 1), self.gate(states)
        chosen = ((gates > GATE) | (wanted > 0.2)).numpy()
        verbs, heads, logits = self.classify(tokens, states, *map(np.flatnonzero, chosen.T))
        found = zip(verbs.tolist(), heads.tolist(), strict=True)
        targets = torch.tensor([roles.get(pair, _NO_ROLE) for pair in found]).view(logits.shape)
        pairs = -(targets * logits.log_softmax(dim=1)).sum()
        singles = functional.binary_cross_entropy_with_logits(gates, wanted, reduction="sum")
        return (pairs + 0.5 * singles) / self.settings.batch_tokens

    @torch.no_grad()
    def label(self, examples: Sequence[Example], vocabulary: Vocabulary) -> list[Example]:
        """Give the examples, in another order, with this model's chances as their roles."""
        labelled = []
        for batch in _batches(examples, self.settings.batch_tokens):
            tokens, states = self.encode(batch, vocabulary)
            chosen = (self.gate(states) > GATE).numpy()
            verbs, heads, logits = self.classify(tokens, states, *map(np.flatnonzero, chosen.T))
            rows = list(
                zip(verbs.tolist(), heads.tolist(), logits.softmax(1).tolist(), strict=True)
            )
            for start, example in zip(_starts(tokens), batch, strict=True):
                roles = {
                    (verb - start, head - start): chances
                    for verb, head, chances in rows
                    if start <= verb < start + len(example.tree) and chances[0] < 0.995
                }
                labelled.append(replace(example, roles=roles))
        return labelled


def _starts(tokens: Tokens) -> list[int]:
    return list(map(int, np.cumsum(tokens.lengths) - tokens.lengths))


def train(
    trainee: Trainee, examples: Sequence[Example], vocabulary: Vocabulary, epochs: int
) -> Iterator[int]:
    """Train in place, yielding the number of each finished epoch."""
    s = trainee.settings
    optimiser = torch.optim.AdamW(
        trainee.parameters(), betas=(0.9, 0.98), weight_decay=s.decay, fused=True
    )
    for epoch in range(epochs):
        trainee.train()
        batches = _batches(examples, s.batch_tokens)
        for number, batch in enumerate(batches):
            done = (epoch + number / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = s.rate * min(done * 30 + 0.01, 1, 1.5 * (1 - done))
            optimiser.zero_grad()
            trainee.loss(batch, vocabulary).backward()
            nn.utils.clip_grad_norm_(trainee.parameters(), 1.0, foreach=True)
            optimiser.step()
        trainee.eval()
        yield epoch + 1


def _batches(examples: Sequence[Example], size: int) -> list[list[Example]]:
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda e: len(e.tree) * random.uniform(1, 1.15)):
        if len(batches[-1]) * len(example.tree) >= size:
            batches.append([])
        batches[-1].append(example)
    random.shuffle(batches)
    return batches
