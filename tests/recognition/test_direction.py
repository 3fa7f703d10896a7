import numpy as np
import pytest

from kgbuild.recognition.direction import Change, Flow

SETTING = ["A liquid turns into a solid.", "Solid wax forms from liquid wax."]


def compare(description, sentences=SETTING):
    return Flow(sentences, np.ones(len(sentences))).compare(Change(description))


@pytest.mark.parametrize("signal", ["whole change", "balance of sides"])
@pytest.mark.parametrize(
    ("forward", "backward"),
    [
        ("Liquid becomes solid.", "Solid becomes liquid."),
        ("A solid is made from a liquid.", "A liquid is made from a solid."),
        ("Water changes to ice.", "Ice changes to water."),
    ],
)
def test_the_same_words_in_the_other_direction_count_against(signal, forward, backward):
    assert compare(forward)[signal] > 0 > compare(backward)[signal]


def test_nothing_to_compare_says_nothing():
    assert not any(compare("Liquid becomes solid.", []).values())
    assert not any(compare("why?").values())
