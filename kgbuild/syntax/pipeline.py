"""The spaCy pipeline: the one the user names, an installed one, or a copy fetched once."""

import asyncio
import hashlib
import os
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platformdirs import user_cache_path

from kgbuild.errors import ModelError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_NAME, _VERSION = "en_core_web_sm", "3.8.0"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_SETTING = "KGBUILD_SPACY_MODEL"
_BATCH = 96  # sentences; with many more, their vectors outgrow the processor's cache
_REMEDY = (
    f"Connect to the internet and run this again, or install {_NAME} {_VERSION} "
    f"(python -m spacy download {_NAME}), or set {_SETTING} to a folder that holds it."
)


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

    from kgbuild.syntax.tuning import speed_up

    location = locate_pipeline()
    try:
        pipeline = spacy.load(location, exclude=["ner", "senter"])
    except (OSError, ValueError) as error:
        raise ModelError(f"Cannot load the spaCy pipeline {location}. {_REMEDY}") from error
    speed_up(pipeline)
    return pipeline


def locate_pipeline() -> str:
    """Give the name or folder of the pipeline, fetching it on first use."""
    if named := os.environ.get(_SETTING):
        return named
    if find_spec(_NAME):
        return _NAME
    folder = user_cache_path("kgbuild") / f"{_NAME}-{_VERSION}"
    if not folder.is_dir():
        try:
            asyncio.run(_fetch(folder))
        except Exception as error:  # rattler's errors share no base class
            raise ModelError(f"Cannot fetch the spaCy pipeline ({error}). {_REMEDY}") from error
    return str(folder)


async def _fetch(folder: Path) -> None:
    from rattler import Client, Gateway, package_streaming

    [records] = await Gateway().query(
        ["conda-forge"], ["noarch"], [f"spacy-model-{_NAME} =={_VERSION}"], recursive=False
    )
    record = next(r for r in records if r.sha256 and r.sha256.hex() == _SHA256)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        archive = Path(scratch, record.file_name)
        await package_streaming.download_to_path(Client(), record.url, archive)
        if hashlib.sha256(archive.read_bytes()).hexdigest() != _SHA256:
            raise ValueError("the download does not match its pinned SHA-256")
        package_streaming.extract(archive, Path(scratch, "package"))
        with suppress(OSError):  # another process fetched it first
            Path(scratch, "package", "site-packages", _NAME, folder.name).rename(folder)
