import pytest

from kgbuild.syntax.nominals import nominal_arguments
from kgbuild.syntax.rules import apply_rules
from kgbuild.syntax.tree import Tree

VERBS = {
    "passive": (
        "water/NN/nsubjpass/heated is/VBZ/auxpass/heated heated/VBN/ROOT/heated "
        "by/IN/agent/heated fire/NN/pobj/by",
        "heated:object:water heated:subject:fire",
    ),
    "passive with an object left": (
        "cells/NNS/nsubjpass/given are/VBP/auxpass/given given/VBN/ROOT/given salt/NN/dobj/given",
        "given:indirect:cells given:object:salt",
    ),
    "shared subject and object": (
        "roots/NNS/nsubj/take take/VBP/ROOT/take and/CC/cc/take keep/VBP/conj/take "
        "water/NN/dobj/keep",
        "take:subject:roots take:object:water keep:subject:roots keep:object:water",
    ),
    "change of voice": (
        "air/NN/nsubj/rises rises/VBZ/ROOT/rises and/CC/cc/rises is/VBZ/auxpass/cooled "
        "cooled/VBN/conj/rises",
        "rises:subject:air cooled:object:air",
    ),
    "each conjunct": (
        "ice/NN/nsubj/melt and/CC/cc/ice wax/NN/conj/ice melt/VBP/ROOT/melt",
        "melt:subject:ice melt:subject:wax",
    ),
    "control": (
        "ice/NN/nsubj/starts starts/VBZ/ROOT/starts to/TO/aux/melt melt/VB/xcomp/starts",
        "starts:subject:ice melt:subject:ice",
    ),
    "raised object": (
        "heat/NN/nsubj/makes makes/VBZ/ROOT/makes ice/NN/nsubj/melt melt/VB/ccomp/makes",
        "makes:subject:heat makes:object:ice melt:subject:ice",
    ),
    "relative pronoun": (
        "ice/NN/ROOT/ice that/WDT/nsubj/melts melts/VBZ/relcl/ice",
        "melts:subject:ice",
    ),
    "gap": (
        "air/NN/ROOT/air we/PRP/nsubj/breathe breathe/VBP/relcl/air",
        "breathe:subject:we breathe:object:air",
    ),
    "stranded preposition": (
        "soil/NN/ROOT/soil it/PRP/nsubj/grows grows/VBZ/relcl/soil in/IN/prep/grows",
        "grows:subject:it grows:prepositional:soil",
    ),
    "existential": ("there/EX/expl/is is/VBZ/ROOT/is ice/NN/attr/is", "is:subject:ice"),
    "copula": ("ice/NN/nsubj/is is/VBZ/ROOT/is water/NN/attr/is", ""),
}

NOUNS = {
    "of and by": (
        "erosion/NN/ROOT/erosion of/IN/prep/erosion rock/NN/pobj/of by/IN/prep/erosion "
        "wind/NN/pobj/by",
        "erosion:object:rock erosion:subject:wind",
    ),
    "a phrase hung too low": (
        "conversion/NN/ROOT/conversion of/IN/prep/conversion starch/NN/pobj/of "
        "into/IN/prep/starch sugar/NN/pobj/into",
        "conversion:object:starch conversion:prepositional:sugar",
    ),
    "compound": ("cell/NN/compound/division division/NN/ROOT/division", "division:object:cell"),
    "possessor": (
        "its/PRP$/poss/absorption absorption/NN/ROOT/absorption of/IN/prep/absorption "
        "light/NN/pobj/of",
        "absorption:subject:its absorption:object:light",
    ),
    "shared": (
        "melting/NN/ROOT/melting and/CC/cc/melting freezing/NN/conj/melting "
        "of/IN/prep/freezing water/NN/pobj/of",
        "melting:object:water freezing:object:water",
    ),
    "no event": ("cup/NN/ROOT/cup of/IN/prep/cup water/NN/pobj/of", ""),
}


@pytest.mark.parametrize(("parse", "expected"), VERBS.values(), ids=VERBS)
def test_verbs(parse, expected, written, readings):
    doc = written(parse)
    assert readings(doc, apply_rules(Tree.from_doc(doc))) == set(expected.split())


@pytest.mark.parametrize(("parse", "expected"), NOUNS.values(), ids=NOUNS)
def test_event_nouns(parse, expected, written, readings):
    doc = written(parse)
    assert readings(doc, nominal_arguments(doc)) == set(expected.split())
