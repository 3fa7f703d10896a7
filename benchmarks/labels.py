"""The project's role labels: their number, their agreement, and how well they can be learned.

python -m benchmarks.labels DATA_FOLDER
"""

import argparse
from pathlib import Path

from kgbuild.inference.joint import Settings
from kgbuild.inference.modes import Inference
from kgbuild.labelling.model import Model, parse_all
from kgbuild.labelling.scores import Scores, question
from kgbuild.roles.labelled import LABELS_FOLDER, project_sentences, stand_off_sentences
from scripts.held_out import fold_of


def main() -> None:
    """Print the counts, the agreement, and F1 on a third of the processes held out."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    textbooks = parser.parse_args().data / "textbooks"
    sentences = project_sentences(textbooks)
    first = {s.id: s for s in stand_off_sentences(LABELS_FOLDER / "textbooks.jsonl", textbooks)}
    print(
        f"{len(sentences)} sentences, {len(first)} of them from textbooks, "
        f"{sum(not s.spans for s in sentences)} with no role, "
        f"{len({s.process.lower() for s in sentences})} processes"
    )
    second = list(stand_off_sentences(LABELS_FOLDER / "second-labelling.jsonl", textbooks))
    agreement = Scores.of((first[s.id] for s in second), (s.spans or () for s in second))
    print(f"agreement on {len(second)} sentences: F1 {agreement.overall.f1:.1f}")

    model = Model.fit(parse_all([s for s in sentences if fold_of(s.process)]), Settings())
    held_out = [s for s in first.values() if not fold_of(s.process)]
    for mode in Inference:
        labels = model.label([question(s) for s in held_out], mode).spans
        print(f"held-out processes, {mode}: F1 {Scores.of(held_out, labels).overall.f1:.1f}")


if __name__ == "__main__":
    main()
