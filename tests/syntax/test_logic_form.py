import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.errors import InputError
from kgbuild.files import read_records
from kgbuild.resources import DATA
from kgbuild.syntax.logic_form import logic_forms
from kgbuild.syntax.measures import Tally, measure
from kgbuild.syntax.notation import EMPTY, LogicForm

PAPER = {
    "The Earth provides the food we eat every day.": (
        "Earth:n_(x1) & provide:v_(e1, x1, x2) & food:n_(x2) & we:n_(x3) & "
        "eat:v_(e2, x3, x2; x4) & every:a_(x4) & day:n_(x4)"
    ),
    "The judges hear or try a court case.": (
        "judge:n_(x1) & hear:v_(e1, x1, x2) & or(e3, e1, e2) & try:v_(e2, x1, x2) & "
        "nn(x2, x3, x4) & court:n_(x3) & case:n_(x4)"
    ),
    "An aircraft that has a fixed wing and is powered by propellers or jets.": (
        "aircraft:n_(x1) & have:v_(e1, x1, x2) & fixed:a_(x2) & wing:n_(x2) & and(e3, e1, e2) & "
        "power:v_(e2, x3, x1) & propeller:n_(x4) & or(x3, x4, x5) & jet:n_(x5)"
    ),
    "I do not believe it, said Peter DaPuzzo.": (
        "I:n_(x1) & not:r_(e1) & believe:v_(e1, x1, x2) & it:n_(x2) & say:v_(e2, x3) & "
        "nn(x3, x4, x5) & Peter:n_(x4) & DaPuzzo:n_(x5)"
    ),
}
OTHERS = {
    "The tide rises and covers the beach.": (
        "tide:n_(x1) & rise:v_(e1, x1) & and(e3, e1, e2) & cover:v_(e2, x1, x2) & beach:n_(x2)"
    ),
    "The salt was dissolved in water.": "salt:n_(x1) & dissolve:v_(e1, _, x1; x2) & water:n_(x2)",
    "She gave the dog a bone.": "she:n_(x1) & give:v_(e1, x1, x3, x2) & dog:n_(x2) & bone:n_(x3)",
    "Iron is a metal.": "iron:n_(x1) & be:v_(e1, x1, x2) & metal:n_(x2)",
    "The sky is very blue.": "sky:n_(x1) & be:v_(e1, x1) & very:r_(x1) & blue:a_(x1)",
    "The roots of trees take up water.": (
        "root:n_(x1) & of(x1, x2) & tree:n_(x2) & take_up:v_(e1, x1, x3) & water:n_(x3)"
    ),
}
WORDS = "ice melts and or is heated by the sun that to , . ( & sea 's of it very cold 3".split()  # noqa: SIM905


@pytest.mark.parametrize(("text", "expected"), (PAPER | OTHERS).items())
def test_logic_forms(text, expected):
    assert list(map(str, logic_forms(text))) == [expected]


@pytest.mark.xfail(strict=True, reason="sharing goes by the verb, not by what can be stolen")
def test_an_act_is_not_stolen():
    assert "steal:v_(e1, x1) " in str(*logic_forms("They steal or commit a violent act."))


def test_the_measures_give_table_8_of_the_paper():
    form = "Earth:n_(x1) provide:v_(e1, x1, x2) food:n_(x2) we(x3) {} every:a_(x4) day:n_(x4)"
    correct, sample = (
        LogicForm.from_notation(form.format(eat))
        for eat in ("eat:v_(e2, x3, x2, x4)", "eat:v_(e2, x3, x4)")
    )
    found = measure([correct], [sample])
    assert (found.arguments.precision, found.arguments.recall) == (10 / 11, 10 / 12)
    assert (found.predicates.precision, found.predicates.recall) == (6 / 7, 6 / 7)
    assert found.sentences == Tally(0, 1, 1)


@pytest.mark.parametrize(
    ("other", "right"),
    [
        ("sun:n_(x7) & heat:v_(e4, x7, x3) & sea:n_(x3)", 1),
        ("sun:n_(x1) & heat:v_(e1, x2, x1) & sea:n_(x2)", 0),
        ("sun:n_(x1) & heat:v_(e1, x1; x2) & sea:n_(x2)", 0),
        ("sun:n_(x1) & heat:v_(e1, x1, x2) & sea:n_(x2) & cold:a_(x2)", 0),
    ],
)
def test_an_exact_sentence_may_differ_only_in_its_numbering(other, right):
    correct = LogicForm.from_notation("sun:n_(x1) & heat:v_(e1, x1, x2) & sea:n_(x2)")
    assert measure([correct], [LogicForm.from_notation(other)]).sentences.right == right


def _unbound(form):
    bound = {p.arguments[0] for p in form.predicates if p.pos not in ("a", "r")} | {EMPTY}
    return {slot for p in form.predicates for slot in p.arguments + p.adjuncts} - bound


@given(st.lists(st.sampled_from(WORDS), max_size=20).map(" ".join))
def test_every_form_binds_its_variables_and_reads_back(text):
    for form in logic_forms(text):
        assert not _unbound(form)
        assert LogicForm.from_notation(str(form)).predicates == form.predicates


def test_the_labelled_forms_are_well_formed():
    records = [record for _, record in read_records(DATA / "logic-forms" / "coordination.jsonl")]
    assert len({record["text"] for record in records}) == 200
    for record in records:
        form = LogicForm.from_notation(record["logic_form"])
        assert (str(form), _unbound(form)) == (record["logic_form"], set())


def test_bad_notation_is_refused():
    with pytest.raises(InputError, match="Cannot read a predicate at 'melt'"):
        LogicForm.from_notation("ice:n_(x1) & melt")


def test_the_command_writes_json_for_each_sentence(run):
    done = run("logic-form", "--format", "json", "The ice melts. The café was sold.")
    first, second = map(json.loads, done.stdout.splitlines())
    assert first["logic_form"] == "ice:n_(x1) & melt:v_(e1, x1)"
    assert second["text"] == "The café was sold."
    sold = {"name": "sell", "pos": "v", "arguments": ["e1", None, "x1"], "adjuncts": []}
    assert second["predicates"][1] == sold


def test_the_command_refuses_empty_text(run):
    done = run("logic-form", " ")
    assert done.returncode != 0
    assert "The text is empty" in done.stderr
