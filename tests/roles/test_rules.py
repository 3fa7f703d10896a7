"""The rules around the classifier, on parses written out."""

import pytest
import spacy
from spacy.tokens import Doc

from kgbuild.roles.anchor import find_anchor
from kgbuild.roles.assertion import is_denied, is_necessary
from kgbuild.roles.candidates import find_phrases
from kgbuild.roles.concepts import action, concept, short_concept
from kgbuild.roles.folding import FoldedTree
from kgbuild.roles.rewording import Rewording, reword

TAGS = {"NOUN": "NN", "VERB": "VB"}


def tree(parse):
    """Read ``word/class/relation/head`` for each word."""
    words, classes, deps, heads = zip(*(item.split("/") for item in parse.split()), strict=True)
    doc = Doc(
        spacy.blank("en").vocab,
        list(words),
        lemmas=list(words),
        pos=list(classes),
        tags=[TAGS.get(name, name) for name in classes],
        deps=list(deps),
        heads=list(map(int, heads)),
    )
    return FoldedTree(doc, [], Rewording(doc.text))


def test_list_members_and_measured_nouns_share_one_place():
    folded = tree(
        "smelting/NOUN/nsubj/1 make/VERB/ROOT/1 amount/NOUN/dobj/1 of/ADP/prep/2 "
        "iron/NOUN/pobj/3 and/CCONJ/cc/4 slag/NOUN/conj/4"
    )
    assert folded.stand_in(4) == folded.stand_in(6) == 2


def test_a_noun_equated_with_the_name_stands_for_the_process():
    folded = tree("smelting/NOUN/nsubj/1 be/AUX/ROOT/1 a/DET/det/3 reaction/NOUN/attr/1")
    assert find_anchor(folded, "smelting").aliases == (0, 3)


def test_candidates_are_short_concepts_and_phrasal_verbs():
    folded = tree(
        "smelting/NOUN/nsubj/1 break/VERB/ROOT/1 down/ADP/prt/1 the/DET/det/6 "
        "various/ADJ/amod/6 iron/NOUN/compound/6 ores/NOUN/dobj/1"
    )
    verb, noun = find_phrases(folded, find_anchor(folded, "smelting"))
    assert (action(folded, verb), concept(folded, noun)) == ("break down", "iron ore")


@pytest.mark.parametrize(
    ("adverb", "needed"), [("not/PART/neg/2", True), ("also/ADV/advmod/2", False)]
)
def test_without_gives_an_enabler_only_under_negation(adverb, needed):
    folded = tree(
        f"smelting/NOUN/nsubj/2 {adverb} work/VERB/ROOT/2 without/ADP/prep/2 heat/NOUN/pobj/3"
    )
    anchor = find_anchor(folded, "smelting")
    assert is_necessary(folded, anchor, 4) is needed
    assert is_denied(folded, anchor, 4)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Leaves", "leaf"),
        ("mRNAs", "mRNA"),
        ("two new cells", "cell"),
        ("enzyme pepsin", "pepsin"),
        ("whole process", ""),
    ],
)
def test_short_concepts(text, label):
    assert short_concept(text) == label


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Sintering converts powder.", "It converts powder."),
        ("sintering: fusing of powder", "Erosion is the fusing of powder"),
        ("Grains join during sintering.", "Grains join during erosion."),
        ("They are sintering the powder.", "They are sintering the powder."),
    ],
)
def test_the_parser_is_shown_a_common_name_and_places_are_kept(text, shown):
    wording = reword(text, "sintering")
    assert wording.shown == shown
    start, end = wording.restore(len(shown) - 1, len(shown))
    assert text[start:end] == text[-1]
