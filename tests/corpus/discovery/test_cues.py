import pytest

from kgbuild.corpus.discovery.cues import ANY, AS_EVENT, AS_PROCESS, AS_THING, cue_names, cued_terms


def terms(sentence):
    return {term: cues for term, cues in cued_terms(sentence) if ANY in cues}


@pytest.mark.parametrize(
    ("sentence", "term"),
    [
        ("Facilitated diffusion moves sugars.", "facilitated diffusion"),
        ("Alpha decay releases a particle.", "alpha decay"),
        ("The light-dependent reactions need water.", "light-dependent reaction"),
        ("Genes are mixed by crossing over.", "crossing over"),
        ("The rapid erosion surprised them.", "erosion"),
        ("We owe the term osmosis to a botanist.", "osmosis"),
    ],
)
def test_a_term_has_its_modifiers_and_no_verb(sentence, term):
    assert term in terms(sentence)


def test_a_verb_is_no_term():
    assert terms("The ice is melting, and leaves can decay.") == {}


@pytest.mark.parametrize(
    ("sentence", "cue"),
    [
        ("Zorbation (or zorbing) is a natural process.", AS_PROCESS),
        ("Zorbation is a type of erosion.", AS_EVENT),
        ("The movement of salt is known as zorbation.", AS_EVENT),
        ("They made a tool called a zorbation.", AS_THING),
        ("Salt is made during the zorbation.", "during _"),
        ("Zorbation takes place at night.", "_ occur"),
    ],
)
def test_cues_are_read_around_a_term(sentence, cue):
    cues = terms(sentence)["zorbation"]
    assert cue in cues
    assert set(cues) <= set(cue_names())
