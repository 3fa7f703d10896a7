"""Tables 6 to 9 and Figures 3 and 4 of Louvan et al. (2016), their numbers beside ours.

python -m benchmarks.louvan2016 DATA_FOLDER [--plots DIR] [--textbooks]

The folder holds ``roles/louvan2016.jsonl``, or is a checkout of the authors' repository,
StonyBrookNLP/LSTM-Role-Classifier.
"""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.louvan2016.folds import Fold, Labels, Study, role_mapping, with_more_sentences
from benchmarks.louvan2016.plots import figure_3, figure_4
from benchmarks.tables import show
from kgbuild.inference.alignment import Aligner, labelled_pairs
from kgbuild.inference.joint import PaperSettings
from kgbuild.inference.modes import Inference
from kgbuild.inference.similarity import FEATURE_GROUPS
from kgbuild.labelling.model import Model, labelled_candidates, parse_all
from kgbuild.labelling.scores import Score
from kgbuild.labelling.tuning import HeldOut
from kgbuild.roles.labelled import project_sentences, written_sentences

TABLE_6 = {
    "role mapping": (56.62, 59.60, 58.07),
    "SEMAFOR": (40.72, 50.54, 45.10),
    "role classifier": (78.48, 78.62, 78.55),
    "+ within": (86.25, 73.91, 79.60),
    "+ cross": (89.84, 75.36, 81.97),
}
TABLE_7 = {
    "role classifier": (65.38, 73.84, 83.58, 77.30),
    "+ within": (66.01, 73.11, 86.70, 76.11),
    "+ cross": (70.00, 74.31, 89.30, 78.00),
}
TABLE_8 = {
    "entailment Δ": (85.13, 72.64, 78.39),
    "entailment ∇": (85.98, 73.36, 79.17),
    "entailment Δ+∇": (86.62, 73.91, 79.76),
    "alignment Δ": (89.07, 75.36, 81.64),
    "alignment ∇": (88.72, 75.54, 81.60),
    "alignment Δ+∇": (89.84, 75.36, 81.97),
}
TABLE_9 = {
    "entailment": (39.55, 14.59, 21.32),
    "lexical": (50.75, 26.02, 34.40),
    "syntactic": (62.31, 31.47, 41.82),
    "sentence": (62.33, 31.41, 41.53),
}
AS_PUBLISHED = PaperSettings(role_weight=0.8, top=None)
Papers = Mapping[Fold, PaperSettings]


def figures(values: Sequence[float]) -> str:
    return "  ".join(f"{value:5.2f}" for value in values)


def prf(score: Score) -> str:
    return figures((score.precision, score.recall, score.f1))


def paper_program(
    study: Study,
    settings: Papers,
    mode: Inference = Inference.CROSS,
    aligners: Mapping[Fold, Aligner] | None = None,
) -> Labels:
    """Label every fold by the program of Figure 2."""

    def system(fold: Fold) -> Labels:
        aligner = aligners[fold] if aligners else fold.model.aligner
        labelling = Model(fold.model.classifier, aligner, settings[fold]).infer_all(
            fold.scored, mode
        )
        if not labelling.proved:
            print(f"Not proved optimal: {settings[fold]}")
        return labelling.spans

    return study.run(system)


def tables_6_and_7(study: Study, systems: Mapping[str, Labels]) -> None:
    scores = {name: study.scores(labels) for name, labels in systems.items()}
    rows = [[name, prf(s.overall), figures(TABLE_6.get(name, ()))] for name, s in scores.items()]
    show("Table 6: role inference", ["method", "P, R, F1", "paper"], rows)
    rows = [
        [name, figures([role.f1 for role in s.roles.values()]), figures(TABLE_7.get(name, ()))]
        for name, s in scores.items()
    ]
    show("Table 7: F1 by role", ["method", "und., ena., act., res.", "paper"], rows)


def significance(study: Study, systems: Mapping[str, Labels]) -> None:
    pairs = [
        ("role classifier", "+ within"),
        ("+ within", "+ cross"),
        ("+ within", "+ cross, λ = 0.8"),
        ("kgbuild none", "kgbuild within"),
        ("kgbuild within", "kgbuild cross"),
        ("kgbuild none", "kgbuild cross"),
        ("kgbuild cross", "kgbuild cross, own sentences added"),
    ]
    rows = [
        [a, b, *(study.compare(systems[a], systems[b], tabled=tabled) for tabled in (True, False))]
        for a, b in pairs
    ]
    rows += [
        [a, b, study.compare(systems[a], systems[b]), ""]
        for a, b in [("authors' classifier", "role classifier"), ("authors' ilp", "kgbuild cross")]
        if a in systems
    ]
    columns = ["from", "to", "gain on the paper's rows", "on all rows"]
    show("Approximate randomisation over sentences, two-sided", columns, rows)


def table_8(study: Study, within: Labels, variants: Mapping[str, Papers]) -> None:
    entailment = {
        fold: Aligner.train(labelled_candidates(fold.training), ["entailment"])
        for fold in study.folds
    }
    rows = []
    for name, paper in TABLE_8.items():
        row = [name, figures(paper)]
        for settings in variants.values():
            terms = {
                fold: replace(own, same_role="Δ" in name, other_roles="∇" in name)
                for fold, own in settings.items()
            }
            labels = paper_program(
                study, terms, aligners=entailment if "entailment" in name else None
            )
            row.append(f"{prf(study.scores(labels).overall)} ({study.compare(within, labels)})")
        rows.append(row)
    show("Table 8: parts of the program (gain over within)", ["terms", "paper", *variants], rows)


def table_9(study: Study) -> None:
    features: list[str] = []
    rows = []
    for name, group in FEATURE_GROUPS.items():
        features += group
        counts = np.zeros(3, int)
        for fold in study.folds:
            aligner = Aligner.train(labelled_candidates(fold.training), features)
            values, aligned = labelled_pairs(labelled_candidates(fold.test), features)
            found = values @ list(aligner.weights.values()) + aligner.bias > 0
            counts += [(found & aligned).sum(), found.sum(), aligned.sum()]
        rows.append([f"+ {name}", prf(Score(*counts.tolist())), figures(TABLE_9[name])])
    show("Table 9: alignment features", ["features", "P, R, F1", "paper"], rows)


def gains_by_top(study: Study, within: Labels, settings: Papers) -> dict[str, float]:
    base, gains = study.scores(within).overall.f1, {}
    for top in (1, 2, 3, 5, 10, 20, None):
        labels = paper_program(study, {f: replace(s, top=top) for f, s in settings.items()})
        gains[str(top or "all")] = study.scores(labels).overall.f1 - base
    return gains


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--plots", type=Path, default=Path("dist/figures"))
    parser.add_argument(
        "--textbooks", action="store_true", help="add our textbook labels to our own sentences"
    )
    arguments = parser.parse_args()
    study = Study.of(arguments.folder)
    models, tuned = {}, {}
    for number, fold in enumerate(study.folds, start=1):
        held_out = HeldOut.of(fold.training)
        models[fold] = replace(fold.model, settings=held_out.tune(fold.model.aligner))
        tuned[fold] = held_out.tune_paper(fold.model.aligner, AS_PUBLISHED)
        print(f"Fold {number}: λ = {tuned[fold].role_weight}, {models[fold].settings}", flush=True)
    variants = {"tuned λ": tuned, "λ = 0.8": dict.fromkeys(study.folds, AS_PUBLISHED)}

    def ours(mode: Inference) -> Labels:
        return study.run(lambda fold: models[fold].infer_all(fold.scored, mode).spans)

    def published(name: str) -> Labels | None:
        return study.published(arguments.folder / "roles" / f"louvan2016-authors-{name}.jsonl")

    found = {
        "role mapping": study.run(role_mapping),
        "SEMAFOR": published("semafor"),
        **{f"authors' {name}": published(name) for name in ("classifier", "ilp")},
        "role classifier": paper_program(study, tuned, Inference.NONE),
        "+ within": (within := paper_program(study, tuned, Inference.WITHIN)),
        "+ cross": paper_program(study, tuned),
        "+ cross, λ = 0.8": paper_program(study, variants["λ = 0.8"]),
        **{f"kgbuild {mode}": ours(mode) for mode in Inference},
    }
    books = arguments.folder / "textbooks"
    more = parse_all(project_sentences(books) if arguments.textbooks else [*written_sentences()])
    labels = study.run(lambda fold: with_more_sentences(fold, models[fold], more))
    found["kgbuild cross, own sentences added"] = labels
    systems = {name: labels for name, labels in found.items() if labels is not None}
    tables_6_and_7(study, systems)
    significance(study, systems)
    table_8(study, within, variants)
    table_9(study)

    gains = {name: gains_by_top(study, within, settings) for name, settings in variants.items()}
    rows = [[name, *(f"{gain:+.2f}" for gain in own.values())] for name, own in gains.items()]
    show("Figure 4: gain over within, by alignments used", ["", *gains["tuned λ"]], rows)
    arguments.plots.mkdir(parents=True, exist_ok=True)
    curves = {name: systems[name] for name in (*TABLE_7, "kgbuild cross")}
    points = {name: TABLE_6[name] for name in TABLE_7}
    figure_3(study, curves, points, arguments.plots / "louvan2016-figure-3.png")
    figure_4(gains, arguments.plots / "louvan2016-figure-4.png")
    print(f"\nThe plots are in {arguments.plots}.")


if __name__ == "__main__":
    main()
