import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.lexicon.vectors import DIMENSIONS, embed


@pytest.mark.parametrize(
    ("phrase", "near", "far"),
    [
        ("sunlight", "solar energy", "gravel"),
        ("photosynthate", "photosynthesis", "earthquake"),
        ("CO2", "carbon dioxide", "company"),
        ("the rocks of a river", "stone", "the"),
    ],
)
@pytest.mark.parametrize("width", [32, DIMENSIONS])
def test_related_phrases_are_nearer(phrase, near, far, width):
    rows = embed([phrase, near, far])[:, :width]
    assert rows[0] @ rows[1] > rows[0] @ rows[2]


def test_case_and_accents_do_not_matter():
    assert np.array_equal(embed(["DÉBRIS flow"]), embed(["debris-flow"]))


def test_nothing_gives_zeros():
    assert not embed(["", "→"]).any()
    assert embed([]).shape == (0, DIMENSIONS)


@given(st.text())
def test_rows_have_unit_length(text):
    rows = embed([f"{text} water"])
    assert rows.dtype == np.float32
    assert np.linalg.norm(rows) == pytest.approx(1, abs=1e-5)
