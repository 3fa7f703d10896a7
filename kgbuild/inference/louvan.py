"""The program of Louvan et al. (2016), Figure 2."""

import math

import numpy as np

from kgbuild.inference.program import Floats, Indices, Links, Program


def figure_2(
    φ_role: Floats,
    φ_align: Links,
    sentences: Indices,
    groups: Indices,
    λ: float,
    *,
    same_role: bool = True,
    other_roles: bool = True,
) -> Program:
    """State  max Σ z[i,k] (λ φ_role(i,k) + (1 - λ) (Δ(i,k) - ∇(i,k))),  one span a role.

    Δ(i,k) is 1/N[k] times i's alignment with the candidates labelled k, and ∇(i,k) is 2/N' times
    its alignment with those labelled otherwise. The two switches serve the ablation of Table 8.
    """
    count, labels = φ_role.shape
    n_same = np.bincount(φ_role.argmax(axis=1), minlength=labels).clip(min=1)
    n_other = (labels - 1) * count
    Δ = same_role * np.eye(labels) / n_same
    nabla = other_roles * (1 - np.eye(labels)) * 2 / n_other
    # The paper's Σ_k z[i,k] ≤ 1 lets a candidate go unlabelled: one more label, that earns nothing.
    return Program(
        scores=np.pad(λ * φ_role, ((0, 0), (0, 1))),
        agreement=np.pad((1 - λ) * (Δ - nabla), (0, 1)),
        links=φ_align,
        sentences=sentences,
        groups=groups,
        repeat_cost=math.inf,
    )
