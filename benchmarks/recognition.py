"""Recognition's accuracy and speed, beside BM25 and MiniLM on the same sentences.

    python -m benchmarks.recognition SHARED_DATA_FOLDER [--work DIR] [--parts]

An answer is right when the first process is spelt as the answer is, in any letter case.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.stats import binomtest
from sklearn.feature_extraction.text import CountVectorizer

from kgbuild.building.build import build
from kgbuild.graph.store import Generation, StoreReader
from kgbuild.recognition.catalogue import Catalogue
from kgbuild.recognition.embeddings import embed_sentences
from kgbuild.recognition.encoder import Encoder
from kgbuild.recognition.questions import Item, read_questions
from kgbuild.recognition.recognizer import Recognizer
from kgbuild.recognition.terms import terms
from kgbuild.recognition.weights import PARTS
from scripts.train_recognition import FOLDER, learn, training_graphs

System = Callable[[Item], str]
Scorer = Callable[[str], NDArray[np.float32]]
"""Scores every sentence against a description."""


def question_sets(shared: Path) -> dict[str, list[Item]]:
    sets = {
        name: read_questions(shared / "questions" / f"{name}.jsonl")
        for name in ("louvan2015", "exams")
    }
    bare = {
        f"{name}, open": [replace(i, options=()) for i in items] for name, items in sets.items()
    }
    return {**sets, **bare, "opposites": read_questions(FOLDER / "opposites.jsonl")}


def bm25(sentences: Sequence[str], k1: float = 1.2, b: float = 0.75) -> Scorer:
    counter = CountVectorizer(analyzer=terms)
    counts = sparse.coo_array(counter.fit_transform(sentences), dtype=np.float32)
    lengths, frequencies = counts.sum(axis=1), (counts > 0).sum(axis=0)
    rarity = np.log1p((len(sentences) - frequencies + 0.5) / (frequencies + 0.5))
    damping = k1 * (1 - b + b * lengths / lengths.mean())
    counts.data = rarity[counts.col] * counts.data * (k1 + 1) / (counts.data + damping[counts.row])
    weights = counts.tocsr()
    return lambda text: weights @ (counter.transform([text]).toarray()[0] > 0)


def minilm(sentences: Sequence[str]) -> Scorer:
    encoder = Encoder()
    rows = embed_sentences(encoder, sentences)
    return lambda text: rows @ encoder.encode([text])[0]


def baseline(catalogue: Catalogue, make_scorer: Callable[[Sequence[str]], Scorer]) -> System:
    """Score a process by the mean of its best three sentences."""
    entries = catalogue.entries
    texts = [entry.sentences or (entry.label,) for entry in entries]
    scorer = make_scorer([text for own in texts for text in own])
    cuts = np.cumsum([len(own) for own in texts])[:-1]

    def answer(item: Item) -> str:
        own_scores = np.split(scorer(item.question), cuts)
        scores = {e: np.sort(own)[-3:].mean() for e, own in zip(entries, own_scores, strict=True)}
        names = item.options or [entry.label for entry in entries]
        return max(names, key=lambda name: scores[e] if (e := catalogue.find(name)) else -1)

    return answer


def first_guess(recognizer: Recognizer) -> System:
    return lambda item: recognizer.recognize(item.question, item.options, 1).ranking[0].process


def report(name: str, system: System, sets: dict[str, list[Item]]) -> dict[str, list[bool]]:
    marks = {
        title: [system(item).lower() == str(item.answer).lower() for item in items]
        for title, items in sets.items()
    }
    print(f"{name:<20}", *(f"{100 * np.mean(own):>17.1f}" for own in marks.values()), flush=True)
    return marks


def report_difference(ours: list[bool], theirs: list[bool], title: str) -> None:
    wins, losses = (np.array(ours) > theirs).sum(), (np.array(ours) < theirs).sum()
    chance = binomtest(int(wins), int(wins + losses)).pvalue if wins + losses else 1
    print(f"Against MiniLM, {title}: {wins} won, {losses} lost, p = {chance:.2g} (sign test)")


def report_doubt(recognizer: Recognizer, exams: Sequence[Item]) -> None:
    for title, items in (
        ("unrelated", read_questions(FOLDER / "unrelated.jsonl")),
        ("exam", exams),
    ):
        doubted = sum(not recognizer.recognize(item.question, limit=1).fits for item in items)
        print(f"Nothing fits, for {doubted} of {len(items)} {title} descriptions")


def report_speed(generation: Generation, items: Sequence[Item]) -> None:
    """Time a new recognizer, whose embeddings the baseline has left in the user's cache."""
    recognizer = Recognizer(generation)
    for title in ("first pass", "warm"):
        walls, cpus = [], []
        for item in items:
            wall, cpu = time.perf_counter(), time.process_time()
            recognizer.recognize(item.question, item.options)
            walls.append(1000 * (time.perf_counter() - wall))
            cpus.append(1000 * (time.process_time() - cpu))
        print(
            f"No options, {title}: median {statistics.median(walls):.1f} ms "
            f"({statistics.median(cpus):.1f} ms CPU), slowest {max(walls):.0f} ms"
        )


def measure(shared: Path, work: Path, parts: bool) -> None:
    store = work / "store"
    if not store.exists():
        names = shared / "questions" / "processes.txt"
        build([shared / "textbooks", shared / "web"], process_list=names, store=store, jobs=1)
    generation, sets = StoreReader(store).current(), question_sets(shared)
    catalogue = Catalogue(generation.store)
    print(f"{'% right':<20}", *(f"{title:>17}" for title in sets))
    report("BM25", baseline(catalogue, bm25), sets)
    theirs = report("MiniLM", baseline(catalogue, minilm), sets)
    recognizer = Recognizer(generation)
    ours = report("kgbuild", first_guess(recognizer), sets)
    if parts:
        graphs = training_graphs(shared, work)
        omissions = {f"  no {part}": signals for part, signals in PARTS.items()}
        omissions["  no roles, direction"] = PARTS["roles"] + PARTS["direction"]
        for title, signals in omissions.items():
            report(title, first_guess(Recognizer(generation, learn(graphs, signals))), sets)
    for title, suffix in (("with options", ""), ("with none", ", open")):
        pooled = (
            marks[f"louvan2015{suffix}"] + marks[f"exams{suffix}"] for marks in (ours, theirs)
        )
        report_difference(next(pooled), next(pooled), title)
    report_doubt(recognizer, sets["exams"])
    report_speed(generation, sets["exams, open"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--work", type=Path, help="keep the graphs here, to use them again")
    parser.add_argument("--parts", action="store_true", help="also retrain without each part")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(arguments.shared, arguments.work or Path(scratch), arguments.parts)


if __name__ == "__main__":
    main()
