"""The evidence for and against a claim, as numbers."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from kgbuild.corpus.names import normal_words, verb_of
from kgbuild.corpus.process import Process
from kgbuild.corpus.words import word_list
from kgbuild.knowledge.claims import Claim, label_of
from kgbuild.knowledge.fillers import science_sense
from kgbuild.lexicon import wordnet
from kgbuild.lexicon.vectors import embed
from kgbuild.role import ROLES, Role
from kgbuild.roles.spans import ScoredSentence

Signs = dict[str, float]
_DIMENSIONS = 32
_USUAL_NEARNESS = 0.25
"""Stands in for a filler's likeness to a name that has no meaningful vector."""
_STEM = 5
_OPPOSITES = {
    Role.UNDERGOER: (Role.RESULT,),
    Role.ENABLER: (Role.RESULT,),
    Role.ACTION: (),
    Role.RESULT: (Role.UNDERGOER, Role.ENABLER),
}


def signs(
    process: Process, claims: Sequence[Claim], sentences: Sequence[ScoredSentence]
) -> list[Signs]:
    """Measure each of a process's claims, given its sentences from the most promising down."""
    tally = _Tally(process, claims, sentences)
    parts = zip(claims, _meanings(process, claims), strict=True)
    return [
        tally.support(claim) | tally.rivalry(claim) | _wording(process, claim) | meaning
        for claim, meaning in parts
    ]


class _Tally:
    """What all of a process's sentences say, also where inference gave a span no role."""

    def __init__(
        self, process: Process, claims: Sequence[Claim], sentences: Sequence[ScoredSentence]
    ) -> None:
        self.sentences = {sentence.text: sentence for sentence in sentences}
        self.places = {text: place for place, text in enumerate(self.sentences)}
        self.usual_length = math.log(
            (1 + sum(map(len, self.sentences))) / (1 + len(sentences)) / 100
        )
        self.stems = Counter(
            stem for text in self.sentences for stem in {w[:_STEM] for w in normal_words(text)}
        )
        self.best = {r: max((c.weight for c in claims if c.role is r), default=0) for r in ROLES}
        self.votes: dict[tuple[Role, str], float] = defaultdict(float)
        self.head_votes: dict[tuple[Role, str], float] = defaultdict(float)
        for candidate in (c for sentence in sentences for c in sentence.candidates):
            for role, score in zip(ROLES, candidate.scores, strict=False):
                if score > 0.05 and (label := label_of(candidate, role, process.label)):
                    self.votes[role, label] += score
                    self.head_votes[role, _head(role, label)] += score

    def support(self, claim: Claim) -> Signs:
        """Measure the spans that state a claim."""
        spans = list(claim.spans.values())
        scores = sorted((span.score for span in spans), reverse=True)
        sentences = [self.sentences[text] for text in claim.spans]
        contexts = [
            next(
                c.context for c in sentence.candidates if (c.start, c.end) == (span.start, span.end)
            )
            for sentence, span in zip(sentences, spans, strict=True)
        ]
        namings = Counter(sentence.naming for sentence in sentences)
        in_passing = self.stems[_head(claim.role, claim.label).lower()[:_STEM]]
        return {
            "bias": 1,
            "best score": scores[0],
            "second score": sum(scores[1:2]),
            "mean score": claim.weight / len(spans),
            "weight": math.log(claim.weight + 0.1),
            "promise": max(span.mention.promise for span in spans),
            "promised weight": math.log1p(sum(s.score * s.mention.promise for s in spans)),
            "leading weight": math.log1p(
                sum(s.score / (1 + self.places[s.mention.text] / 4) for s in spans)
            ),
            "documents": math.log(len({span.mention.document for span in spans})),
            "sentences": math.log(len(self.sentences)),
            "length": math.log(min(map(len, claim.spans)) / 100),
            "usual length": self.usual_length,
            "crowd": math.log(min(len(sentence.candidates) for sentence in sentences)),
            "spread": math.log1p(in_passing) - math.log1p(len(spans)),
            "shortest path": min(len(context.path_dependencies) for context in contexts) / 4,
            "pattern": any(context.patterns for context in contexts),
            **{f"by {naming}": count / len(spans) for naming, count in namings.items()},
        }

    def rivalry(self, claim: Claim) -> Signs:
        """Compare a claim with the role's other fillers, and with the filler's other roles."""
        role, label, head = claim.role, claim.label, _head(claim.role, claim.label)
        own, kin = max(self.votes[role, label], claim.weight), self.head_votes[role, head]
        rivals = sum(self.votes[other, label] for other in ROLES if other is not role)
        kin_rivals = sum(self.head_votes[other, head] for other in ROLES if other is not role)
        opposed = sum(self.votes[other, label] for other in _OPPOSITES[role])
        return {
            "votes": math.log1p(own),
            "share of best": claim.weight / max(self.best[role], 0.01),
            "other roles": rivals / (own + rivals + 0.01),
            "outvoted": max(0.0, math.log((opposed + 0.5) / (own + 0.5))),
            "head votes": math.log1p(kin),
            "head in other roles": kin_rivals / (kin + kin_rivals + 0.01),
        }


def _head(role: Role, label: str) -> str:
    return label.split()[0 if role is Role.ACTION else -1]


def _meanings(process: Process, claims: Sequence[Claim]) -> list[Signs]:
    """Describe what each filler means, and how like the name and the role's others it is."""
    name, vectors = embed([process.label])[0], embed([claim.label for claim in claims])
    is_known = bool(wordnet.senses(normal_words(process.label)[-1], "n"))
    roles = np.array([ROLES.index(claim.role) for claim in claims])
    likeness = np.maximum(vectors @ vectors.T - 0.2, 0) * (roles[:, None] == roles)
    np.fill_diagonal(likeness, 0)
    allies = np.log1p(likeness @ np.array([claim.weight for claim in claims]))
    return [
        {
            "allies": float(allied),
            "near the name": float(name @ vector) if is_known else _USUAL_NEARNESS,
            **{f"meaning {i}": value for i, value in enumerate(vector[:_DIMENSIONS].tolist())},
        }
        for vector, allied in zip(vectors, allies, strict=True)
    ]


def _wording(process: Process, claim: Claim) -> Signs:
    label, head = claim.label, _head(claim.role, claim.label)
    *modifiers, name = normal_words(process.label)
    if claim.role is Role.ACTION:
        senses = wordnet.senses(head, "v")
        return {
            "own verb": head == verb_of(name),
            "common verb": math.log1p(wordnet.tag_count(head, "v")) / 3,
            senses[0].category if senses else "unknown verb": 1,
        }
    sense = science_sense(label) or science_sense(head)
    making = any(s.category == "verb.creation" for s in wordnet.senses(verb_of(name), "v")[:2])
    return {
        "modifiers": label.count(" "),
        "term": bool(wordnet.senses(label, "n")),
        "unknown head": not wordnet.senses(head, "n"),
        "common noun": math.log1p(wordnet.tag_count(head, "n")) / 3,
        "in the name": head in modifiers,
        "made by the name": head in modifiers and making,
        "names the process": name in label.split(),
        "event": verb_of(head) not in ("", head),
        "vague": head in word_list("top-classes") or head in word_list("transparent-nouns"),
        "symbol": len(label) < 3 or any(map(str.isdigit, label)),
        sense.category if sense else "no sense": 1,
    }


def by_role(role: Role, row: Signs) -> Signs:
    """Give each sign twice: for all roles, and for this one."""
    return row | {f"{role} {sign}": value for sign, value in row.items()}
