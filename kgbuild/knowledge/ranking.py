"""A process's profile: its likely claims, the most characteristic first."""

from collections.abc import Sequence
from dataclasses import dataclass

from kgbuild.corpus.logistic import Logistic
from kgbuild.corpus.process import Mention, Process
from kgbuild.knowledge.claims import Claim, gather_claims
from kgbuild.knowledge.fillers import noun_filler
from kgbuild.knowledge.profile import Fact, Filler, Profile
from kgbuild.knowledge.signs import by_role, signs
from kgbuild.resources import DATA
from kgbuild.role import ROLES, Role
from kgbuild.roles.spans import ScoredSentence, Span

CONFIDENCE = Logistic(DATA / "model" / "confidence.json")
"""The probability that a teacher would accept a claim."""
STANDING = Logistic(DATA / "model" / "standing.json")
"""How likely a teacher is to name it first. One clear sentence can make a filler sure, and leave
it below another that a dozen sentences state."""
LEAST_CONFIDENCE, TYPICAL_CONFIDENCE = 0.4, 0.8
LEAST_FIRST_CONFIDENCE = 0.25
"""A role's best guess is worth seeing, with its low confidence, sooner than a further one."""
MOST_FILLERS, MOST_TYPICAL = 10, 5


@dataclass(frozen=True, slots=True)
class _Rated:
    claim: Claim
    confidence: float
    standing: float


def build_profile(
    process: Process,
    mentions: Sequence[Mention],
    sentences: Sequence[ScoredSentence],
    labels: Sequence[Sequence[Span]],
) -> Profile:
    """Rank the fillers of a process, given each mention's candidates and their labels."""
    claims = gather_claims(process, mentions, sentences, labels)
    likely = []
    for claim, row in zip(claims, signs(process, claims, sentences), strict=True):
        row = by_role(claim.role, row)
        confidence = min(round(CONFIDENCE.probability(row), 2), 0.99)
        if confidence >= LEAST_FIRST_CONFIDENCE:
            standing = round(confidence * STANDING.probability(row), 4)
            likely.append(_Rated(claim, confidence, standing))
    likely.sort(key=lambda rated: (-rated.standing, rated.claim.label))
    # A filler is typical of one role at most: where two have it, one is usually a misreading.
    main_roles = {
        r.claim.label: r.claim.role for r in reversed(likely) if r.claim.role is not Role.ACTION
    }
    facts = []
    for role in ROLES:
        own = [rated for rated in likely if rated.claim.role is role]
        own[1:] = [rated for rated in own[1:] if rated.confidence >= LEAST_CONFIDENCE]
        for rank, rated in enumerate(own[:MOST_FILLERS], start=1):
            is_main = role is main_roles.get(rated.claim.label)
            stands_out = is_main and rated.standing >= own[0].standing / 2
            typical = (
                rated.confidence >= TYPICAL_CONFIDENCE
                and rank <= MOST_TYPICAL
                and (role is Role.ACTION or stands_out)
            )
            facts.append(_fact(rated, rank, typical))
    return Profile(process, tuple(facts))


def _fact(rated: _Rated, rank: int, typical: bool) -> Fact:
    claim = rated.claim
    alternatives = tuple(sorted(claim.variants - {claim.label}))
    is_action = claim.role is Role.ACTION
    evidence = sorted(claim.spans.values(), key=lambda e: -e.score * e.mention.promise)
    return Fact(
        claim.role,
        Filler(claim.label) if is_action else noun_filler(claim.label, alternatives),
        rank,
        rated.confidence,
        support=len(evidence),
        typical=typical,
        evidence=tuple(evidence),
    )
