"""A model too slow to ship, whose labels on textbook sentences teach the one that ships."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from scripts.argument_trainer import Example, Settings, Trainee

_ENCODER = "distilbert/distilbert-base-uncased"
_LAYERS = 4  # of six; the last two say little more about syntax
_ENCODER_RATE = 1.5e-4


class Teacher(Trainee):
    """A trained `Trainee` that also reads the sentence with DistilBERT."""

    def __init__(self, start: Trainee, settings: Settings) -> None:
        super().__init__(start.vectors.numpy(), start.own_rows.numpy() > 0, settings)
        self.load_state_dict(start.state_dict())
        self.splitter = AutoTokenizer.from_pretrained(_ENCODER)
        self.encoder = AutoModel.from_pretrained(
            _ENCODER, n_layers=_LAYERS, dropout=0.0, attention_dropout=0.0
        )
        self.encoder.embeddings.requires_grad_(False)
        self.adapter = nn.Linear(self.encoder.config.dim, settings.token + 2 * settings.state)
        nn.init.normal_(self.adapter.weight, std=0.005)

    def groups(self) -> list[dict[str, Any]]:
        """Give the pretrained layers a lower learning rate."""
        own = [value for name, value in self.named_parameters() if not name.startswith("encoder.")]
        return [
            {"params": own, "peak": self.settings.rate},
            {"params": list(self.encoder.transformer.parameters()), "peak": _ENCODER_RATE},
        ]

    def advice(self, batch: Sequence[Example]) -> Sequence[Tensor]:
        """Project the state of each token's first word piece."""
        rows, firsts = [], []
        for example in batch:
            pieces = self.splitter(example.tree.words, add_special_tokens=False)["input_ids"]
            row = [self.splitter.cls_token_id]
            for word in pieces:
                firsts.append((len(rows), len(row)))
                row += word[:3] or [self.splitter.unk_token_id]
            rows.append(torch.tensor([*row, self.splitter.sep_token_id]))
        grid = nn.utils.rnn.pad_sequence(rows, batch_first=True)
        with torch.autocast("cpu"):
            states = self.encoder(grid, attention_mask=grid > 0).last_hidden_state
        chosen = states[tuple(torch.tensor(firsts).T)].float()
        sizes = [self.settings.token, 2 * self.settings.state]
        return list((0.3 * self.adapter(self.drop(chosen, 0.5))).split(sizes, dim=1))
