import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.inference.louvan import PaperSettings, figure_2
from kgbuild.inference.program import Links
from kgbuild.inference.solver import solve

SENTENCES = np.array([0, 0, 1, 2, 2])
UNLABELLED = 5


def formula(role, align, labels, weight):
    """Figure 2, term by term."""
    total = 0.0
    labelled = [(i, k) for i, k in enumerate(labels) if k != UNLABELLED]
    for i, k in labelled:
        n_same, n_other = (role.argmax(axis=1) == k).sum(), 4 * len(labels)
        same = sum(align[i, j] for j, n in labelled if n == k) / n_same if n_same else 0
        other = 2 / n_other * sum(align[i, j] for j, n in labelled if n != k)
        total += weight * role[i, k] + (1 - weight) * (same - other)
    return total


@given(st.integers(0, 10**6), st.sampled_from([0.2, 0.5, 0.8]))
def test_the_program_is_the_formula_and_its_optimum_is_the_best_valid_assignment(seed, weight):
    random = np.random.default_rng(seed)
    role = random.dirichlet(np.full(5, 0.4), size=5)
    align = random.random((5, 5)) * (SENTENCES[:, None] != SENTENCES)
    links = Links(*np.nonzero(align), align[align > 0])
    program = figure_2(role, links, SENTENCES, PaperSettings(weight))
    labels = solve(program).labels
    every = np.indices([6] * 5).reshape(5, -1).T
    assert formula(role, align, labels, weight) == pytest.approx(program.value(every).max())
    assert all(labels[a] != labels[b] or labels[a] >= 4 for a, b in [(0, 1), (3, 4)])
