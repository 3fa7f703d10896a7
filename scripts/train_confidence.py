"""Learn how likely a claim is to be right, from model-judged claims of held-out builds."""

import csv
import random
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from kgbuild.corpus.mentions import MentionFinder
from kgbuild.corpus.names import group_names
from kgbuild.corpus.passage import Passage
from kgbuild.corpus.process import Mention, Process
from kgbuild.corpus.readers import read_passages
from kgbuild.corpus.selection import choose, shortlist
from kgbuild.knowledge.claims import Claim, gather_claims
from kgbuild.knowledge.ranking import CONFIDENCE, STANDING
from kgbuild.knowledge.signs import Signs, by_role, signs
from kgbuild.labelling.model import Model
from kgbuild.roles.classifier import RoleClassifier
from kgbuild.roles.labelled import LABELS_FOLDER, written_sentences
from kgbuild.roles.reading import Reading
from kgbuild.roles.spans import ScoredSentence, Sentence
from scripts.train_promise import write_logistic_weights

BOOKS = ("astronomy", "biology", "chemistry", "college-physics", "concepts-of-biology")
FOLDS = 3
_STANDINGS = {"typical": 1.0, "right": 0.3, "wrong": 0.0}

Scored = dict[Process, list[tuple[Mention, ScoredSentence]]]


def train_confidence(readings: Sequence[Reading], model: Model, textbooks: Path) -> None:
    """Fit the weights of the signs, on claims that the role classifier made without help."""
    verdicts, written = read_verdicts(), list(written_sentences())
    chosen = chosen_mentions({process for process, _, _ in verdicts}, textbooks)
    from_books, from_written = score_held_out(readings, [chosen, written_mentions(written)])
    fit_weights(
        list(judged_by_verdicts(from_books, verdicts, model)),
        list(judged_by_labels(from_written, written, model)),
    )


def fit_weights(
    judged: Sequence[tuple[Signs, str]], labelled: Sequence[tuple[Signs, bool]]
) -> None:
    """Learn standing from the verdicts, and confidence from the labelled sentences too."""
    rows = [row for row, _ in judged]
    write_logistic_weights(STANDING.path, rows, [_STANDINGS[v] for _, v in judged], strength=0.1)
    right = [verdict != "wrong" for _, verdict in judged] + [is_right for _, is_right in labelled]
    rows += [row for row, _ in labelled]
    write_logistic_weights(CONFIDENCE.path, rows, right, strength=0.2)


def judged_by_verdicts(
    scored: Scored, verdicts: dict[tuple[str, str, str], str], model: Model
) -> Iterator[tuple[Signs, str]]:
    """Pair the signs of the textbooks' claims with their verdicts."""
    for process, claim, row in rated_claims(scored, model):
        if verdict := verdicts.get((process.label, claim.role, claim.label)):
            yield row, verdict


def judged_by_labels(
    scored: Scored, sentences: Sequence[Sentence], model: Model
) -> Iterator[tuple[Signs, bool]]:
    """Do the same for short plain texts, where a claim is right if a span of it is labelled so."""
    spans = {sentence.text: sentence.spans or () for sentence in sentences}
    for _, claim, row in rated_claims(scored, model):
        yield (
            row,
            any(
                span.role is claim.role and span.start < evidence.end and evidence.start < span.end
                for text, evidence in claim.spans.items()
                for span in spans[text]
            ),
        )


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


def written_mentions(sentences: Sequence[Sentence]) -> dict[Process, list[Mention]]:
    """Read each process's model-written sentences as a document of their own."""
    passages = defaultdict(list)
    for sentence in sentences:
        passages[Process(sentence.process)].append(Passage(sentence.text))
    texts = {sentence.text for sentence in sentences}
    return {
        process: choose([m for m in MentionFinder([process]).find(own, "") if m.text in texts])
        for process, own in passages.items()
    }


def score_held_out(
    readings: Sequence[Reading], corpora: Sequence[dict[Process, list[Mention]]]
) -> list[Scored]:
    """Score each process's sentences with a classifier that never saw that process."""
    results: list[Scored] = [{} for _ in corpora]
    for fold in range(FOLDS):
        classifier = RoleClassifier.fit(r for r in readings if fold_of(r.sentence.process) != fold)
        for scored, chosen in zip(results, corpora, strict=True):
            for process, mentions in chosen.items():
                if fold_of(process.label) == fold:
                    sentences = classifier.score([Sentence(m.process, m.text) for m in mentions])
                    scored[process] = list(zip(mentions, sentences, strict=True))
    return results


def rated_claims(scored: Scored, model: Model) -> Iterator[tuple[Process, Claim, Signs]]:
    """Make claims from all of a process's sentences, and from a few, as a short text gives."""
    for process, pairs in scored.items():
        few = []
        if len(pairs) > 8:
            places = random.Random(process.label).sample(range(min(len(pairs), 20)), 4)
            few = [pairs[place] for place in sorted(places)]
        for sample in filter(None, (pairs, few)):
            mentions, sentences = zip(*sample, strict=True)
            claims = gather_claims(process, mentions, sentences, model.infer(sentences).spans)
            for claim, row in zip(claims, signs(process, claims, sentences), strict=True):
                yield process, claim, by_role(claim.role, row)
