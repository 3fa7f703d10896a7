"""The logical arguments of every verb."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from kgbuild.errors import InputError
from kgbuild.syntax.argument import Argument, ArgumentRole
from kgbuild.syntax.features import ROLES
from kgbuild.syntax.network import Floats, load_network
from kgbuild.syntax.tree import Tree

if TYPE_CHECKING:
    from spacy.tokens import Doc

__all__ = ["Argument", "ArgumentRole", "find_arguments"]

_THRESHOLD = 0.5
_BATCH_TOKENS = 1500


class _Sentence(NamedTuple):
    document: int
    start: int
    tree: Tree
    tensor: Floats


def find_arguments(docs: Sequence["Doc"]) -> list[list[Argument]]:
    """Give each parsed document's arguments, sorted by verb and head.

    The identifier may overrule the parse. A document's result does not depend on the others.
    """
    found: list[list[Argument]] = [[] for _ in docs]
    for batch in _batches(docs):
        scores = load_network().score([s.tree for s in batch], [s.tensor for s in batch])
        chances = scores.chances[:, 1:]
        kept = chances.max(axis=1) > _THRESHOLD
        starts = np.cumsum([0] + [len(sentence.tree) for sentence in batch])
        numbers = np.searchsorted(starts, scores.verbs[kept], side="right") - 1
        for number, verb, head, role, score in zip(
            numbers.tolist(),
            (scores.verbs[kept] - starts[numbers]).tolist(),
            (scores.heads[kept] - starts[numbers]).tolist(),
            chances[kept].argmax(axis=1).tolist(),
            chances[kept].max(axis=1).astype(float).round(3).tolist(),
            strict=True,
        ):
            document, start, tree, _ = batch[number]
            word = _preposition(tree, verb, head, ROLES[role])
            found[document].append(Argument(start + verb, start + head, ROLES[role], word, score))
    for arguments in found:
        arguments.sort(key=lambda argument: argument.verb)
    return found


def _batches(docs: Sequence["Doc"]) -> Iterator[list[_Sentence]]:
    """Group sentences of like length, which the network steps through together."""
    spans = []
    for number, doc in enumerate(docs):
        if not (doc.has_annotation("DEP") and doc.has_annotation("TAG")):
            raise InputError("The text is not parsed. Put a tagger and a parser first.")
        spans += [(number, span) for span in doc.sents]
    batch: list[_Sentence] = []
    for number, span in sorted(spans, key=lambda item: len(item[1])):
        doc, tensor = span.doc, span.doc.tensor[span.start : span.end]
        tree = Tree.from_doc(doc if len(span) == len(doc) else span)
        batch.append(_Sentence(number, span.start, tree, np.asarray(tensor)))
        if len(batch) * len(tree) >= _BATCH_TOKENS:
            yield batch
            batch = []
    if batch:
        yield batch


def _preposition(tree: Tree, verb: int, head: int, role: ArgumentRole) -> str:
    word = tree.preposition(tree.phrase_head(head))
    if role is ArgumentRole.SUBJECT:
        return word if word == "by" and head > verb else ""
    if role is not ArgumentRole.PREPOSITIONAL_OBJECT:
        return ""
    if head < verb:  # "the rock it lies on" leaves its preposition behind
        for token in tree.find(verb, "prep"):
            if token > verb and all(child < token for child in tree.children[token]):
                return tree.words[token]
    nearest = (t for t in range(head - 1, -1, -1) if tree.tags[t] in ("IN", "TO", "RP"))
    return word or next((tree.words[token] for token in nearest), "")
