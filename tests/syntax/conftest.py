import pytest
import spacy
from spacy.tokens import Doc

_POS = {"VB": "VERB", "NN": "NOUN", "PR": "PRON", "WD": "PRON", "IN": "ADP", "JJ": "ADJ"}


@pytest.fixture(scope="session")
def written():
    """Make a Doc from ``word/TAG/relation/head`` items, so that no parser is involved."""

    vocab = spacy.blank("en").vocab

    def written(parse):
        words, tags, deps, heads = zip(*(item.split("/") for item in parse.split()), strict=True)
        return Doc(
            vocab,
            list(words),
            tags=list(tags),
            pos=[_POS.get(tag[:2], "X") for tag in tags],
            lemmas=["be" if word in ("is", "are") else word for word in words],
            deps=list(deps),
            heads=[words.index(head) for head in heads],
        )

    return written


@pytest.fixture(scope="session")
def readings():
    """Spell arguments as ``verb:role:head``."""

    def readings(doc, arguments):
        return {f"{doc[a.verb]}:{a.role.split('_')[0]}:{doc[a.head]}" for a in arguments}

    return readings
