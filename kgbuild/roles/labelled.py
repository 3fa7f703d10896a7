"""The project's own labelled sentences: those it wrote, and stand-off labels on textbooks."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from kgbuild.corpus.readers import read_passages
from kgbuild.corpus.sentences import letters_and_digits, split_sentences
from kgbuild.files import read_records
from kgbuild.resources import DATA
from kgbuild.role import ROLES, Role
from kgbuild.roles.spans import Sentence, Span

LABELS_FOLDER = DATA / "labels"
_INLINE = re.compile(r"\[([^][|]+)\|([UEAR])\]")
_BY_INITIAL = {role[0].upper(): role for role in ROLES}


def project_sentences(textbooks: Path) -> list[Sentence]:
    """Give every sentence that the shipped model learns from."""
    return [
        *written_sentences(),
        *stand_off_sentences(LABELS_FOLDER / "textbooks.jsonl", textbooks),
    ]


def written_sentences() -> Iterator[Sentence]:
    """Read the model-written sentences, labelled inline as ``[iron|U] [rusts|A]``."""
    for path in sorted((LABELS_FOLDER / "written").glob("*.txt")):
        process = ""
        for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1):
            if line.startswith("#"):
                process = line.lstrip("# ")
            elif line:
                spans = []
                for match in _INLINE.finditer(line):
                    start = len(_INLINE.sub(r"\1", line[: match.start()]))
                    spans.append(Span(start, start + len(match[1]), _BY_INITIAL[match[2]]))
                text = _INLINE.sub(r"\1", line)
                yield Sentence(process, text, tuple(spans), f"{path.stem}:{number}", complete=True)


def sentence_hash(text: str) -> str:
    """Identify a sentence without quoting it."""
    return hashlib.sha256(letters_and_digits(text).encode()).hexdigest()[:12]


def stand_off_sentences(labels: Path, textbooks: Path) -> Iterator[Sentence]:
    """Join stand-off labels to the sentences that they were put on, where those are found."""
    records = [record for _, record in read_records(labels)]
    texts = {
        sentence_hash(text): text
        for source in sorted({record["source"] for record in records})
        if (textbooks / source).is_file()
        for passage in read_passages(textbooks / source)
        for text in split_sentences(passage.text)
    }
    for record in records:
        if text := texts.get(record["hash"]):
            places = [i for i, character in enumerate(text) if character.isalnum()]
            spans = (
                Span(places[a], places[b - 1] + 1, Role(role)) for a, b, role in record["spans"]
            )
            name = f"{record['process']}:{record['hash']}"
            yield Sentence(record["process"], text, tuple(spans), name, complete=True)
