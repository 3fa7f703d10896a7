import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.corpus.names import name_key
from kgbuild.errors import InputError
from kgbuild.labelling.evaluation import choose_folds, cross_validate
from kgbuild.labelling.processes import assign_folds
from kgbuild.labelling.records import LabelledFile
from kgbuild.labelling.scores import Score, Scores, p_value
from kgbuild.roles.spans import Sentence, Span

NAMES = ["evaporation", "Evaporate", "erosion", "melting", "melt", "mitosis", "rusting"]


def labelled(*pairs):
    return LabelledFile(tuple(Sentence(name, "") for name, _ in pairs), tuple(f for _, f in pairs))


@given(st.lists(st.sampled_from(NAMES), min_size=1), st.integers(2, 5))
def test_folds_never_share_a_process(names, count):
    folds = assign_folds(names, count)
    keys = list(map(name_key, names))
    assert len(set(zip(keys, folds, strict=True))) == len(set(keys))
    assert len(set(folds)) == min(count, len(set(keys)))


def test_a_files_own_folds_are_kept():
    assert choose_folds(labelled(("a", "x"), ("b", "x"), ("c", "y")), 2) == ("x", "x", "y")


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ([("melting", "1"), ("melt", "2"), ("erosion", "2")], "several folds"),
        ([("melting", None), ("melt", None)], "Cannot make 2 folds"),
    ],
)
def test_folds_that_would_share_a_process_are_refused(pairs, message):
    with pytest.raises(InputError, match=message):
        choose_folds(labelled(*pairs), 2)


def test_cross_validation_scores_every_span_once(sentences):
    outcome = cross_validate(LabelledFile(sentences, (None,) * len(sentences)), 2)
    assert outcome.scores.overall.wanted == 4 * len(sentences)
    assert outcome.scores.overall.f1 > 90


@pytest.mark.parametrize(("complete", "right"), [(False, 1), (True, 2)])
def test_given_spans_match_exactly_and_found_ones_by_overlap(complete, right):
    truth = (Span(0, 3, "undergoer"), Span(4, 12, "result"), Span(13, 15))
    found = [Span(0, 3, "undergoer"), Span(0, 3, "undergoer"), Span(8, 12, "result"), Span(13, 15)]
    scores = Scores.of([Sentence("melting", "", truth, complete=complete)], [found])
    assert scores.overall == Score(right, found=3, wanted=2)
    assert scores.rows()["undergoer"] == {"precision": 50, "recall": 100, "f1": 66.67, "spans": 1}


@pytest.mark.parametrize(("wins", "expected"), [(0, 1), (3, 1 / 4), (6, 1 / 32)])
def test_the_randomisation_test_agrees_with_a_sign_test(wins, expected):
    right, wrong = [Span(0, 1, "result")], [Span(0, 1, "enabler")]
    sentences = [Sentence("melting", "", tuple(right))] * 10
    worse = [wrong] * wins + [right] * (10 - wins)
    assert p_value(sentences, worse, [right] * 10) == pytest.approx(expected, abs=0.015)
