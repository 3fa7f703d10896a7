import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.lexicon import framenet, wordnet


@pytest.mark.parametrize(
    ("word", "pos", "lemma"),
    [
        ("Rocks", "n", "rock"),
        ("waters", "n", "water"),
        ("gas", "n", "gas"),
        ("gases", "n", "gas"),
        ("species", "n", "species"),
        ("physics", "n", "physics"),
        ("photosynthesis", "n", "photosynthesis"),
        ("bases", "n", "base"),
        ("lenses", "n", "lens"),
        ("nuclei", "n", "nucleus"),
        ("amino  acids", "n", "amino acid"),
        ("frozen", "v", "freeze"),
        ("hoping", "v", "hope"),
        ("seed", "v", "seed"),
        ("broke down", "v", "break down"),
        ("hotter", "a", "hot"),
        ("qwzxs", "n", None),
        ("", "n", None),
    ],
)
def test_base_form(word, pos, lemma):
    assert wordnet.base_form(word, pos) == lemma


@pytest.mark.parametrize(
    ("lemma", "pos", "forms"),
    [
        ("dry", "v", {"dry", "dries", "dried", "drying"}),
        ("hop", "v", {"hop", "hops", "hopped", "hopping"}),
        ("phosphorylate", "v", {f"phosphorylat{end}" for end in ("e", "es", "ed", "ing")}),
        ("water cycle", "n", {"water cycle", "water cycles"}),
        ("hydrolysis", "n", {"hydrolysis", "hydrolyses"}),
    ],
)
def test_inflections(lemma, pos, forms):
    assert wordnet.inflections(lemma, pos) == forms


def test_senses_come_in_order_of_frequency_with_their_counts():
    counts = wordnet.sense_counts("Water", "n")
    assert len(counts) == len(wordnet.senses("water", "n"))
    assert counts[0] == max(counts)
    assert wordnet.tag_count("water", "n") == sum(counts)


def test_relations_between_senses():
    water = wordnet.sense("14845743-n")
    assert water in wordnet.senses("ice", "n")[0].substances()
    assert water.ancestors()[: len(water.hypernyms())] == water.hypernyms()
    assert "entity" in {above.lemmas[0] for above in water.ancestors()}
    assert wordnet.senses("Nile", "n")[0].instance
    assert not water.instance


@pytest.mark.parametrize(
    ("lemma", "pos", "to_pos", "relative"),
    [
        ("evaporate", "v", "n", "evaporation"),
        ("conversion", "n", "v", "convert"),
        ("gaseous", "a", "n", "gas"),
        ("sun", "n", "a", "solar"),
    ],
)
def test_derivations(lemma, pos, to_pos, relative):
    assert relative in wordnet.derivations(lemma, pos, to_pos)


def test_similarity_orders_neighbours():
    assert wordnet.similarity("rock", "stone") == 1
    assert 1 > wordnet.similarity("water", "liquid") > wordnet.similarity("water", "dog") > 0
    assert wordnet.entails("evaporate", "change", "v")


@given(st.text(st.characters(exclude_categories=())), st.sampled_from("nva"))
def test_a_base_form_is_always_a_lemma(text, pos):
    lemma = wordnet.base_form(text, pos)
    assert lemma is None or wordnet.senses(lemma, pos)


def test_unknown_words_have_nothing():
    assert framenet.frames("qwzx", "v") == ()
    assert wordnet.senses("\ud800", "n") == ()
    assert wordnet.similarity("qwzx", "water") == 0


def test_threads_and_forks_get_the_same_answers():
    wordnet.base_form("opened", "v")
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(wordnet.base_form, ["geese", "mice"], "nn")) == ["goose", "mouse"]
    if "fork" in multiprocessing.get_all_start_methods():
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply(wordnet.base_form, ("wolves", "n")) == "wolf"
