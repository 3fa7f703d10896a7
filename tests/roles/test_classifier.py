import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.resources import DATA
from kgbuild.roles.classifier import RoleClassifier
from kgbuild.roles.labelled import sentence_hash, stand_off_sentences, written_sentences
from kgbuild.roles.spans import Sentence, Span

TEXT = "Smelting turns ore into metal with heat."


@pytest.fixture(scope="module")
def classifier():
    return RoleClassifier.load(DATA / "model")


def test_a_span_scores_the_same_alone_as_among_others(classifier):
    spans = (Span(15, 18), Span(24, 29), Span(35, 39))
    together, alone = classifier.score([Sentence("smelting", TEXT, s) for s in (spans, spans[1:2])])
    assert together.candidates[1].scores == pytest.approx(alone.candidates[0].scores, abs=2e-4)


@given(st.text(max_size=40), st.text(max_size=10))
def test_any_text_gives_spans_inside_it_with_probabilities(classifier, noise, process):
    text = f"{noise} {TEXT}{noise}"
    [scored] = classifier.score([Sentence(process, text)])
    for candidate in scored.candidates:
        assert 0 <= candidate.start < candidate.end <= len(text)
        assert sum(candidate.scores) == pytest.approx(1, abs=1e-3)


def test_inline_labels_leave_no_markup():
    sentences = list(written_sentences())
    assert len(sentences) > 2000
    assert not [sentence.id for sentence in sentences if "|" in sentence.text]


def test_stand_off_labels_survive_other_markup(tmp_path):
    (tmp_path / "book.md").write_text("*Smelting*  turns “ore” into metal, with heat.", "utf-8")
    record = {"process": "smelting", "source": "book.md", "hash": sentence_hash(TEXT)}
    (tmp_path / "labels").write_text(json.dumps({**record, "spans": [[13, 16, "undergoer"]]}))
    [sentence] = stand_off_sentences(tmp_path / "labels", tmp_path)
    assert [sentence.text[span.start : span.end] for span in sentence.spans] == ["ore"]
