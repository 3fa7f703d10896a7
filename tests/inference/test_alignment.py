import numpy as np
import pytest

from kgbuild.inference.alignment import Aligner, LabelledCandidates, labelled_pairs
from kgbuild.inference.pool import Pool
from kgbuild.inference.similarity import FEATURES

SCORES = (0.2,) * 5


def compare(name, contexts):
    return FEATURES[name](contexts)(np.arange(len(contexts)))


def test_sets_are_compared_by_jaccard(context):
    bags = [("a", "b", "b"), ("b", "c"), ()]
    table = compare("children", [context("water", children=bag) for bag in bags])
    assert table == pytest.approx(np.array([[1, 1 / 3, 0], [1 / 3, 1, 0], [0, 0, 0]]))


def test_entailment_knows_that_water_is_a_liquid(context):
    contexts = [context("water"), context("liquid"), context("hammer")]
    table = compare("entailment", contexts)
    assert table[0, 1] == pytest.approx(table[1, 0])
    assert table[0, 1] > 0.5 > table[0, 2]


@pytest.mark.parametrize("name", FEATURES)
def test_a_few_rows_compare_as_they_do_among_all(context, name):
    bag = {"children": ("the",), "patterns": ("causes",), "verbs": ("melt",)}
    contexts = [context("ice", **bag), context("warm air"), context("melt", "VB", **bag)]
    some = FEATURES[name](contexts)(np.array([2, 0]))
    assert some == pytest.approx(compare(name, contexts)[[2, 0]], abs=1e-6)


def test_pairs_come_from_different_sentences_and_align_by_label(context):
    process = LabelledCandidates([context("ice")] * 3, np.array([0, 0, 1]), np.array([0, 1, 0]))
    _, aligned = labelled_pairs([process], ["tags"])
    assert sorted(aligned) == [False, False, True, True]


def test_a_trained_aligner_links_like_fillers_first(context, sentence):
    words = ["ice", "heat", "ice", "heat", "glacier ice", "heat energy"]
    process = LabelledCandidates(list(map(context, words)), np.arange(6), np.arange(6) % 2)
    aligner = Aligner.train([process] * 5)
    pool = Pool.of([sentence((word, SCORES)) for word in ("rock", "wind", "hard rock", "wind")])
    assert aligner.links(pool, top=1).targets.tolist() == [2, 3, 0, 1]
    assert len(aligner.links(pool, top=None).weights) == 12


def test_one_sentence_teaches_nothing(context):
    process = LabelledCandidates([context("ice")] * 2, np.array([0, 0]), np.array([0, 1]))
    assert Aligner.train([process]).weights == {}
