"""The probability that a claim is right, learned from claims that were judged."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from kgbuild.corpus.names import normal_words, verb_of
from kgbuild.corpus.process import Process
from kgbuild.corpus.words import word_list
from kgbuild.knowledge.claims import Claim, label_of
from kgbuild.knowledge.fillers import science_sense
from kgbuild.lexicon import wordnet
from kgbuild.lexicon.vectors import embed
from kgbuild.resources import DATA
from kgbuild.role import ROLES, Role
from kgbuild.roles.spans import ScoredSentence

WEIGHTS = DATA / "model" / "confidence.json"
_DIMENSIONS = 32
_USUAL_NEARNESS = 0.25
"""Stands in for a filler's likeness to a name that has no meaningful vector."""


def signs(
    process: Process, claims: Sequence[Claim], sentences: Sequence[ScoredSentence]
) -> list[dict[str, float]]:
    """Measure the evidence for and against each of a process's claims."""
    # The classifier's own scores count too, also where inference gave a span no role.
    votes: dict[tuple[Role, str], float] = defaultdict(float)
    head_votes: dict[tuple[Role, str], float] = defaultdict(float)
    for candidate in (c for sentence in sentences for c in sentence.candidates):
        for role, score in zip(ROLES, candidate.scores, strict=False):
            if score > 0.05 and (label := label_of(candidate, role, process.label)):
                votes[role, label] += score
                head_votes[role, _head(role, label)] += score
    best = {role: max((c.weight for c in claims if c.role is role), default=0) for role in ROLES}
    name, *vectors = embed([process.label, *(claim.label for claim in claims)])
    namings = {sentence.text: sentence.naming for sentence in sentences}
    contexts = {(s.text, c.start): c.context for s in sentences for c in s.candidates}
    spread = Counter(word for s in sentences for word in {w[:5] for w in normal_words(s.text)})
    is_known = bool(wordnet.senses(normal_words(process.label)[-1], "n"))
    rows = []
    for claim, vector in zip(claims, vectors, strict=True):
        role, label, head = claim.role, claim.label, _head(claim.role, claim.label)
        scores = sorted((evidence.score for evidence in claim.spans.values()), reverse=True)
        own = max(votes[role, label], claim.weight)
        rivals = sum(votes[other, label] for other in ROLES if other is not role)
        head_rivals = sum(head_votes[other, head] for other in ROLES if other is not role)
        allies = zip(claims, vectors, strict=True)
        row = {
            "best score": scores[0],
            "second score": sum(scores[1:2]),
            "weight": math.log(claim.weight + 0.1),
            "votes": math.log1p(own),
            "share of best": claim.weight / max(best[role], 0.01),
            "other roles": rivals / (own + rivals + 0.01),
            "head votes": math.log1p(head_votes[role, head]),
            "head in other roles": head_rivals / (head_votes[role, head] + head_rivals + 0.01),
            "allies": math.log1p(
                sum(
                    other.weight * max(0.0, float(vector @ other_vector) - 0.2)
                    for other, other_vector in allies
                    if other.role is role and other is not claim
                )
            ),
            "promise": max(evidence.mention.promise for evidence in claim.spans.values()),
            "sentences": math.log(len(sentences)),
            "near the name": float(name @ vector) if is_known else _USUAL_NEARNESS,
            "spread": math.log1p(spread[head.lower()[:5]]) - math.log1p(len(claim.spans)),
            "documents": math.log(len({e.mention.document for e in claim.spans.values()})),
            "promised weight": math.log1p(
                sum(e.score * e.mention.promise for e in claim.spans.values())
            ),
            "mean score": claim.weight / len(scores),
            "shortest path": min(
                len(contexts[t, e.start].path_dependencies) for t, e in claim.spans.items()
            )
            / 4,
            "pattern": max(
                e.score * bool(contexts[t, e.start].patterns) for t, e in claim.spans.items()
            ),
            **{
                f"by {naming}": share / len(scores)
                for naming, share in Counter(namings[t] for t in claim.spans).items()
            },
            **_wording(process, role, label),
        }
        meaning = {
            f"meaning {i}": 2 * value for i, value in enumerate(vector[:_DIMENSIONS].tolist())
        }
        rows.append({**row, **{f"{role} {sign}": v for sign, v in (row | meaning).items()}})
    return rows


def _head(role: Role, label: str) -> str:
    return label.split()[0 if role is Role.ACTION else -1]


def _wording(process: Process, role: Role, label: str) -> dict[str, float]:
    name, head = normal_words(process.label), _head(role, label)
    if role is Role.ACTION:
        senses = wordnet.senses(head, "v")
        return {
            "bias": 1,
            "own verb": head == verb_of(name[-1]),
            "common verb": math.log1p(wordnet.tag_count(head, "v")) / 3,
            senses[0].category if senses else "unknown verb": 1,
        }
    sense = science_sense(label) or science_sense(head)
    return {
        "bias": 1,
        "modifiers": label.count(" "),
        "term": bool(wordnet.senses(label, "n")),
        "unknown head": not wordnet.senses(head, "n"),
        "in the name": head in name[:-1],
        "made by the name": head in name[:-1] and _is_making(name[-1]),
        "common noun": math.log1p(wordnet.tag_count(head, "n")) / 3,
        "names the process": name[-1] in label.split(),
        "event": verb_of(head) not in ("", head),
        "vague": head in word_list("top-classes") or head in word_list("transparent-nouns"),
        "symbol": len(label) < 3 or any(map(str.isdigit, label)),
        sense.category if sense else "no sense": 1,
    }


def _is_making(word: str) -> bool:
    return any(s.category == "verb.creation" for s in wordnet.senses(verb_of(word), "v")[:2])


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text("utf-8")))


def confidence(row: dict[str, float]) -> float:
    """Turn a claim's signs into the probability that a teacher would accept it."""
    weights = _weights()
    logit = sum(weights.get(sign, 0.0) * value for sign, value in row.items())
    return 1 / (1 + math.exp(-logit))
