"""A logistic regression kept as a JSON file with a weight for each named feature."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path


@dataclass(frozen=True)
class Logistic:
    """The weights in a file, read on first use."""

    path: Path

    @cached_property
    def _weights(self) -> dict[str, float]:
        return dict(json.loads(self.path.read_text("utf-8")))

    def probability(self, features: Mapping[str, float]) -> float:
        """Weigh features, with the same result in whatever order they come."""
        weight = self._weights.get
        logit = math.fsum(weight(name, 0.0) * value for name, value in features.items())
        return 1 / (1 + math.exp(-logit))
