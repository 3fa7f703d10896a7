import os

import numpy as np
import pytest
import spacy

from kgbuild.corpus.sentences import split_sentences
from kgbuild.resources import DATA
from kgbuild.syntax.locating import locate_pipeline
from kgbuild.syntax.pipeline import keep_tokens, load_pipeline, parse

TEXTS = [
    *list(split_sentences((DATA / "starter" / "plants.md").read_text("utf-8")))[:60],
    "Let's see if there is  ice, y'all.",
    "a",
    "",
]
COLUMNS = ["TAG", "POS", "MORPH", "LEMMA", "DEP", "HEAD"]


def test_the_speed_ups_leave_every_annotation_alone():
    stock = spacy.load(locate_pipeline(), exclude=["ner", "senter"])
    for ours, theirs in zip(load_pipeline().pipe(TEXTS), stock.pipe(TEXTS), strict=True):
        assert ours.to_array(COLUMNS).tolist() == theirs.to_array(COLUMNS).tolist()


def test_a_parse_does_not_depend_on_its_batch():
    together, backwards = parse(TEXTS), parse(TEXTS[::-1])[::-1]
    for text, doc, other in zip(TEXTS[:-1], together, backwards, strict=False):
        assert np.array_equal(doc.tensor, other.tensor)
        assert np.array_equal(doc.tensor, parse([text])[0].tensor)


def test_a_text_stays_one_sentence():
    [doc] = parse(["Ice melts. Water boils."])
    assert len(list(doc.sents)) == 1


@pytest.mark.parametrize(
    ("text", "spelt"), [("Sea-ice melts.", "Sea-ice melts."), ("Other words", "Sea-ice melts . ")]
)
def test_given_tokens_are_kept(text, spelt):
    [doc] = parse([keep_tokens(["Sea-ice", "melts", "."], text)])
    assert [token.text for token in doc] == ["Sea-ice", "melts", "."]
    assert doc.text == spelt


def test_a_missing_pipeline_is_named_with_the_remedy(run, tmp_path):
    done = run("logic-form", "Ice melts.", env=os.environ | {"KGBUILD_SPACY_MODEL": str(tmp_path)})
    assert done.returncode != 0
    assert f"Cannot load the spaCy pipeline {tmp_path}" in done.stderr
    assert "python -m spacy download" in done.stderr
    assert "Traceback" not in done.stderr
