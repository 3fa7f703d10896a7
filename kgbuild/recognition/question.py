"""A description, read in every way that the signals need."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kgbuild.recognition.association import Association
from kgbuild.recognition.direction import Change
from kgbuild.recognition.widening import Link


@dataclass(frozen=True, slots=True)
class Question:
    """A description as one graph sees it."""

    terms: dict[str, float]
    """Each term's rarity in the graph."""
    main_terms: set[str]
    """Those of the terms that it uses as verbs, or as its title."""
    embedding: NDArray[np.float32]
    association: Association
    change: Change
    links: list[Link]
    sparql: str
    roles: dict[str, list[float]]
    """The query's scores, by IRI."""
