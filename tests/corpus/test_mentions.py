import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.corpus.mentions import MentionFinder
from kgbuild.corpus.names import group_names
from kgbuild.corpus.passage import Passage
from kgbuild.corpus.process import Mention
from kgbuild.corpus.selection import PARSED, SHORTLIST, choose, shortlist
from kgbuild.corpus.sentences import split_sentences


def find(name, *paragraphs, document="notes.txt"):
    return list(MentionFinder(group_names([name])).find(map(Passage, paragraphs), document))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("erosion", "Erosion shapes coasts."),
        ("erosion", "Waves erode the cliff."),
        ("eruption", "Two eruptions buried the town."),
        ("crystallization", "The syrup crystallises overnight."),
        ("carbon fixation", "Algae fix carbon in daylight."),
        ("alpha decay", "In α decay a nucleus shrinks."),
        ("glorbation", "Zint glorbates in the dark."),
    ],
)
def test_a_process_is_found_by_its_name_or_verb(name, text):
    assert [mention.text for mention in find(name, text)] == [text]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("osmosis", "Reverse osmosis makes fresh water."),
        ("nuclear fusion", "Ice has a large heat of fusion."),
        ("carbon fixation", "They fix the roof."),
        ("tempering", "His temper caused a fight."),
        ("erosion", "Does erosion make soil?"),
    ],
)
def test_other_things_and_questions_are_not_mentions(name, text):
    assert not find(name, text)


def test_a_short_name_counts_only_after_the_full_name():
    short = "In stars, fusion makes helium."
    assert not find("nuclear fusion", short)
    assert find("nuclear fusion", "Stars run on nuclear fusion.", short)[-1].text == short


@pytest.mark.parametrize("sequel", ["It needs charcoal.", "This process needs charcoal."])
def test_the_next_sentence_is_followed(sequel):
    found = find("smelting", f"Smelting is very old. {sequel} Pottery is older. It needs clay.")
    assert [mention.text for mention in found] == ["Smelting is very old.", sequel]


def test_a_bulleted_list_ends_the_sentence_that_introduces_it():
    [mention] = find(
        "smelting", "Smelting needs the following:", "Heat", "ore", "CO2.", "It is old."
    )
    assert mention.text == "Smelting needs heat, ore and CO2."


def test_a_record_filed_under_a_process_need_not_name_it():
    passage = Passage("the wearing away of rock by wind", process="Erosion")
    [mention] = MentionFinder(group_names(["erosion"])).find([passage], "cards.jsonl")
    assert mention.process == "erosion"


def test_a_minor_sense_is_left_out():
    biology = find(
        "translation",
        "During translation, ribosomes read mRNA and build a protein.",
        "Translation joins amino acids into a polypeptide in the cell.",
        "In translation, tRNA matches each codon of the gene's message.",
        document="cells.txt",
    )
    physics = find(
        "translation",
        "A steady push gives the cart pure translation along the track.",
        document="carts.txt",
    )
    assert {mention.document for mention in choose(biology + physics)} == {"cells.txt"}


def test_a_repeated_sentence_counts_once():
    assert len(shortlist(find("erosion", "Wind drives erosion.", "Wind drives  erosion!"))) == 1


def test_the_work_for_a_process_is_bounded():
    many = [Mention("erosion", f"Erosion {i}.", "a", promise=0.9) for i in range(1000)]
    assert len(shortlist(many)) == SHORTLIST
    assert len(choose(shortlist(many))) == PARSED


mentions = st.lists(
    st.builds(
        Mention,
        st.sampled_from(["a", "b"]),
        st.text("xy.", max_size=3),
        st.sampled_from(["one", "two"]),
        promise=st.sampled_from([0.1, 0.5]),
    )
)


@given(mentions, mentions)
def test_shortlists_merge_in_any_order(first, second):
    assert shortlist(first + second) == shortlist(shortlist(second) + shortlist(first))


@given(st.text())
def test_splitting_loses_no_word(text):
    assert " ".join(split_sentences(text)).split() == text.split()


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Robert A. Millikan weighed drops. He was careful.", 2),
        ("It boils at 373 K. This is hot.", 2),
        ("Some gases (e.g. Argon) are inert.", 1),
        ("Cells copy genes. mRNA carries the copy.", 2),
    ],
)
def test_sentence_boundaries(text, count):
    assert len(list(split_sentences(text))) == count
