"""Tagging and parsing sentences with spaCy."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from kgbuild.errors import ModelError
from kgbuild.syntax.locating import REMEDY, locate_pipeline

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BATCH = 96  # sentences; with many more, their vectors outgrow the processor's cache


def parse(texts: Sequence["str | Doc"]) -> list["Doc"]:
    """Tag and parse sentences, each a text or the result of `keep_tokens`.

    A sentence's parse is the same, to the bit, whichever others come with it.
    """
    pipeline = load_pipeline()
    docs = (_one_sentence(pipeline.make_doc(t) if isinstance(t, str) else t) for t in texts)
    return list(pipeline.pipe(docs, batch_size=_BATCH))


def keep_tokens(tokens: Sequence[str], text: str = "") -> "Doc":
    """Prepare given tokens for `parse`. The text, if they spell it, says where the spaces are."""
    from spacy.tokens import Doc

    own = load_pipeline().make_doc(text)
    if [token.text for token in own] == list(tokens):
        return own  # the tokenizer also notes that "ca" in "can't" is "can"
    spaces, rest = [], text.lstrip()
    for token in tokens:
        if not rest.startswith(token):
            return Doc(own.vocab, list(tokens))
        rest = rest[len(token) :]
        spaces.append(rest[:1].isspace())
        rest = rest.lstrip()
    return Doc(own.vocab, list(tokens), spaces)


def _one_sentence(doc: "Doc") -> "Doc":
    import numpy as np

    starts: Any = np.full(len(doc), -1)
    starts[:1] = 1
    return doc.from_array(["SENT_START"], starts.astype(np.uint64))


@cache
def load_pipeline() -> "Language":
    """Load the tagger, lemmatiser and parser, once a process."""
    import spacy

    from kgbuild.syntax.speedups import speed_up

    location = locate_pipeline()
    try:
        pipeline = spacy.load(location, exclude=["ner", "senter"])
    except (OSError, ValueError) as error:
        raise ModelError(f"Cannot load the spaCy pipeline {location}. {REMEDY}") from error
    speed_up(pipeline)
    return pipeline
