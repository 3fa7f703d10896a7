import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.corpus.names import group_names, name_key, verb_of
from kgbuild.errors import InputError


@pytest.mark.parametrize(
    ("word", "verb"),
    [
        ("erosion", "erode"),
        ("freezing", "freeze"),
        ("rotates", "rotate"),
        ("absorption", "absorb"),
        ("glorbification", "glorbify"),
        ("osmosis", ""),
    ],
)
def test_the_verb_behind_a_word(word, verb):
    assert verb_of(word) == verb


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Fertilisation", "fertilization"),
        ("self-pollination", "self pollination"),
        ("α decay", "alpha decay"),
        ("vibrations", "vibrate"),
    ],
)
def test_variants_share_a_key(one, other):
    assert name_key(one) == name_key(other)


def test_variants_become_one_process_under_the_noun():
    [process] = group_names(["rotates", "ROTATION", "rotating"])
    assert process.label == "rotation"
    assert process.alternatives == ("rotate", "rotates", "rotating")


def test_two_nouns_of_one_verb_stay_apart():
    assert len(group_names(["dispersal", "dispersion"])) == 2


def test_narrower_names_link_to_broader_but_reversed_ones_do_not():
    names = ["erosion", "wind erosion", "osmosis", "reverse osmosis"]
    broader = {process.label: process.broader for process in group_names(names)}
    assert broader["wind erosion"] == ("erosion",)
    assert broader["reverse osmosis"] == ()


@pytest.mark.parametrize("name", ["", "123", "x" * 201])
def test_what_is_no_name_is_refused(name):
    with pytest.raises(InputError, match="not a process name"):
        group_names([name])


@given(st.permutations(["melt", "Melting", "melts", "DNA repair", "erosion", "soil erosion"]))
def test_the_order_of_names_does_not_matter(names):
    assert group_names(names) == group_names(sorted(names))
