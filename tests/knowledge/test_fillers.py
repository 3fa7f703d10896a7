import pytest

from kgbuild.knowledge.fillers import noun_filler, preferred_label


@pytest.mark.parametrize(
    ("concept", "label"),
    [
        ("H2O", "water"),
        ("oxygen gas", "oxygen"),
        ("natural gas", "natural gas"),
        ("H+ ion", "hydrogen ion"),
        ("adenosine triphosphate", "ATP"),
        ("sulphur dioxide", "sulfur dioxide"),
    ],
)
def test_one_label_for_a_concept(concept, label):
    assert preferred_label(concept) == label


def test_water_is_a_liquid():
    assert "liquid" in noun_filler("water").broader


def test_a_compound_reaches_its_classes_through_its_head():
    assert noun_filler("glacial ice").broader[:1] == ("ice",)


@pytest.mark.parametrize("label", ["plate", "nucleus"])
def test_an_ambiguous_word_is_linked_to_nothing(label):
    assert not noun_filler(label).sense
