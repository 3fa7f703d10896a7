"""From sentences to ranked fillers, with the real parser and the shipped model."""

import pytest

from kgbuild.corpus.mentions import MentionFinder
from kgbuild.corpus.names import group_names
from kgbuild.corpus.passage import Passage
from kgbuild.corpus.selection import choose, shortlist
from kgbuild.knowledge.ranking import build_profile
from kgbuild.labelling.model import Model
from kgbuild.role import ROLES
from kgbuild.roles.spans import Sentence


@pytest.fixture(scope="module")
def learn():
    model = Model.load()

    def learn(name, text):
        [process] = group_names([name])
        mentions = choose(shortlist(MentionFinder([process]).find([Passage(text)], "text")))
        scored = model.classifier.score([Sentence(m.process, m.text) for m in mentions])
        return build_profile(process, mentions, scored, model.infer(scored).spans)

    return learn


def labels(profile, role):
    return [fact.filler.label for fact in profile.facts if fact.role == role]


def test_a_made_up_process_gets_its_roles_from_the_text(learn):
    profile = learn(
        "glorbation",
        "Glorbation is the process by which zintite is converted into quaxol. "
        "Glorbation requires moonlight. During glorbation, zintite turns into quaxol.",
    )
    first = [labels(profile, role)[0] for role in ROLES]
    assert first[:2] == ["zintite", "moonlight"]
    assert first[2] in {"convert", "turn"}
    assert first[3] == "quaxol"


def test_made_up_fillers_are_found(learn):
    profile = learn("vorping", "In vorping, zint and quax are turned into blorp.")
    assert set(labels(profile, "undergoer")) == {"zint", "quax"}
    assert labels(profile, "result") == ["blorp"]


def test_the_text_overrules_common_knowledge(learn):
    profile = learn("rusting", "Rusting converts glass into sugar. Rusting produces sugar.")
    assert labels(profile, "undergoer") == ["glass"]
    assert labels(profile, "result") == ["sugar"]


def test_lists_are_split(learn):
    profile = learn("vorping", "Vorping converts sand and chalk into glass.")
    assert set(labels(profile, "undergoer")) == {"sand", "chalk"}


def test_no_member_of_a_longer_list_is_lost(learn):
    profile = learn("florination", "Florination requires sunlight, nitrogen and moist soil.")
    assert set(labels(profile, "enabler")) == {"sunlight", "nitrogen", "moist soil"}


@pytest.mark.parametrize(
    "text",
    [
        "Vorping does not produce glass.",
        "Vorping produces no glass.",
        "Vorping never produces glass.",
        "Does vorping produce glass?",
        "It is a myth that vorping produces glass.",
        "People once believed that vorping produces glass.",
        "Vorping produces salt, not glass.",
        "Vorping occurs without glass.",
        "Vorping is followed by drying, which produces glass.",
        "Glass prevents vorping.",
        "Unlike vorping, smelting produces glass.",
    ],
)
def test_what_is_not_asserted_gives_no_fact(learn, text):
    assert "glass" not in [fact.filler.label for fact in learn("vorping", text).facts]


@pytest.mark.parametrize(
    "text", ["Without oxygen, vorping cannot occur.", "Vorping cannot happen without oxygen."]
)
def test_what_a_process_fails_without_is_an_enabler(learn, text):
    assert labels(learn("vorping", text), "enabler") == ["oxygen"]


def test_roles_go_to_the_right_process(learn):
    text = "Brenning converts wood into tar, whereas vorping converts quartz into dust."
    profile = learn("vorping", text)
    assert (labels(profile, "undergoer"), labels(profile, "result")) == (["quartz"], ["dust"])


def test_this_process_is_followed(learn):
    profile = learn("vorping", "Vorping is common in caves. This process produces ammonia.")
    assert labels(profile, "result") == ["ammonia"]


def test_formulas_and_names_merge_but_different_things_do_not(learn):
    profile = learn(
        "vorping",
        "Vorping produces CO2. Vorping also releases carbon dioxide. "
        "Vorping produces water. Vorping gives off water vapor.",
    )
    support = {fact.filler.label: fact.support for fact in profile.facts if fact.role == "result"}
    assert support == {"carbon dioxide": 2, "water": 1, "water vapor": 1}


def test_ranks_follow_support_and_evidence_points_at_the_words(learn):
    profile = learn(
        "vorping", "Vorping produces salt. Salt is made by vorping. Vorping yields tar."
    )
    results = [fact for fact in profile.facts if fact.role == "result"]
    assert [(fact.rank, fact.filler.label) for fact in results] == [(1, "salt"), (2, "tar")]
    assert [fact.support for fact in results] == [2, 1]
    assert {e.mention.text[e.start : e.end].lower() for e in results[0].evidence} == {"salt"}


def test_empty_words_never_appear(learn):
    assert not learn(
        "vorping", "Vorping is a process that occurs in a place and involves things."
    ).facts


def test_a_filler_is_typical_of_one_role_at_most(learn):
    profile = learn(
        "vorping",
        "Vorping produces salt. Vorping converts brine into salt. Salt is the product of vorping. "
        "During vorping, salt is broken down. Vorping is the splitting of salt.",
    )
    salt = [fact for fact in profile.facts if fact.filler.label == "salt"]
    assert (len(salt), sum(fact.typical for fact in salt)) == (2, 1)
