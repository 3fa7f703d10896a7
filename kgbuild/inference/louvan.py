"""The program of Louvan et al. (2016), Figure 2."""

import math
from dataclasses import dataclass

import numpy as np

from kgbuild.inference.pool import Pool
from kgbuild.inference.program import Floats, Indices, Links, Program
from kgbuild.role import LABELS


@dataclass(frozen=True, slots=True)
class PaperSettings:
    """The settings of the paper's program."""

    role_weight: float = 0.8
    """λ: the share of the objective that is the role classifier's."""
    top: int | None = 10
    """How many of a candidate's alignments count, or None for all."""
    same_role: bool = True
    """Whether Δ counts."""
    other_roles: bool = True
    """Whether ∇ counts."""

    def program(self, pool: Pool, alignments: Links) -> Program:
        """State the problem."""
        return figure_2(pool.scores, alignments, pool.sentences, self)

    def probabilities(self, pool: Pool, alignments: Links, labels: Indices) -> Floats:
        """Give each label's share of what a candidate could earn, the others keeping theirs."""
        program = self.program(pool, alignments)
        earnings = (program.scores + program.support(labels))[:, : len(LABELS)].clip(min=1e-9)
        return np.asarray(earnings / earnings.sum(axis=1, keepdims=True))


def figure_2(
    φ_role: Floats, φ_align: Links, sentences: Indices, settings: PaperSettings
) -> Program:
    """State  max Σ z[i,k] (λ φ_role(i,k) + (1 - λ) (Δ(i,k) - ∇(i,k))),  one span a role.

    Δ(i,k) is 1/N[k] times i's alignment with the candidates labelled k, and ∇(i,k) is 2/N' times
    its alignment with those labelled otherwise.
    """
    λ, (count, labels) = settings.role_weight, φ_role.shape
    n_same = np.bincount(φ_role.argmax(axis=1), minlength=labels)
    n_other = (labels - 1) * count
    Δ = settings.same_role * np.diag((n_same > 0) / n_same.clip(min=1))
    nabla = settings.other_roles * (1 - np.eye(labels)) * 2 / n_other
    # The paper's Σ_k z[i,k] ≤ 1 lets a candidate go unlabelled: one more label, that earns nothing.
    return Program(
        scores=np.pad(λ * φ_role, ((0, 0), (0, 1))),
        agreement=np.pad((1 - λ) * (Δ - nabla), (0, 1)),
        links=φ_align,
        sentences=sentences,
        groups=np.arange(count),
        repeat_cost=math.inf,
    )
