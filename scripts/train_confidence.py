"""Learn how likely a claim is to be right, and to be the one that a teacher names first."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

from kgbuild.files import read_records
from kgbuild.knowledge.claims import Claim
from kgbuild.knowledge.ranking import CONFIDENCE, STANDING
from kgbuild.knowledge.signs import Signs
from kgbuild.labelling.model import Model
from kgbuild.role import Role
from kgbuild.roles.labelled import LABELS_FOLDER, written_sentences
from kgbuild.roles.reading import Reading
from scripts.held_out import Scored, chosen_mentions, rated_claims, score_held_out, written_mentions
from scripts.train_promise import write_logistic_weights

Judged = tuple[Signs, bool]


def train_confidence(readings: Sequence[Reading], model: Model, textbooks: Path) -> None:
    """Fit both sets of weights, on claims from the textbooks and from short plain texts."""
    chosen = chosen_mentions({process for process, _, _ in read_verdicts()}, textbooks)
    written = written_mentions(list(written_sentences()))
    from_books, from_written = score_held_out(readings, [chosen, written])
    right = [*judged_by_verdicts(from_books, model), *judged_by_labels(from_written, model)]
    first = list(judged_by_first_fillers(from_books, model))
    for logistic, judged, strength in ((CONFIDENCE, right, 0.2), (STANDING, first, 0.05)):
        rows, targets = zip(*judged, strict=True)
        write_logistic_weights(logistic.path, rows, targets, strength=strength)


def read_verdicts() -> dict[tuple[str, str, str], bool]:
    """Read whether each process, role and filler was judged right."""
    with (LABELS_FOLDER / "fillers.tsv").open(encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter="\t")
        return {(r["process"], r["role"], r["filler"]): r["verdict"] == "right" for r in rows}


def judged_by_verdicts(scored: Scored, model: Model) -> Iterator[Judged]:
    """Pair the signs of the textbooks' claims with their verdicts."""
    verdicts = read_verdicts()
    for process, claim, row in rated_claims(scored, model):
        if (key := (process.label, claim.role, claim.label)) in verdicts:
            yield row, verdicts[key]


def judged_by_labels(scored: Scored, model: Model) -> Iterator[Judged]:
    """Count a claim from the written sentences as right if one of its spans is labelled so."""
    spans = {sentence.text: sentence.spans or () for sentence in written_sentences()}
    for _, claim, row in rated_claims(scored, model):
        is_right = any(
            span.role is claim.role and span.start < evidence.end and evidence.start < span.end
            for text, evidence in claim.spans.items()
            for span in spans[text]
        )
        yield row, is_right


def judged_by_first_fillers(scored: Scored, model: Model) -> Iterator[Judged]:
    """Tell whether each claim is among those listed, unseen, as fit to come first."""
    records = read_records(LABELS_FOLDER / "first-fillers.jsonl")
    listed = {record["process"]: record["accepted"] for _, record in records}
    for process, claim, row in rated_claims(scored, model):
        if accepted := listed.get(process.label, {}).get(claim.role):
            yield row, any(_matches(claim, words) for words in accepted)


def _matches(claim: Claim, words: str) -> bool:
    """An action is listed by its verb, and anything else by its last words."""
    if claim.role is Role.ACTION:
        return claim.label.split()[0] == words
    return f" {claim.label}".lower().endswith(f" {words}".lower())
