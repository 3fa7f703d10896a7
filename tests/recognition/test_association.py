import numpy as np
import pytest

from kgbuild.recognition.association import Association, gist
from kgbuild.recognition.direction import Change
from kgbuild.recognition.encoder import Encoder
from kgbuild.recognition.questions import Item
from kgbuild.recognition.terms import terms
from scripts.train_association import fit_association, held_out_associations

ITEMS = [
    Item(0, "Bees visit blossoms.", (), "alpha"),
    Item(1, "A moth sips nectar from a flower.", (), "alpha"),
    Item(2, "A river cuts a gorge.", (), "omega"),
    Item(3, "Waves wear down a cliff.", (), "omega"),
]


@pytest.fixture(scope="module")
def encoder():
    return Encoder()


def read(encoder, text):
    return gist(encoder.encode([text])[0], terms(text), Change(text))


def test_a_saved_map_carries_its_lessons_to_new_wording(encoder, tmp_path):
    fit_association(ITEMS, encoder).save(tmp_path / "map.npz")
    matrix = Association.load(tmp_path / "map.npz").matrix
    names = encoder.encode(["alpha", "omega"])
    texts = ["A butterfly lands on a rose.", "A stream carves the rock."]
    assert [(names @ (read(encoder, text) @ matrix)).argmax() for text in texts] == [0, 1]


def test_a_name_from_another_field_is_not_familiar(encoder):
    taught, strange = Association.load().familiarity(encoder.encode(["erosion", "arbitrage"]))
    assert strange < 0.5 < taught < 1


def test_opposite_changes_have_opposite_gists(encoder):
    one, other = (read(encoder, text) for text in ("ice becomes water", "water becomes ice"))
    size = len(Change("ice becomes water").shift)
    assert one[-size:] @ other[-size:] == pytest.approx(-1, abs=1e-3)


def test_a_description_without_terms_has_a_finite_gist(encoder):
    assert np.isfinite(read(encoder, "what is it")).all()


def test_a_held_out_map_never_saw_its_description(encoder):
    items = [Item(n, f"Step {n}", (), f"kind {n}") for n in range(12)]
    names = encoder.encode([item.answer for item in items])
    for name, own in zip(names, held_out_associations(items, encoder), strict=True):
        assert (own.names @ name).max() < 0.999
