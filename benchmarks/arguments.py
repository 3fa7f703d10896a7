"""Accuracy and cost of the argument identifier: ``python -m benchmarks.arguments DATA``."""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc

from benchmarks.tables import percentages, show
from kgbuild.files import read_records
from kgbuild.syntax.arguments import Argument, ArgumentRole, find_arguments
from kgbuild.syntax.locating import locate_pipeline
from kgbuild.syntax.measures import Tally
from kgbuild.syntax.pipeline import keep_tokens, parse
from kgbuild.syntax.rules import Route, apply_rules
from kgbuild.syntax.tree import Tree

Found = Sequence[Sequence[Argument]]
Key = tuple[int, int, int, str]
_KINDS = ("plain", "passive", "coordination", "control", "relative", "inverted")


def read_treebank(data: Path, name: str) -> tuple[list[dict[str, Any]], list[Doc]]:
    """Give a treebank's records and their parses."""
    records = [record for _, record in read_records(data / "arguments" / f"{name}.jsonl")]
    return records, parse([keep_tokens(record["tokens"], record["text"]) for record in records])


def gold_kinds(records: Sequence[dict[str, Any]]) -> dict[Key, str]:
    """Give the kind of each correct argument."""
    return {
        (number, argument["verb"], argument["head"], argument["role"]): argument["kind"]
        for number, record in enumerate(records)
        for argument in record["arguments"]
    }


def by_rules(docs: Sequence[Doc], routes: Sequence[Route] = tuple(Route)) -> Found:
    """Give the arguments that the rules find by those routes."""
    return [
        [
            Argument(link.verb, link.head, link.role, tree.preposition(link.head))
            for link in apply_rules(tree)
            if link.route in routes
        ]
        for tree in map(Tree.from_doc, docs)
    ]


def by_dependencies(docs: Sequence[Doc]) -> Found:
    """Give each verb its own dependents and their conjuncts, with passives swapped."""
    return by_rules(docs, [Route.OWN])


def without_vectors(docs: Sequence[Doc]) -> Found:
    """Identify arguments as in a pipeline whose vectors the network does not know."""
    copies = [doc.copy() for doc in docs]
    for doc in copies:
        doc.tensor = np.zeros((0,), dtype=np.float32)
    return find_arguments(copies)


SYSTEMS: dict[str, Callable[[Sequence[Doc]], Found]] = {
    "plain dependencies": by_dependencies,
    "rules": by_rules,
    "identifier, no vectors": without_vectors,
    "identifier": find_arguments,
}


def _keys(found: Found) -> set[Key]:
    return {(n, a.verb, a.head, str(a.role)) for n, some in enumerate(found) for a in some}


def report_accuracy(records: Sequence[dict[str, Any]], docs: Sequence[Doc]) -> None:
    """Print F1 overall and by role, and recall by kind."""
    gold = gold_kinds(records)
    rows = []
    for name, system in SYSTEMS.items():
        found = _keys(system(docs))
        overall = Tally.from_sets(gold.keys(), found)
        figures = [overall.precision, overall.recall, overall.f1]
        for role in ArgumentRole:
            figures.append(
                Tally.from_sets(*({k for k in s if k[3] == role} for s in (gold, found))).f1
            )
        for kind in _KINDS:
            figures.append(Tally.from_sets({k for k in gold if gold[k] == kind}, found).recall)
        rows.append([name, *percentages(figures)])
    recalls = (f"R {kind}" for kind in _KINDS)
    show("Accuracy", ["system", "P", "R", "F1", *ArgumentRole, *recalls], rows)


def report_subjects(records: Sequence[dict[str, Any]], docs: Sequence[Doc]) -> None:
    """Print subject F1 on the Penn sample, where a name's head is its last word, not its first."""
    gold, trees = gold_kinds(records).keys(), list(map(Tree.from_doc, docs))
    rows = []
    for name, system in SYSTEMS.items():
        found = {key for key in _keys(system(docs)) if key[3] == ArgumentRole.SUBJECT}
        moved = {(n, verb, trees[n].phrase_head(head), role) for n, verb, head, role in found}
        rows.append([name, *percentages(Tally.from_sets(gold, s).f1 for s in (found, moved))])
    show("Penn sample", ["system", "subject F1", "with a name's last word as its head"], rows)


def report_time(texts: Sequence[str]) -> None:
    """Print the least CPU time of three runs over the same sentences."""
    stock = spacy.load(locate_pipeline(), exclude=["ner", "senter"])
    docs = parse(texts)
    jobs: dict[str, Callable[[], object]] = {
        "spaCy as installed": lambda: list(stock.pipe(texts)),
        "kgbuild's parse": lambda: parse(texts),
        "find_arguments": lambda: find_arguments(docs),
    }
    seconds = dict.fromkeys(jobs, float("inf"))
    for name in [*jobs] * 3:
        start = time.process_time()
        jobs[name]()
        seconds[name] = min(seconds[name], time.process_time() - start)
    rows = []
    for name, spent in seconds.items():
        share = seconds["find_arguments"] / spent
        rows.append([name, f"{sum(map(len, docs)) / spent:,.0f}", f"{share:.0%}"])
    show("Cost", ["step", "tokens a CPU second", "what find_arguments adds"], rows)


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=("dev", "test"), default="test")
    options = parser.parse_args()
    records, docs = read_treebank(options.data, f"ewt-{options.part}")
    report_accuracy(records, docs)
    report_time([record["text"] for record in records])
    report_subjects(*read_treebank(options.data, "ptb-subjects"))


if __name__ == "__main__":
    main()
