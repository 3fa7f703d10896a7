"""Claims about processes that the role classifier behind them has never seen."""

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
from kgbuild.knowledge.signs import Signs, by_role, signs
from kgbuild.labelling.model import Model
from kgbuild.roles.classifier import RoleClassifier
from kgbuild.roles.reading import Reading
from kgbuild.roles.spans import ScoredSentence, Sentence
from scripts.textbooks import BOOKS

FOLDS = 3

Scored = dict[Process, list[tuple[Mention, ScoredSentence]]]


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
