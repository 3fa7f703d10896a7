"""Inference on real text: its cost as a process grows, and its gain where spans must be found.

python -m benchmarks.inference DATA_FOLDER [--gain]
"""

import argparse
import time
import tracemalloc
from collections import Counter
from dataclasses import replace
from pathlib import Path

from kgbuild.files import read_records
from kgbuild.inference.joint import PaperSettings, Settings
from kgbuild.inference.modes import Inference
from kgbuild.labelling.model import Model, parse_all
from kgbuild.labelling.processes import by_process
from kgbuild.labelling.scores import Scores, p_value
from kgbuild.labelling.tuning import HeldOut
from kgbuild.roles.labelled import project_sentences
from kgbuild.roles.spans import ScoredSentence, Sentence


def web_sentences(folder: Path, model: Model) -> list[ScoredSentence]:
    """Score the web sentences, those of the most frequent processes first."""
    records = [r for path in sorted(folder.glob("web/*.jsonl")) for _, r in read_records(path)]
    sizes = Counter(record["process"] for record in records)
    records.sort(key=lambda record: (-sizes[record["process"]], record["process"]))
    return model.classifier.score([Sentence(r["process"], r["text"]) for r in records])


def growth(model: Model, scored: list[ScoredSentence]) -> None:
    """Infer ever more sentences as if they were about one process."""
    usable = [sentence for sentence in scored if sentence.candidates]
    for settings in (Settings(), PaperSettings(0.8, top=10)):
        print(settings)
        for size in (250, 500, 1000, 2000):
            own, start = replace(model, settings=settings), time.process_time()
            proved = own.infer(usable[:size]).proved
            seconds = time.process_time() - start
            tracemalloc.start()
            own.infer(usable[:size])
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            count = sum(len(sentence.candidates) for sentence in usable[:size])
            print(
                f"  {size:5} sentences, {count:5} candidates: {seconds:5.2f} CPU s, "
                f"{peak:4.0f} MB at the peak, proved: {proved}"
            )


def in_batches(model: Model, scored: list[ScoredSentence]) -> None:
    """Infer each process in turn, up to 60 sentences at a time."""
    batches = [
        [scored[place] for place in places[first : first + 60]]
        for places in by_process([sentence.process for sentence in scored])
        for first in range(0, len(places), 60)
    ]
    start = time.process_time()
    proved = sum(model.infer(batch).proved for batch in batches)
    seconds = time.process_time() - start
    print(
        f"{len(scored)} sentences in {len(batches)} batches: {seconds:.2f} CPU s, {proved} proved"
    )


def gain(folder: Path, model: Model) -> None:
    """Hold a quarter of the project's model-labelled processes out, and find their roles."""
    held = HeldOut.of(parse_all(project_sentences(folder / "textbooks")))
    default = replace(model, settings=Settings())
    labels = {mode: default.infer_all(held.scored, mode).spans for mode in Inference}
    for mode, spans in labels.items():
        print(f"{mode:7} F1 {Scores.of(held.sentences, spans).overall.f1:.2f}")
    chance = p_value(held.sentences, labels[Inference.WITHIN], labels[Inference.CROSS])
    print(f"{len(held.sentences)} sentences; cross against within, p = {chance:.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--gain", action="store_true", help="also train, and compare the modes")
    arguments = parser.parse_args()
    model = Model.load()
    scored = web_sentences(arguments.folder, model)
    in_batches(model, scored)
    growth(model, scored)
    if arguments.gain:
        gain(arguments.folder, model)


if __name__ == "__main__":
    main()
