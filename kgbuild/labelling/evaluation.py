"""Score a model on labelled sentences, or cross-validate training on them."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from kgbuild.errors import InputError
from kgbuild.inference.modes import Inference, Objective
from kgbuild.labelling.model import Model, parse_all
from kgbuild.labelling.processes import assign_folds, by_process
from kgbuild.labelling.records import LabelledFile
from kgbuild.labelling.scores import Scores, question
from kgbuild.labelling.tuning import score_unseen
from kgbuild.progress import Progress, silent
from kgbuild.roles.spans import Sentence, Span


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Scores, and whether inference proved every optimum behind them."""

    scores: Scores
    proved: bool


def evaluate(
    model: Model, sentences: Sequence[Sentence], mode: Inference = Inference.CROSS
) -> Evaluation:
    """Score a trained model."""
    labelling = model.label(list(map(question, sentences)), mode)
    return Evaluation(Scores.of(sentences, labelling.spans), labelling.proved)


def cross_validate(
    labelled: LabelledFile,
    count: int = 5,
    mode: Inference = Inference.CROSS,
    objective: Objective = Objective.CONSENSUS,
    *,
    progress: Progress = silent,
) -> Evaluation:
    """Label each fold with a model trained and tuned on the other folds alone."""
    pairs = zip(labelled.sentences, choose_folds(labelled, count), strict=True)
    sentences, folds = zip(*(pair for pair in pairs if pair[0].text.strip()), strict=True)
    readings = parse_all(sentences, progress)
    truth: list[Sentence] = []
    predictions: list[Sequence[Span]] = []
    proved = True
    for done, (training, test) in enumerate(splits(folds)):
        progress("Cross-validating", done, count)
        model = Model.fit([readings[place] for place in training], objective)
        scored = [score_unseen(model.classifier, readings[place]) for place in test]
        labelling = model.infer_all(scored, mode)
        truth += [sentences[place] for place in test]
        predictions += labelling.spans
        proved &= labelling.proved
    return Evaluation(Scores.of(truth, predictions), proved)


def choose_folds(labelled: LabelledFile, count: int) -> Sequence[Hashable]:
    """Use the file's own folds if it has that many, and otherwise deal the processes out."""
    names = [sentence.process for sentence in labelled.sentences]
    processes = by_process(names)
    if not 2 <= count <= len(processes):
        raise InputError(
            f"Cannot make {count} folds that share no process out of {len(processes)}. Ask for "
            "at least 2 folds and at most one a process, or label sentences about more processes."
        )
    if None in labelled.folds or len(set(labelled.folds)) != count:
        return assign_folds(names, count)
    for places in processes:
        if len({labelled.folds[place] for place in places}) > 1:
            raise InputError(
                f"The process {names[places[0]]!r} is in several folds, which would flatter the "
                'score. Give its sentences one "fold", or remove that field.'
            )
    return labelled.folds


def splits(folds: Sequence[Hashable]) -> Iterator[tuple[list[int], list[int]]]:
    """Yield, for each fold, the places of the other sentences and of its own."""
    for fold in dict.fromkeys(folds):
        yield (
            [place for place, own in enumerate(folds) if own != fold],
            [place for place, own in enumerate(folds) if own == fold],
        )
