from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.inference.alignment import Aligner
from kgbuild.inference.joint import PaperSettings, Settings, infer
from kgbuild.inference.modes import Inference

ALIGNER = Aligner({"head vectors": 12.0}, -9.0)
UNDERGOER, RESULT = (0.9, 0.02, 0.0, 0.03, 0.05), (0.03, 0.02, 0.0, 0.9, 0.05)
NEARLY_RESULT = (0.44, 0.01, 0.0, 0.5, 0.05)
OBJECTIVES = pytest.mark.parametrize("settings", [Settings(), PaperSettings()])

weights = st.lists(st.integers(1, 50), min_size=5, max_size=5)
candidates = st.tuples(
    st.sampled_from(["water", "liquid water", "heat", "vapor"]),
    weights.map(lambda row: [weight / sum(row) for weight in row]),
)


def roles(labelling):
    return [[span.role for span in spans] for spans in labelling.spans]


@OBJECTIVES
def test_other_sentences_settle_a_doubtful_filler(sentence, settings):
    clear = sentence(("water", UNDERGOER), ("vapor", RESULT))
    sentences = [sentence(("water", NEARLY_RESULT)), clear, clear, clear]
    within = infer(sentences, Inference.WITHIN, ALIGNER, settings)
    cross = infer(sentences, Inference.CROSS, ALIGNER, settings)
    assert roles(within)[0] == ["result"]
    assert roles(cross) == [["undergoer"], *[["undergoer", "result"]] * 3]
    assert within.spans[0][0].score == 0.5
    assert 0.5 < cross.spans[0][0].score < 1
    assert cross.proved


def test_unlike_fillers_do_not_sway_each_other(sentence):
    sentences = [sentence(("glucose", NEARLY_RESULT)), *[sentence(("hammer", UNDERGOER))] * 3]
    assert roles(infer(sentences, Inference.CROSS, ALIGNER, Settings()))[0] == ["result"]


@pytest.mark.parametrize(
    ("settings", "second", "expected"),
    [
        (Settings(), NEARLY_RESULT, "undergoer"),
        (Settings(), (0.05, 0.02, 0.0, 0.88, 0.05), "result"),
        (PaperSettings(), (0.02, 0.02, 0.0, 0.86, 0.1), "none"),
    ],
)
def test_only_the_paper_forbids_a_confident_second_span(sentence, settings, second, expected):
    sentences = [sentence(("oxygen", RESULT), ("sugar", second))]
    assert roles(infer(sentences, Inference.WITHIN, ALIGNER, settings)) == [["result", expected]]


def test_members_of_a_list_share_a_role_freely(sentence):
    apart = sentence(("oxygen", RESULT), ("sugar", NEARLY_RESULT))
    listed = replace(apart, candidates=tuple(replace(c, group=7) for c in apart.candidates))
    assert roles(infer([listed], Inference.WITHIN, ALIGNER, Settings())) == [["result", "result"]]


@OBJECTIVES
@given(pairs=st.lists(candidates, min_size=1, max_size=5))
def test_without_inference_company_changes_nothing(sentence, settings, pairs):
    def first(mode, *own):
        return infer([sentence(*own)], mode, ALIGNER, settings).spans[0][0]

    alone = first(Inference.NONE, pairs[0])
    assert first(Inference.NONE, *pairs) == alone
    assert first(Inference.WITHIN, pairs[0]) == alone
    assert first(Inference.CROSS, pairs[0]) == alone


@OBJECTIVES
@given(rows=st.lists(st.lists(candidates, max_size=3), max_size=4))
def test_every_candidate_gets_a_span_and_the_answer_repeats(sentence, settings, rows):
    sentences = [sentence(*row) for row in rows]
    labelling = infer(sentences, Inference.CROSS, ALIGNER, settings)
    assert list(map(len, labelling.spans)) == list(map(len, rows))
    assert all(0 <= span.score <= 1 for spans in labelling.spans for span in spans)
    assert labelling == infer(sentences, Inference.CROSS, ALIGNER, settings)


def test_a_process_larger_than_one_block_is_inferred(sentence):
    sentences = [*[sentence(("water", UNDERGOER))] * 600, sentence(("water", NEARLY_RESULT))]
    assert roles(infer(sentences, Inference.CROSS, ALIGNER, Settings())) == [["undergoer"]] * 601
