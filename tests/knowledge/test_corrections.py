import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.corpus.process import Mention, Process
from kgbuild.knowledge.correction_file import Change, Correction
from kgbuild.knowledge.corrections import apply_corrections, unmatched_corrections
from kgbuild.knowledge.profile import Evidence, Fact, Filler, Profile
from kgbuild.role import ROLES, Role

ADD, REJECT, MERGE = Change
VAPOR = Filler("water vapor", ("vapour",), "15055442-n", ("gas",))


def fact(role, filler, rank, *texts):
    spans = tuple(Evidence(Mention("", text, "notes.md"), 0, 1, 0.9) for text in texts)
    filler = filler if isinstance(filler, Filler) else Filler(filler)
    return Fact(role, filler, rank, 0.9 / rank, len(texts), rank < 3, spans)


PROFILES = [
    Profile(
        Process("boiling", ("boil",)),
        (
            fact(Role.ACTION, "change", 1, "Boiling changes a liquid."),
            fact(Role.RESULT, "bubble", 1, "Boiling makes bubbles."),
            fact(Role.RESULT, "steam", 2, "Boiling makes steam.", "It gives steam, or vapor."),
            fact(Role.RESULT, VAPOR, 3, "It gives steam or vapor", "Vapor comes of boiling."),
        ),
    ),
    Profile(Process("film boiling", (), ("boiling",)), (fact(Role.RESULT, "steam", 1, "Steam."),)),
    Profile(Process("condensation"), (fact(Role.UNDERGOER, VAPOR, 1, "Vapor condenses."),)),
]


def corrected(*corrections):
    return {p.process.label: p for p in apply_corrections(PROFILES, corrections)}


def labels(profile, role=Role.RESULT):
    return [f.filler.label for f in profile.facts if f.role is role]


def test_no_corrections_change_nothing():
    assert apply_corrections(PROFILES, []) == PROFILES


@pytest.mark.parametrize(("process", "filler"), [("boiling", "bubble"), ("Boils", "BUBBLES")])
def test_rejecting_a_fact_moves_the_others_up(process, filler):
    boiling = corrected(Correction(REJECT, process, Role.RESULT, filler))["boiling"]
    assert [(f.filler.label, f.rank, f.corrected) for f in boiling.facts[1:]] == [
        ("steam", 1, False),
        ("water vapor", 2, False),
    ]


def test_an_action_matches_in_any_tense():
    boiling = corrected(Correction(REJECT, "boiling", Role.ACTION, "changed"))["boiling"]
    assert labels(boiling, Role.ACTION) == []


def test_a_filler_is_rejected_everywhere_by_a_synonym():
    profiles = corrected(Correction(REJECT, filler="vapour"))
    assert labels(profiles["boiling"]) == ["bubble", "steam"]
    assert profiles["condensation"].facts == ()


def test_a_rejected_process_leaves_no_link():
    profiles = corrected(Correction(REJECT, "boiling"))
    assert list(profiles) == ["film boiling", "condensation"]
    assert profiles["film boiling"].process.broader == ()


def test_additions_rank_first_in_the_order_written():
    boiling = corrected(
        Correction(ADD, "boiling", Role.RESULT, "Noise"),
        Correction(ADD, "boiling", Role.RESULT, "water vapors"),
    )["boiling"]
    assert labels(boiling) == ["noise", "water vapor", "bubble", "steam"]
    new, confirmed = boiling.facts[1:3]
    assert (new.support, new.evidence, confirmed.support) == (0, (), 2)
    assert all(f.corrected and f.typical and f.confidence == 1 for f in (new, confirmed))


def test_an_addition_joins_the_node_of_another_process():
    profiles = corrected(Correction(ADD, "film boiling", Role.RESULT, "Water Vapor"))
    assert profiles["film boiling"].facts[0].filler == VAPOR


def test_a_charge_is_part_of_a_name():
    additions = [Correction(ADD, "condensation", Role.RESULT, name) for name in ("NAD+", "NAD")]
    assert labels(corrected(*additions)["condensation"]) == ["NAD+", "NAD"]


def test_a_merge_counts_a_shared_sentence_once():
    profiles = corrected(Correction(MERGE, filler="steam", into="water vapor"))
    merged = profiles["boiling"].facts[-1]
    assert (merged.rank, merged.support, len(merged.evidence)) == (2, 3, 3)
    assert merged.corrected and merged.typical
    assert merged.filler.alternatives == ("steam", "vapour")
    assert merged.filler == profiles["film boiling"].facts[0].filler
    assert merged.filler == profiles["condensation"].facts[0].filler


def test_a_merge_within_a_process_makes_no_synonym():
    profiles = corrected(Correction(MERGE, "boiling", None, "steam", "water vapor"))
    assert profiles["boiling"].facts[-1].filler == VAPOR
    assert labels(profiles["film boiling"]) == ["steam"]


def test_a_merge_into_a_new_name_renames():
    boiling = corrected(Correction(MERGE, filler="bubble", into="gas pocket"))["boiling"]
    assert labels(boiling) == ["gas pocket", "steam", "water vapor"]


def test_lines_that_match_nothing_are_reported():
    corrections = [
        Correction(REJECT, "boiling", Role.RESULT, "steam", line=1),
        Correction(ADD, "condensasion", Role.RESULT, "dew", line=2),
        Correction(REJECT, "boiling", Role.ENABLER, "bubble", line=3),
    ]
    assert unmatched_corrections(PROFILES, corrections) == [
        "line 2: the graph has no process 'condensasion'. Did you mean 'condensation'?",
        "line 3: boiling has no enabler 'bubble'. Check the name, or delete the line.",
    ]


PROCESSES = st.sampled_from(["boiling", "film boiling", "condensation", "melting"])
FILLERS = st.sampled_from(["steam", "Bubbles", "vapour", "water vapor", "change", "mist"])
SCOPE = (PROCESSES | st.just(""), st.sampled_from([None, *ROLES]))
CORRECTIONS = st.one_of(
    st.builds(Correction, st.just(ADD), PROCESSES, st.sampled_from(ROLES), FILLERS),
    st.builds(Correction, st.just(REJECT), PROCESSES),
    st.builds(Correction, st.just(REJECT), *SCOPE, FILLERS),
    st.builds(Correction, st.just(MERGE), *SCOPE, FILLERS, FILLERS),
)


@given(st.lists(CORRECTIONS, max_size=8))
def test_ranks_support_and_nodes_stay_sound(corrections):
    for profile in apply_corrections(PROFILES, corrections):
        for role in ROLES:
            facts = [f for f in profile.facts if f.role is role]
            assert [f.rank for f in facts] == list(range(1, len(facts) + 1))
            assert len({f.filler.label for f in facts}) == len(facts)
            assert all(f.support == len(f.evidence) for f in facts)
            assert all(f.evidence or f.corrected for f in facts)
