"""From a user's text to its tokens and logical arguments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.corpus.sentences import split_sentences
from kgbuild.errors import InputError
from kgbuild.files import read_records
from kgbuild.syntax.arguments import Argument, find_arguments
from kgbuild.syntax.pipeline import keep_tokens, parse

if TYPE_CHECKING:
    from spacy.tokens import Doc

LONGEST_SENTENCE = 5_000
"""In characters."""
_BATCH = 1_000


@dataclass(frozen=True, slots=True)
class Analysis:
    """A text's tokens, and the arguments that point at them."""

    tokens: tuple[str, ...]
    arguments: tuple[Argument, ...]


def analyse(text: str, tokens: Sequence[str] | None = None) -> Analysis:
    """Find the logical arguments in a text. Given tokens are kept, and read as one sentence.

    >>> found = analyse("Water is heated by the sun.")
    >>> [(found.tokens[argument.head], str(argument.role)) for argument in found.arguments]
    [('Water', 'object'), ('sun', 'subject')]
    """
    return _analyse_all([sentences_of(text, tokens)])[0]


def analyse_file(path: Path) -> Iterator[tuple[Any, Analysis]]:
    """Yield the id and the analysis of each line of a JSON Lines file, once all are found sound."""
    records = [(record.get("id"), *_fields(place, record)) for place, record in read_records(path)]
    for start in range(0, len(records), _BATCH):
        batch = records[start : start + _BATCH]
        analyses = _analyse_all([sentences_of(text, tokens) for _, text, tokens in batch])
        yield from zip((record[0] for record in batch), analyses, strict=True)


def sentences_of(text: str, tokens: Sequence[str] | None = None) -> list["str | Doc"]:
    """Check a text and cut it into what `parse` takes."""
    _check(text, tokens)
    return list(split_sentences(text)) if tokens is None else [keep_tokens(tokens, text)]


def _fields(place: str, record: dict[str, Any]) -> tuple[str, list[str] | None]:
    text, tokens = record.get("text"), record.get("tokens")
    if text is None and tokens is not None:
        text = ""
    if not isinstance(text, str):
        raise InputError(f'{place} needs "text", as in {{"id": 1, "text": "Ice melts."}}.')
    try:
        _check(text, tokens)
    except InputError as error:
        raise InputError(f"{place}: {error}") from error
    return text, tokens


def _check(text: str, tokens: Sequence[str] | None) -> None:
    if tokens is None:
        sentences = list(split_sentences(text))
    elif isinstance(tokens, list | tuple) and all(isinstance(t, str) and t for t in tokens):
        sentences = [text, " ".join(tokens)]
    else:
        raise InputError('"tokens" must be a list of non-empty strings. Mend it or leave it out.')
    for sentence in sentences:
        if len(sentence) > LONGEST_SENTENCE:
            raise InputError(f"A sentence is over {LONGEST_SENTENCE:,} characters long. Split it.")
        try:
            sentence.encode()
        except UnicodeEncodeError as error:
            raise InputError("The text is not valid Unicode. Save it as UTF-8.") from error


def _analyse_all(texts: Sequence[Sequence["str | Doc"]]) -> list[Analysis]:
    docs = parse([sentence for sentences in texts for sentence in sentences])
    parsed = zip(docs, find_arguments(docs), strict=True)
    analyses = []
    for sentences in texts:
        tokens: list[str] = []
        arguments: list[Argument] = []
        for _, (doc, found) in zip(sentences, parsed, strict=False):
            start = len(tokens)
            arguments += [replace(a, verb=start + a.verb, head=start + a.head) for a in found]
            tokens += [token.text for token in doc]
        analyses.append(Analysis(tuple(tokens), tuple(arguments)))
    return analyses
