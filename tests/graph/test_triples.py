from dataclasses import replace

import pyoxigraph as ox
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.corpus.process import Mention, Process
from kgbuild.errors import InputError
from kgbuild.graph.documents import Document, public_paths
from kgbuild.graph.triples import describe, slug
from kgbuild.knowledge.profile import Evidence, Fact, Filler, Profile
from kgbuild.role import Role


def test_a_profile_reads_back_as_it_was_written(sample, profiles):
    written, read = profiles["evaporation"], sample.profile("evaporation")
    assert read.process == written.process
    assert [replace(f, evidence=()) for f in read.facts] == [
        replace(f, evidence=()) for f in written.facts
    ]
    [evidence] = read.facts[0].evidence
    assert evidence.mention.text[evidence.start : evidence.end] == "water"
    assert (evidence.mention.document, evidence.mention.locator) == ("weather/notes.md", "page 4")
    assert read.sentences == (evidence.mention,)


def test_only_typical_fillers_get_the_direct_property(sample):
    query = 'SELECT ?x { [ skos:prefLabel "evaporation"@en ] pk:undergoer/skos:prefLabel ?x }'
    assert sample.query(query).rows == (("water",),)


def test_documents_keep_their_names_and_lose_their_places(sample):
    assert [(d.key, d.name, d.sentences, d.revision) for d in sample.documents()] == [
        ("Photosynthesis", "Photosynthesis", 40, "981"),
        ("rocks/notes.md", "notes.md", 5, ""),
        ("weather/notes.md", "notes.md", 12, ""),
    ]
    assert b"ann" not in sample.generation().triples.read_bytes()


def test_offsets_survive_control_characters(sample):
    [evidence] = sample.profile("chemical weathering").facts[0].evidence
    assert evidence.mention.text[evidence.start : evidence.end] == "rock"
    assert "\x1b" not in evidence.mention.text


def test_the_user_chooses_the_base(profiles):
    triples = describe(profiles.values(), base="https://example.org/science")
    assert all(line.startswith(b"<https://example.org/science/") for line in triples)


@pytest.mark.parametrize("base", ["science", "https://example.org/a b/", "https://e.org/> <x"])
def test_a_base_must_be_an_iri(base):
    with pytest.raises(InputError, match="not an IRI"):
        describe([], base=base)


@given(st.lists(st.text("ab -_.%2E/", max_size=4), unique=True))
def test_different_labels_get_different_iris(labels):
    assert len(set(map(slug, labels))) == len(labels)


@given(st.lists(st.text("ab/\\", max_size=6), unique=True))
def test_documents_stay_distinct(keys):
    assert len(set(public_paths(Document(key, 1) for key in keys).values())) == len(keys)


@given(st.text(st.characters(), min_size=1))
def test_any_text_gives_canonical_ntriples(text):
    mention = Mention(text, text, text, text)
    fact = Fact(
        Role.RESULT, Filler(text, (text + "s",)), 1, 1, 1, True, (Evidence(mention, 0, 1, 0),)
    )
    document = Document(text, 1, url="https://wiki.example/" + text, revision=text)
    data = b"".join(sorted(describe([Profile(Process(text), (fact,))], [document])))
    quads = ox.parse(data, ox.RdfFormat.N_TRIPLES)
    assert ox.serialize(quads, format=ox.RdfFormat.N_TRIPLES) == data
