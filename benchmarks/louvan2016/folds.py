"""The five folds of Louvan et al. (2016), each with models trained on the other four."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from kgbuild.corpus.names import name_key
from kgbuild.files import read_records
from kgbuild.inference.joint import Settings
from kgbuild.labelling.authors import authors_records
from kgbuild.labelling.evaluation import choose_folds, splits
from kgbuild.labelling.model import Model, parse_all
from kgbuild.labelling.records import read_labelled
from kgbuild.labelling.scores import Scores, p_value
from kgbuild.labelling.tuning import score_unseen
from kgbuild.role import Role
from kgbuild.roles.candidates import Phrase
from kgbuild.roles.classifier import RoleClassifier
from kgbuild.roles.features import frames_of
from kgbuild.roles.reading import Reading
from kgbuild.roles.spans import ScoredSentence, Sentence, Span

Labels = Sequence[Sequence[Span]]
"""Spans for each sentence of a fold, or of all the folds in turn."""


@dataclass(frozen=True, slots=True, eq=False)
class Fold:
    """Test sentences, scored by a model that has not yet tuned its inference."""

    training: list[Reading]
    test: list[Reading]
    model: Model
    scored: list[ScoredSentence]


@dataclass(frozen=True, slots=True)
class Study:
    """The folds, and their test sentences end to end."""

    folds: list[Fold]
    sentences: list[Sentence]
    tabled: list[int]
    """The places of the sentences that the paper's tables count."""

    @classmethod
    def of(cls, folder: Path) -> Self:
        """Read ``roles/louvan2016.jsonl`` under a folder, or else the authors' own layout."""
        path = folder / "roles" / "louvan2016.jsonl"
        records = read_records(path) if path.is_file() else authors_records(folder)
        counted = {record["id"] for _, record in records if record["in_paper_table"]}
        labelled = read_labelled(path if path.is_file() else folder)
        readings = parse_all(labelled.sentences)
        folds = []
        for places in splits(choose_folds(labelled, 5)):
            training, test = ([readings[place] for place in part] for part in places)
            model = Model.fit(training, Settings())
            folds.append(
                Fold(training, test, model, [score_unseen(model.classifier, r) for r in test])
            )
        sentences = [reading.sentence for fold in folds for reading in fold.test]
        return cls(folds, sentences, [i for i, s in enumerate(sentences) if s.id in counted])

    def run(self, system: Callable[[Fold], Labels]) -> Labels:
        """Label every fold."""
        return [spans for fold in self.folds for spans in system(fold)]

    def scores(self, labels: Labels) -> Scores:
        """Score as the paper's tables do."""
        return Scores.of((self.sentences[i] for i in self.tabled), (labels[i] for i in self.tabled))

    def compare(self, before: Labels, after: Labels, *, tabled: bool = True) -> str:
        """Give a gain in F1 and its p-value."""
        places = self.tabled if tabled else range(len(self.sentences))
        truth = [self.sentences[i] for i in places]
        first, second = [before[i] for i in places], [after[i] for i in places]
        gain = Scores.of(truth, second).overall.f1 - Scores.of(truth, first).overall.f1
        return f"{gain:+.2f}, p = {p_value(truth, first, second):.4f}"

    def published(self, path: Path) -> Labels | None:
        """Read the predictions of one of the authors' systems, if they are at hand."""
        if not path.is_file():
            print(f"No {path}: that row is left out.", file=sys.stderr)
            return None
        spans = {record["id"]: record["spans"] for _, record in read_records(path)}
        return [
            [Span(s["start"], s["end"], Role(s["role"])) for s in spans.get(sentence.id, [])]
            for sentence in self.sentences
        ]


def role_mapping(fold: Fold) -> Labels:
    """The paper's baseline: learn roles from predicate-argument roles, their verbs and frames."""
    examples = [(r, phrase, role) for r in fold.training for phrase, role in r.labelled_phrases()]
    learner = make_pipeline(DictVectorizer(), LogisticRegression(max_iter=300))
    learner.fit([_mapping_features(r, p) for r, p, _ in examples], [role for *_, role in examples])
    labels = []
    for reading in fold.test:
        roles = learner.predict([_mapping_features(reading, p) for p in reading.phrases()])
        spans = zip(reading.sentence.spans or (), roles, strict=True)
        labels.append([Span(span.start, span.end, Role(role)) for span, role in spans])
    return labels


def _mapping_features(reading: Reading, phrase: Phrase) -> dict[str, bool]:
    tree = reading.tree
    uses = [(f"{a.role} {a.preposition}", a.verb) for a in tree.arguments[phrase.head]]
    if tree.classes[phrase.head] == "VERB":
        uses.append(("predicate" if len(phrase.words) <= 2 else "clause", phrase.head))
    return {
        f"{role} {word}": True
        for role, verb in uses
        for word in ("", tree.lemmas[verb], *frames_of(tree.lemmas[verb], tree.classes[verb]))
    }


def with_more_sentences(fold: Fold, model: Model, more: Sequence[Reading]) -> Labels:
    """Retrain the role classifier with other sentences too, but none about a test process."""
    tested = {f" {name_key(reading.sentence.process)}" for reading in fold.test}
    # A kind of a test process, such as chemical weathering, goes as well.
    kept = [r for r in more if not f" {name_key(r.sentence.process)}".endswith(tuple(tested))]
    classifier = RoleClassifier.fit([*fold.training, *kept])
    scored = [score_unseen(classifier, reading) for reading in fold.test]
    return replace(model, classifier=classifier).infer_all(scored).spans
