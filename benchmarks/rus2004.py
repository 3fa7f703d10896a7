"""The decision tree of Rus (2004) and its experiments: ``python -m benchmarks.rus2004 DATA``.

The tree is scikit-learn's, grown by entropy and pruned by cost-complexity, in place of C4.5.
Features come from spaCy's parse, as the treebanks here have no trees.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from sklearn.feature_extraction import DictVectorizer
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier
from spacy.tokens import Doc

from benchmarks.arguments import gold_kinds, read_treebank
from kgbuild.syntax.locating import locate_pipeline
from kgbuild.syntax.measures import Tally
from kgbuild.syntax.rules import is_passive, is_predicate
from kgbuild.syntax.tree import Tree

VERBS = (
    "ask", "begin", "believe", "cause", "expect", "find", "give",
    "help", "like", "move", "produce", "provide", "seem", "swing",
)  # fmt: skip
FEATURES = ("head", "category", "voice", "clause", "position")
NONE = "none"
_NO_PHRASE = ("det", "aux", "auxpass", "punct", "case", "cc", "amod", "nummod", "neg", "prt")
_LONG_DISTANCE = ("control", "relative")  # what the Penn Treebank marks with traces
_CLASSES = {"PERSON": "PER", "ORG": "ORG", "GPE": "LOC", "LOC": "LOC"}
_LEAF_BITS = 4  # what a leaf must save to outlive pruning


@dataclass(frozen=True, slots=True)
class Case:
    """A verb and a candidate head."""

    place: tuple[int, int, int]
    """Sentence, verb and head."""
    values: dict[str, str | int]
    role: str
    kind: str


def list_cases(
    records: Sequence[dict[str, Any]], docs: Sequence[Doc], verbs: Sequence[str] | None = None
) -> Iterator[Case]:
    """Pair each of those verbs, or every verb, with each head of a phrase in its sentence."""
    gold = {key[:3]: (key[3], kind) for key, kind in gold_kinds(records).items()}
    for number, tree in enumerate(map(Tree.from_doc, docs)):
        positions = list(accumulate(int(pos != "PUNCT") for pos in tree.pos))
        heads = [token for token, dep in enumerate(tree.deps) if dep not in _NO_PHRASE]
        for verb, lemma in enumerate(tree.lemmas):
            if not is_predicate(tree, verb) or (verbs and lemma not in verbs):
                continue
            voice, clause = "passive" if is_passive(tree, verb) else "active", _clause(tree, verb)
            for head in set(heads) - {verb}:
                distance = positions[head] - positions[verb]
                row = (tree.lemmas[head].lower(), tree.tags[head], voice, clause, distance, lemma)
                values: Any = dict(zip((*FEATURES, "verb"), row, strict=True))
                yield Case(
                    (number, verb, head), values, *gold.get((number, verb, head), (NONE, ""))
                )


def _clause(tree: Tree, verb: int) -> str:
    verb = tree.first_conjunct(verb)
    if any(subject > verb for subject in tree.find(verb, "nsubj")):
        return "SINV"
    return "SBAR" if tree.deps[verb] == "relcl" or tree.find(verb, "mark") else "S"


def with_classes(cases: Sequence[Case], docs: Sequence[Doc]) -> list[Case]:
    """Put PER, ORG or LOC for each head that is part of such a name."""
    finder = spacy.load(locate_pipeline(), enable=["ner"])
    numbers = sorted({case.place[0] for case in cases})
    bare = (Doc(finder.vocab, [token.text for token in docs[number]]) for number in numbers)
    named = dict(zip(numbers, finder.pipe(bare), strict=True))
    types = (named[case.place[0]][case.place[2]].ent_type_ for case in cases)
    return [
        replace(case, values=case.values | {"head": _CLASSES.get(name, case.values["head"])})
        for case, name in zip(cases, types, strict=True)
    ]


def _encode(cases: Sequence[Case], features: Sequence[str], encoder: Any = None) -> tuple[Any, Any]:
    rows = [{name: case.values[name] for name in features} for case in cases]
    encoder = encoder or DictVectorizer(dtype=np.float32).fit(rows)
    matrix = encoder.transform(rows)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return encoder, matrix


def _new_tree(size: int, bits: float = _LEAF_BITS) -> Any:
    return DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, ccp_alpha=bits / size, random_state=0
    )


def cross_validate(name: str, cases: Sequence[Case], features: Sequence[str] = FEATURES) -> None:
    """Print a row of 10-fold results on subjects. A sentence is never split between folds."""
    wanted = np.array([case.role == "subject" for case in cases])
    sentences = [case.place[0] for case in cases]
    if len(set(sentences)) < 10:
        print(f"{name} | {len(cases)} | fewer than 10 sentences")
        return
    _, matrix = _encode(cases, features)
    pruned, unpruned = (
        cross_val_predict(
            _new_tree(len(cases), bits), matrix, wanted, groups=sentences, cv=GroupKFold(10)
        )
        for bits in (_LEAF_BITS, 0)
    )
    f1 = Tally(int((pruned & wanted).sum()), int(pruned.sum()), int(wanted.sum())).f1
    figures = ((pruned != wanted).mean(), (unpruned != wanted).mean(), wanted.mean(), f1)
    print(name, len(cases), *(f"{100 * figure:.1f}" for figure in figures), sep=" | ", flush=True)


def run_experiments(cases: Sequence[Case], docs: Sequence[Doc]) -> None:
    """Print the paper's Tables 3 to 6, and its trial of name classes."""
    local = [case for case in cases if case.kind not in _LONG_DISTANCE]
    for title, chosen in (("Without", local), ("With", cases)):
        print(f"\n{title} long-distance arguments")
        print("verb | cases | error % | before pruning | always none | subject F1")
        for verb in VERBS:
            cross_validate(verb, [case for case in chosen if case.values["verb"] == verb])
        cross_validate("all", chosen)
        cross_validate("all+no-head", chosen, FEATURES[1:])
        cross_validate("all+verb", chosen, (*FEATURES, "verb"))
        cross_validate("all+verb+no-head", chosen, (*FEATURES[1:], "verb"))
    general = with_classes(cases, docs)
    cross_validate("ask+classes", [case for case in general if case.values["verb"] == "ask"])
    cross_validate("all+classes", general)


def print_rules(cases: Sequence[Case]) -> None:
    """Print the pooled tree as one rule for each leaf that says "subject"."""
    encoder, matrix = _encode(cases, FEATURES)
    tree = _new_tree(len(cases)).fit(matrix, [case.role == "subject" for case in cases]).tree_
    paths: list[tuple[int, list[str]]] = [(0, [])]
    for node, tests in paths:
        if tree.children_left[node] >= 0:
            name, bound = encoder.feature_names_[tree.feature[node]], tree.threshold[node]
            no, yes = (
                (name.replace("=", "≠", 1), name)
                if "=" in name
                else (f"{name}<{bound}", f"{name}>{bound}")
            )
            paths += [
                (tree.children_left[node], [*tests, no]),
                (tree.children_right[node], [*tests, yes]),
            ]
        elif (share := tree.value[node, 0, 1]) > 0.5:
            print(f"subject ({share:.0%} of {tree.n_node_samples[node]}) if", " and ".join(tests))
    print("otherwise none")


def report_baseline(data: Path) -> None:
    """Print the F1 on ewt-test of one tree for all verbs and roles, trained on ewt-train."""
    cases = list(list_cases(*read_treebank(data, "ewt-train")))
    encoder, matrix = _encode(cases, FEATURES)
    tree = _new_tree(len(cases)).set_params(min_impurity_decrease=1 / len(cases))
    tree.fit(matrix, [case.role for case in cases])
    records, docs = read_treebank(data, "ewt-test")
    cases = list(list_cases(records, docs))
    roles = tree.predict(_encode(cases, FEATURES, encoder)[1])
    found = {(*case.place, role) for case, role in zip(cases, roles, strict=True) if role != NONE}
    print(f"F1 on ewt-test: {100 * Tally.from_sets(gold_kinds(records).keys(), found).f1:.1f}")


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--treebank", choices=("ptb-subjects", "ewt-train"), default="ptb-subjects")
    parser.add_argument(
        "--show", choices=("experiments", "rules", "baseline"), default="experiments"
    )
    options = parser.parse_args()
    if options.show == "baseline":
        report_baseline(options.data)
        return
    records, docs = read_treebank(options.data, options.treebank)
    cases = list(list_cases(records, docs, VERBS))
    if options.show == "rules":
        print_rules(cases)
    else:
        run_experiments(cases, docs)


if __name__ == "__main__":
    main()
