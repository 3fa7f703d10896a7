"""Evidence sentences, cut into plain pieces and pieces that fill a role."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from kgbuild.corpus.process import Mention
from kgbuild.knowledge.profile import Evidence, Fact, Profile
from kgbuild.role import Role


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of a sentence."""

    text: str
    role: Role | None = None
    cited: bool = False
    """Whether the sentence is being quoted for these words."""


@dataclass(frozen=True, slots=True)
class Quotation:
    """A sentence, with its source. Its pieces join up to its text."""

    mention: Mention
    pieces: list[Piece]


class Quoter:
    """Quotes the evidence for a process's facts, marking its leading facts' words as well."""

    def __init__(self, profile: Profile) -> None:
        self._leading: dict[str, list[tuple[Evidence, Role]]] = defaultdict(list)
        for fact in profile.facts:
            for evidence in fact.evidence if fact.typical or fact.rank == 1 else ():
                self._leading[evidence.mention.text].append((evidence, fact.role))

    def quote(self, fact: Fact) -> list[Quotation]:
        """Give each sentence that states a fact once, the best first."""
        sentences: dict[str, list[Evidence]] = defaultdict(list)
        for evidence in fact.evidence:
            sentences[evidence.mention.text].append(evidence)
        return [
            Quotation(spans[0].mention, _cut(text, spans, fact.role, self._leading.get(text, ())))
            for text, spans in sentences.items()
        ]


def _cut(
    text: str, cited: list[Evidence], role: Role, others: Iterable[tuple[Evidence, Role]]
) -> list[Piece]:
    """Where spans overlap, the cited one wins, and then the earlier."""
    marks: dict[tuple[int, int], Piece] = {}
    spans = [(span, role, True) for span in cited] + [(*other, False) for other in others]
    for span, its_role, is_cited in spans:
        start, end = span.start, span.end
        if 0 <= start < end <= len(text) and all(end <= a or b <= start for a, b in marks):
            marks[start, end] = Piece(text[start:end], its_role, is_cited)
    pieces, done = [], 0
    for start, end in sorted(marks):
        pieces += [Piece(text[done:start]), marks[start, end]]
        done = end
    return [piece for piece in (*pieces, Piece(text[done:])) if piece.text]
