import numpy as np
import pytest

from kgbuild.roles.candidates import Phrase, given_phrase
from kgbuild.roles.extent import extent_features, extent_vectors
from kgbuild.roles.reading import read_sentences
from kgbuild.roles.spans import Sentence

TEXT = "Erosion occurs when the river uses its energy to carry sand into the sea."


@pytest.mark.parametrize(
    ("words", "feature"),
    [
        ("carry", "shape verb"),
        ("to carry sand", "shape infinitive"),
        ("into the sea", "shape prepositional phrase"),
        ("when the river uses its energy", "shape subordinate clause"),
        ("Erosion", "is name"),
        ("the river", "after name across occur when"),
        ("its energy", "noun phrase: follows using-verbs through []"),
    ],
)
def test_a_marked_span_is_described(words, feature):
    [reading] = read_sentences([Sentence("erosion", TEXT)])
    phrase = given_phrase(reading.tree, TEXT.index(words), TEXT.index(words) + len(words))
    assert feature in extent_features(reading.tree, reading.anchor, phrase)


def test_vectors_are_zero_beyond_the_sentence():
    tensor = np.array([[2], [4], [6]], np.float32)
    assert extent_vectors(tensor, [Phrase(1, range(3))]).tolist() == [[0, 1, 2, 3, 0]]
    assert extent_vectors(tensor, []).shape == (0, 5)
