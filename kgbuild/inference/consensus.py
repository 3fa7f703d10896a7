"""The default objective: like fillers of one process tend to have one role."""

from dataclasses import dataclass

import numpy as np

from kgbuild.inference.pool import Pool
from kgbuild.inference.program import NO_LINKS, NONE, Floats, Indices, Links, Program, Table
from kgbuild.lexicon.vectors import embed

_FLOOR = 1e-4
"""Scores are rounded to this, so a zero is not an impossibility."""
_VOTES = np.array([1, 1, 1, 1, 0.5])
"""That a filler has no role in one sentence says less than that it has one."""
_LEAST_LINK = 0.03
"""A candidate's voters share at most 1, so few can weigh this much."""
_JOINT_SHARE = 1 / 3
"""How much of a linked voter's weight follows its final label rather than its scores."""
_CALIBRATED_CONSENSUS = 3.0
"""Stronger votes can give better labels, but they make the probabilities too sure."""


@dataclass(frozen=True, slots=True)
class Settings:
    """What inference weighs, in units of log probability."""

    consensus: float = 4.5
    """The most that a label gains from like fillers in other sentences."""
    repeat_cost: float = 0.8
    """What a sentence pays for each further span with a role that it has already filled."""
    none_cost: float = 0.4
    """What ``none`` pays: F1 is best when a role wins at somewhat less than even odds."""
    sharpness: float = 1.0
    """The power that calibrates the classifier's probabilities."""

    def program(self, pool: Pool, votes: "Votes") -> Program:
        """State  max Σ log p(label) + consensus · votes for the label - costs."""
        scores = self._log_scores(pool) + self.consensus * votes.fixed
        scores[:, NONE] -= self.none_cost
        # A link is counted from both of its ends.
        agreement = np.diag(self.consensus * _VOTES / 2)
        return Program(
            scores, pool.sentences, pool.groups, self.repeat_cost, votes.links, agreement
        )

    def probabilities(self, pool: Pool, votes: "Votes", labels: Indices) -> Floats:
        """Give the probability of each label, in the light of the other sentences' labels."""
        received = votes.fixed + votes.links.totals(labels, len(_VOTES)) * _VOTES
        strength = min(self.consensus, _CALIBRATED_CONSENSUS)
        odds = np.exp(self._log_scores(pool) + strength * received)
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def _log_scores(self, pool: Pool) -> Floats:
        return self.sharpness * np.log(np.maximum(pool.scores, _FLOOR))


@dataclass(frozen=True, slots=True, eq=False)
class Votes:
    """What each candidate hears from the like fillers of other sentences."""

    fixed: Floats
    """The part that follows the voters' scores."""
    links: Links
    """The part that follows the labels that they are given."""


def no_votes(pool: Pool) -> Votes:
    """Keep the sentences apart."""
    return Votes(np.zeros_like(pool.scores), NO_LINKS)


def gather_votes(pool: Pool) -> Votes:
    """Weigh each voter by the cube of its likeness. One unit of weight always abstains."""
    phrases: dict[tuple[str, ...], int] = {}
    numbers = [phrases.setdefault((c.head, *c.lemmas), len(phrases)) for c in pool.contexts]
    vectors = embed(list(map(" ".join, phrases)))[numbers]

    def likeness(rows: Indices) -> Table:
        cosines = np.maximum(vectors[rows] @ vectors.T, 0)
        return np.asarray(cosines * cosines * cosines)

    scores = (pool.scores * _VOTES).astype(np.float32)
    fixed, links = np.zeros_like(pool.scores), []
    for rows, weights in pool.across_sentences(likeness):
        weights /= 1 + weights.sum(axis=1, keepdims=True)
        sources, targets = np.divmod(np.flatnonzero(weights >= _LEAST_LINK), len(scores))
        joint = _JOINT_SHARE * weights[sources, targets]
        weights[sources, targets] -= joint
        fixed[rows] = weights @ scores
        links.append(Links(rows[sources], targets, joint.astype(float)))
    return Votes(fixed, Links.join(links))
