"""What workers do. Each task turns entries of the cache into new ones, and touches no store.

Stages are imported where they are used, so a process pays only for those that it runs.
"""

import gzip
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from msgspec import json, msgpack

from kgbuild.building.fingerprint import file_digest
from kgbuild.building.parcel import Parcel
from kgbuild.corpus.passage import Passage
from kgbuild.corpus.process import Mention, Process
from kgbuild.corpus.sentences import split_sentences
from kgbuild.errors import InputError
from kgbuild.inference.modes import Inference
from kgbuild.roles.spans import ScoredSentence, Sentence

if TYPE_CHECKING:
    from kgbuild.corpus.mentions import MentionFinder
    from kgbuild.labelling.model import Model

_finders: dict[bytes, "MentionFinder"] = {}
_models: dict[str, "Model"] = {}


@dataclass(frozen=True, slots=True)
class Text:
    """A document's prose, from which everything else about it can be computed again."""

    sentences: int
    compressed: bytes
    """Passages as gzipped JSON Lines, so that they can be streamed."""

    @classmethod
    def from_passages(cls, passages: Iterable[Passage]) -> "Text":
        sentences, buffer = 0, io.BytesIO()
        with gzip.open(buffer, "wb", compresslevel=1) as lines:
            for passage in passages:
                sentences += sum(1 for _ in split_sentences(passage.text))
                lines.write(json.encode(passage) + b"\n")
        return cls(sentences, buffer.getvalue())

    def passages(self) -> Iterator[Passage]:
        with gzip.open(io.BytesIO(self.compressed)) as lines:
            yield from map(json.Decoder(Passage).decode, lines)


@dataclass(frozen=True, slots=True)
class Selection:
    """A process's best sentences, and those among them that are worth parsing."""

    shortlisted: tuple[Mention, ...]
    chosen: tuple[Mention, ...]


@dataclass(frozen=True, slots=True)
class ModelFiles:
    """The user's model with the hash of its files, or by default the shipped one."""

    digest: str = ""
    parcel: Parcel | None = None

    def load(self) -> "Model":
        """Load it once a process."""
        from kgbuild.labelling.model import Model

        if self.digest not in _models:
            _models.clear()
            if self.parcel is None:
                _models[self.digest] = Model.load()
            else:
                with self.parcel.opened() as folder:
                    _models[self.digest] = Model.load(folder)
        return _models[self.digest]


def read(parcel: Parcel, name: str, digest: str) -> Text | InputError:
    """Read a document. An error is given back, not raised, because the build goes on."""
    from kgbuild.corpus.readers import read_passages

    try:
        with parcel.opened() as path:
            text = Text.from_passages(read_passages(path, name))
            if file_digest(path) == digest:
                return text
    except InputError as error:
        return error
    except FileNotFoundError:
        pass
    return InputError(f"{name} changed while it was being read. Build again.")


def tally(text: bytes) -> bytes:
    """Count a document's signs of process names."""
    from kgbuild.corpus.discovery.tally import tally as count_cues

    counts = count_cues(msgpack.decode(text, type=Text).passages())
    return msgpack.encode(dict(counts))


def find(text: bytes, processes: bytes) -> bytes:
    """Shortlist a document's mentions. Its name is left out, so that a renamed file is no work."""
    from kgbuild.corpus.mentions import MentionFinder
    from kgbuild.corpus.selection import shortlist

    if processes not in _finders:
        _finders.clear()
        _finders[processes] = MentionFinder(msgpack.decode(processes, type=list[Process]))
    passages = msgpack.decode(text, type=Text).passages()
    return msgpack.encode(shortlist(_finders[processes].find(passages, "")))


def choose(mentions: bytes) -> bytes:
    """Choose which of a process's sentences to parse."""
    from kgbuild.corpus import selection

    shortlisted = selection.shortlist(msgpack.decode(mentions, type=list[Mention]))
    plain = tuple(replace(mention, topic="") for mention in shortlisted)
    return msgpack.encode(Selection(plain, tuple(selection.choose(shortlisted))))


def score(sentences: Sequence[Sentence], model: ModelFiles) -> list[bytes]:
    """Parse sentences and score their candidates."""
    return [msgpack.encode(scored) for scored in model.load().classifier.score(sentences)]


def warm_up(model: ModelFiles) -> None:
    """Load all that parsing needs."""
    score([Sentence("melting", "Melting turns ice into water.")], model)


def profile(
    process: Process, chosen: bytes, scored: Sequence[bytes], model: ModelFiles, mode: Inference
) -> bytes:
    """Infer one process's roles, and rank its fillers."""
    from kgbuild.knowledge.ranking import build_profile

    mentions = msgpack.decode(chosen, type=list[Mention])
    sentences = [msgpack.decode(sentence, type=ScoredSentence) for sentence in scored]
    labels = model.load().infer(sentences, mode).spans
    return msgpack.encode(build_profile(process, mentions, sentences, labels))
