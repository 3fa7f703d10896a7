"""Learn how likely a claim is to be right, from model-judged claims of held-out builds."""

import csv
import random
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from kgbuild.corpus.mentions import MentionFinder
from kgbuild.corpus.names import group_names
from kgbuild.corpus.process import Mention, Process
from kgbuild.corpus.readers import read_passages
from kgbuild.corpus.selection import choose, shortlist
from kgbuild.knowledge.claims import Claim, gather_claims
from kgbuild.knowledge.confidence import WEIGHTS, signs
from kgbuild.labelling.model import Model
from kgbuild.roles.classifier import RoleClassifier
from kgbuild.roles.labelled import LABELS_FOLDER
from kgbuild.roles.reading import Reading
from kgbuild.roles.spans import ScoredSentence, Sentence
from scripts.train_promise import write_logistic_weights

BOOKS = ("astronomy", "biology", "chemistry", "college-physics", "concepts-of-biology")
FOLDS = 3
_SHARES = {"typical": 1.0, "right": 0.8, "wrong": 0.0}
"""A true but incidental filler counts a little less, so that typical ones rank above it."""

Scored = dict[Process, list[tuple[Mention, ScoredSentence]]]


def train_confidence(readings: Sequence[Reading], model: Model, textbooks: Path) -> None:
    """Fit the weights of the signs, on claims that the role classifier made without help."""
    verdicts = read_verdicts()
    scored = score_held_out(readings, chosen_mentions({key[0] for key in verdicts}, textbooks))
    rows, shares = [], []
    for process, claim, row in rated_claims(scored, model):
        if verdict := verdicts.get((process.label, claim.role, claim.label)):
            rows.append(row)
            shares.append(_SHARES[verdict])
    write_logistic_weights(WEIGHTS, rows, shares, strength=0.3)


def read_verdicts() -> dict[tuple[str, str, str], str]:
    """Read the verdict on each process, role and filler."""
    with (LABELS_FOLDER / "fillers.tsv").open(encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter="\t")
        return {(r["process"], r["role"], r["filler"]): r["verdict"] for r in rows}


def chosen_mentions(names: Iterable[str], textbooks: Path) -> dict[Process, list[Mention]]:
    """Choose sentences from the CC BY books as a build would."""
    processes = group_names(names)
    finder, found = MentionFinder(processes), defaultdict(list)
    paths = sorted(path for book in BOOKS for path in (textbooks / book).glob("*.md"))
    for mention in shortlist(m for p in paths for m in finder.find(read_passages(p), p.name)):
        found[mention.process].append(mention)
    return {process: choose(found[process.label]) for process in processes}


def fold_of(name: str) -> int:
    """Put a process in one fold with its narrower kinds."""
    return zlib.crc32(name.split()[-1].lower().encode()) % FOLDS


def score_held_out(readings: Sequence[Reading], chosen: dict[Process, list[Mention]]) -> Scored:
    """Score each process's sentences with a classifier that never saw that process."""
    scored: Scored = {}
    for fold in range(FOLDS):
        classifier = RoleClassifier.fit(r for r in readings if fold_of(r.sentence.process) != fold)
        for process, mentions in chosen.items():
            if fold_of(process.label) == fold:
                sentences = classifier.score([Sentence(m.process, m.text) for m in mentions])
                scored[process] = list(zip(mentions, sentences, strict=True))
    return scored


def rated_claims(scored: Scored, model: Model) -> Iterator[tuple[Process, Claim, dict[str, float]]]:
    """Make claims from all of a process's sentences, and from a few, as a short text gives."""
    for process, pairs in scored.items():
        few = random.Random(process.label).sample(pairs[:20], 4) if len(pairs) > 8 else []
        for sample in filter(None, (pairs, few)):
            mentions, sentences = zip(*sample, strict=True)
            claims = gather_claims(process, mentions, sentences, model.infer(sentences).spans)
            for claim, row in zip(claims, signs(process, claims, sentences), strict=True):
                yield process, claim, row
