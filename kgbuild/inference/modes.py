"""How much a candidate's label may depend on other candidates."""

from enum import StrEnum


class Inference(StrEnum):
    """Not at all, on those of its sentence, or on those of every sentence about its process."""

    NONE = "none"
    WITHIN = "within"
    CROSS = "cross"


class Objective(StrEnum):
    """What inference maximises: kgbuild's own objective, or that of Louvan et al. (2016)."""

    CONSENSUS = "consensus"
    PAPER = "paper"
