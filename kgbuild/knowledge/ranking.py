"""A process's profile: its claims in order of confidence."""

from collections.abc import Sequence

from kgbuild.corpus.process import Mention, Process
from kgbuild.knowledge.claims import Claim, gather_claims
from kgbuild.knowledge.confidence import confidence, signs
from kgbuild.knowledge.fillers import noun_filler
from kgbuild.knowledge.profile import Fact, Filler, Profile
from kgbuild.role import ROLES, Role
from kgbuild.roles.spans import ScoredSentence, Span

LEAST_CONFIDENCE = 0.3
TYPICAL_CONFIDENCE = 0.8
MOST_FILLERS, MOST_TYPICAL = 10, 5


def build_profile(
    process: Process,
    mentions: Sequence[Mention],
    sentences: Sequence[ScoredSentence],
    labels: Sequence[Sequence[Span]],
) -> Profile:
    """Rank the fillers of a process, given each mention's candidates and their labels."""
    claims = gather_claims(process, mentions, sentences, labels)
    rated = zip(map(confidence, signs(process, claims, sentences)), claims, strict=True)
    ranked = sorted(rated, key=lambda pair: (-round(pair[0], 4), pair[1].label))
    facts = []
    for role in ROLES:
        kept = [pair for pair in ranked if pair[1].role is role and pair[0] >= LEAST_CONFIDENCE]
        for rank, (sureness, claim) in enumerate(kept[:MOST_FILLERS], start=1):
            facts.append(_fact(claim, rank, min(round(sureness, 2), 0.99)))
    return Profile(process, tuple(facts))


def _fact(claim: Claim, rank: int, sureness: float) -> Fact:
    alternatives = tuple(sorted(claim.variants - {claim.label}))
    is_action = claim.role is Role.ACTION
    evidence = sorted(claim.spans.values(), key=lambda e: -e.score * e.mention.promise)
    return Fact(
        claim.role,
        Filler(claim.label) if is_action else noun_filler(claim.label, alternatives),
        rank,
        sureness,
        support=len(evidence),
        typical=sureness >= TYPICAL_CONFIDENCE and rank <= MOST_TYPICAL,
        evidence=tuple(evidence),
    )
