import pytest

from kgbuild.roles.spans import Candidate, Context, ScoredSentence


@pytest.fixture(scope="session")
def context():
    """A candidate's context written out, so that these tests need no parser."""

    def context(words, tag="NN", **fields):
        lemmas = tuple(words.split())
        blank = dict.fromkeys(Context.__slots__, ())
        plain = {"head": lemmas[-1], "head_tag": tag, "head_dependency": "nsubj"}
        plain |= {
            "lemmas": lemmas,
            "tags": (tag,) * len(lemmas),
            "parent": "be",
            "parent_tag": "VB",
        }
        return Context(**blank | plain | fields)

    return context


@pytest.fixture(scope="session")
def sentence(context):
    """A scored sentence from pairs of words and scores."""

    def sentence(*pairs):
        candidates = (
            Candidate(index, index + 1, tuple(scores), index, words, "", context(words))
            for index, (words, scores) in enumerate(pairs)
        )
        return ScoredSentence("evaporation", "", tuple(candidates))

    return sentence
