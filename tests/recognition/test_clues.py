import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.recognition.clues import find_clues


def roles(text):
    return {" ".join(clue.words): clue.role for clue in find_clues(text)}


@pytest.mark.parametrize(
    ("text", "undergoer", "result"),
    [
        ("Clay turns into brick.", "clay", "brick"),
        ("Brick is made from clay.", "clay", "brick"),
        ("Clay becomes brick", "clay", "brick"),
        ("clay to brick", "clay", "brick"),
        ("A kiln converts clay to brick.", "clay", "brick"),
        ("The clay in a hot kiln changes into brick.", "clay", "brick"),
        ("Kilns take in clay and give off smoke.", "clay", "smoke"),
        ("Smoke is released and clay is consumed.", "clay", "smoke"),
        ("the production of brick from clay", "clay", "brick"),
        ("Smoke is a byproduct when clay burns.", "clay", "smoke"),
        ("WATER TURNS TO STEAM", "water", "steam"),
    ],
)
def test_what_goes_in_and_what_comes_out(text, undergoer, result):
    found = roles(text)
    assert (found[undergoer], found[result]) == ("undergoer", "result")


def test_every_member_of_a_list_takes_the_role():
    found = roles("Sand, soda and lime are turned into glass and smoke by heat.")
    assert found == {
        **dict.fromkeys(["sand", "soda", "lime"], "undergoer"),
        "turned": "action",
        **dict.fromkeys(["glass", "smoke"], "result"),
        "heat": "enabler",
    }


def test_a_fragment_has_roles():
    assert roles("a log rotting in the shade") == {
        "log": "undergoer",
        "rotting": "action",
        "shade": "none",
    }


def test_what_is_denied_has_no_role():
    assert roles("Yeast makes alcohol without oxygen.")["oxygen"] == "none"


def test_the_frame_of_a_question_is_no_clue():
    assert roles("Which of the following best describes this process?") == {}


WORDS = "the a of and , . is to from in ice turns makes product waste which not can"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join) | st.text())
def test_clues_are_words_of_the_text(text):
    assert all(word in text.lower() for clue in find_clues(text) for word in clue.words)
