"""A logical argument: who or what takes part in what a verb says."""

from dataclasses import dataclass
from enum import StrEnum


class ArgumentRole(StrEnum):
    """The part played in the active, uninverted form of the clause."""

    SUBJECT = "subject"
    OBJECT = "object"
    INDIRECT_OBJECT = "indirect_object"
    PREPOSITIONAL_OBJECT = "prepositional_object"


@dataclass(frozen=True, slots=True, order=True)
class Argument:
    """One argument of one verb. Both are token indices in their document."""

    verb: int
    head: int
    role: ArgumentRole
    preposition: str = ""
    """The lower-case word that introduces it, such as the "by" of a passive's subject."""
    score: float = 1.0
