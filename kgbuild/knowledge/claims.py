"""A process's labelled spans, gathered by role and concept."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from kgbuild.corpus.names import name_key, verb_forms
from kgbuild.corpus.process import Mention, Process
from kgbuild.knowledge.fillers import preferred_label, science_sense
from kgbuild.knowledge.profile import Evidence
from kgbuild.lexicon import wordnet
from kgbuild.role import ROLES, Role
from kgbuild.roles.spans import Candidate, ScoredSentence, Span


@dataclass(slots=True)
class Claim:
    """A role and a concept, with the best span of each sentence that joins them."""

    role: Role
    label: str
    variants: set[str] = field(default_factory=set)
    spans: dict[str, Evidence] = field(default_factory=dict)

    @property
    def weight(self) -> float:
        """Give the number of sentences, each counted by its score."""
        return sum(evidence.score for evidence in self.spans.values())

    def add(self, evidence: Evidence) -> None:
        """Count a span, unless its sentence already has a better one."""
        held = self.spans.setdefault(evidence.mention.text, evidence)
        if evidence.score > held.score:
            self.spans[evidence.mention.text] = evidence


def label_of(candidate: Candidate, role: Role, process: str) -> str:
    """Give the label that a span has in a role, or nothing if it cannot fill it."""
    if role is Role.ACTION:
        return candidate.verb
    return candidate.concept and _noun_label(candidate.concept, process)


@lru_cache(maxsize=50_000)
def _noun_label(concept: str, process: str) -> str:
    """A process never fills its own roles, and adds nothing as a modifier ("melted ice")."""
    *modifiers, head = concept.split()
    own = verb_forms(process)
    label = preferred_label(" ".join([*(word for word in modifiers if word not in own), head]))
    is_itself = name_key(label) == name_key(process) and wordnet.base_form(head, "v") != head
    return "" if is_itself or label == process else label


def gather_claims(
    process: Process,
    mentions: Sequence[Mention],
    sentences: Sequence[ScoredSentence],
    labels: Sequence[Sequence[Span]],
) -> list[Claim]:
    """Merge the spans that say the same thing."""
    claims: dict[tuple[Role, str], Claim] = {}
    for mention, sentence, spans in zip(mentions, sentences, labels, strict=True):
        for candidate, span in zip(sentence.candidates, spans, strict=True):
            label = label_of(candidate, span.role, process.label) if span.role in ROLES else ""
            if not label:
                continue
            claim = claims.setdefault((span.role, label), Claim(span.role, label))
            claim.add(Evidence(mention, span.start, span.end, round(span.score, 3)))
            if span.role is not Role.ACTION and preferred_label(candidate.concept) == label:
                claim.variants.add(candidate.concept)
    return list(_merge_wordings(list(_merge_synonyms(list(claims.values())))))


def _merge_synonyms(claims: list[Claim]) -> Iterator[Claim]:
    """Join labels that WordNet gives one sense, under the best attested."""
    by_sense: dict[tuple[Role, str], list[Claim]] = defaultdict(list)
    for claim in claims:
        sense = science_sense(claim.label) if claim.role is not Role.ACTION else None
        by_sense[claim.role, sense.id if sense else claim.label].append(claim)
    for synonyms in by_sense.values():
        best, *others = sorted(synonyms, key=lambda claim: (-claim.weight, claim.label))
        for other in others:
            best.variants |= {other.label, *other.variants}
            for evidence in other.spans.values():
                best.add(evidence)
        yield best


def _merge_wordings(claims: list[Claim]) -> Iterator[Claim]:
    """Count a one-off wording ("warm sea water") for a shorter concept that others state."""
    by_label = {(claim.role, claim.label): claim for claim in claims}
    for claim in sorted(claims, key=lambda claim: (-claim.label.count(" "), claim.label)):
        words = claim.label.split()
        shorter = (
            by_label.get((claim.role, " ".join(words[cut:]))) for cut in range(1, len(words))
        )
        general = next(filter(None, shorter), None)
        is_one_off = len(claim.spans) == 1 and not wordnet.senses(claim.label, "n")
        if general and is_one_off and claim.role is not Role.ACTION:
            general.add(*claim.spans.values())
        else:
            yield claim
