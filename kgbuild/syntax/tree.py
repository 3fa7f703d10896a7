"""A sentence's parse as plain lists, which are many times faster to walk than spaCy's tokens."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

RELATIVE_PRONOUNS = frozenset({"who", "whom", "which", "that"})
NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM"})
_labels: dict[int, str] = {}  # by hash, which is the same in every vocabulary


@dataclass(frozen=True, slots=True)
class Tree:
    """Columns with one entry a token, in the labels of spaCy's English pipelines."""

    words: list[str]
    """In lower case."""
    lemmas: list[str]
    tags: list[str]
    pos: list[str]
    deps: list[str]
    heads: list[int]
    """A root is its own head."""
    children: list[list[int]]

    @classmethod
    def from_doc(cls, doc: "Doc | Span") -> "Tree":
        """Read a parsed document, or a sentence of one."""
        from spacy import attrs

        strings: Any = doc.vocab.strings
        wanted = [attrs.LOWER, attrs.LEMMA, attrs.TAG, attrs.POS, attrs.DEP, attrs.HEAD]
        table = doc.to_array(wanted).reshape(-1, 6)  # type: ignore[union-attr]
        columns = table[:, :5].T.tolist()
        words, lemmas = (list(map(strings.__getitem__, column)) for column in columns[:2])
        for key in {*columns[2], *columns[3], *columns[4]}.difference(_labels):
            _labels[key] = strings[key]
        tags, pos, deps = (list(map(_labels.__getitem__, column)) for column in columns[2:])
        offsets = enumerate(table[:, 5].astype("int64").tolist())
        heads = [i + offset if 0 <= i + offset < len(words) else i for i, offset in offsets]
        children: list[list[int]] = [[] for _ in heads]
        for i, head in enumerate(heads):
            if head != i:
                children[head].append(i)
        return cls(words, lemmas, tags, pos, deps, heads, children)

    def __len__(self) -> int:
        return len(self.words)

    def find(self, head: int, *deps: str) -> list[int]:
        """Give the children of a token that have one of those relations."""
        return [child for child in self.children[head] if self.deps[child] in deps]

    def conjuncts(self, first: int) -> list[int]:
        """Give a token and those coordinated after it."""
        found = [first]
        for token in found:
            found += self.find(token, "conj")
        return found

    def climb(self, token: int, deps: Container[str]) -> Iterator[int]:
        """Yield a token's ancestors for as long as the relations to them are among those."""
        while self.deps[token] in deps and self.heads[token] != token:
            token = self.heads[token]
            yield token

    def first_conjunct(self, token: int) -> int:
        """Give the token that opens the coordination that a token is in, or the token."""
        return [token, *self.climb(token, ("conj",))][-1]

    def phrase_head(self, token: int) -> int:
        """Give the word that the parse puts at the head of a name or compound: its last."""
        return [token, *self.climb(token, ("compound",))][-1]

    def preposition(self, token: int) -> str:
        """Give the word that introduces a prepositional object or one coordinated with it."""
        first = self.first_conjunct(token)
        return self.words[self.heads[first]] if self.deps[first] == "pobj" else ""
