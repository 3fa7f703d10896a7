import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.inference.ilp import solve_ilp
from kgbuild.inference.presolve import presolve
from kgbuild.inference.program import NO_LINKS, NONE, Links, Program
from kgbuild.inference.solver import solve


def random_program(seed, count, repeat_cost, pull=1.0, spread=1.0):
    """Scores are rounded, so that ties occur. An even seed makes like labels attract."""
    random = np.random.default_rng(seed)
    sentences = np.cumsum([0, *(random.random(count - 1) < 0.45)])
    groups = sentences + np.cumsum([0, *(random.random(count - 1) < 0.7)])
    sources, targets = np.nonzero(
        (sentences[:, None] != sentences) & (random.random((count, count)) < 0.6)
    )
    agreement = random.normal(size=(5, 5)) if seed % 2 else np.diag(random.random(5)) - 0.1
    return Program(
        scores=(spread * random.normal(size=(count, 5))).round(1),
        sentences=sentences,
        groups=np.unique(groups, return_inverse=True)[1],
        repeat_cost=repeat_cost,
        links=Links(sources, targets, random.random(len(sources))),
        agreement=pull * (agreement + agreement.T),
    )


def worth(program, labels):
    """The objective, written out with nothing from the code under test."""
    total = sum(program.scores[i, k] for i, k in enumerate(labels))
    links = program.links
    for i, j, weight in zip(links.sources, links.targets, links.weights, strict=True):
        total += weight * program.agreement[labels[i], labels[j]]
    spans = {(program.sentences[i], k, program.groups[i]) for i, k in enumerate(labels) if k < NONE}
    repeats = len(spans) - len({span[:2] for span in spans})
    return total - repeats * program.repeat_cost if repeats else total


def brute_force(program):
    return max(worth(program, labels) for labels in product(range(5), repeat=len(program.scores)))


small_programs = st.builds(
    random_program,
    seed=st.integers(0, 10**6),
    count=st.integers(1, 5),
    repeat_cost=st.sampled_from([0.0, 0.4, 2.0, math.inf]),
    pull=st.sampled_from([0.0, 0.03, 0.2, 1.0]),
)


@settings(max_examples=150)
@given(small_programs)
def test_the_optimum_equals_brute_force(program):
    solution = solve(program)
    assert solution.proved
    assert worth(program, solution.labels) == pytest.approx(brute_force(program))
    assert program.value(solution.labels) == pytest.approx(worth(program, solution.labels))


@settings(max_examples=60)
@given(small_programs)
def test_the_ilp_alone_equals_brute_force(program):
    labels, proved = solve_ilp(program, np.ones(program.scores.shape, bool), node_limit=10**5)
    assert proved
    assert worth(program, labels) == pytest.approx(brute_force(program))


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from([0.5, math.inf]))
def test_presolve_and_splitting_keep_the_optimum_of_larger_programs(seed, repeat_cost):
    program = random_program(2 * seed, 14, repeat_cost, pull=0.15)
    labels, proved = solve_ilp(program, np.ones(program.scores.shape, bool), node_limit=10**5)
    assert proved
    assert worth(program, solve(program).labels) == pytest.approx(worth(program, labels))


def test_presolve_settles_confident_candidates():
    program = random_program(1, 60, 0.5, pull=0.001, spread=5)
    assert presolve(program).sum() < 63


@pytest.mark.parametrize("node_limit", [0, 1])
def test_at_the_work_limit_the_answer_is_valid_repeatable_and_says_so(node_limit):
    program = replace(random_program(3, 16, math.inf), agreement=-np.eye(5))  # graph colouring
    first, second = solve(program, node_limit), solve(program, node_limit)
    within = solve(program.within_sentences())
    assert not first.proved
    assert worth(program, first.labels) >= worth(program, within.labels) > -math.inf
    assert first.labels.tolist() == second.labels.tolist()


@pytest.mark.parametrize(("groups", "labels"), [([0, 0], [0, 0]), ([0, 1], [0, NONE])])
def test_a_list_counts_as_one_span(groups, labels):
    scores = np.array([[0.9, 0, 0, 0, 0.1], [0.8, 0, 0, 0, 0.2]])
    program = Program(scores, np.array([0, 0]), np.array(groups), math.inf, NO_LINKS, np.eye(5))
    assert solve(program).labels.tolist() == labels


def test_a_sentence_with_very_many_candidates_is_solved():
    scores = np.random.default_rng(0).random((60, 5))
    program = Program(scores, np.zeros(60, int), np.arange(60), math.inf, NO_LINKS, np.eye(5))
    solution = solve(program)
    assert solution.proved
    assert sorted(solution.labels[solution.labels < NONE]) == [0, 1, 2, 3]
