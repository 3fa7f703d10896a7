"""Figures 3 and 4 of Louvan et al. (2016), with the points that their text and tables give."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.louvan2016.folds import Labels, Study


def figure_3(
    study: Study, systems: Mapping[str, Labels], paper: Mapping[str, Sequence[float]], path: Path
) -> None:
    """Plot precision against recall, as the least score that a span must have falls."""
    figure = Figure(figsize=(7, 5), layout="constrained")
    axes = figure.subplots()
    for name, labels in systems.items():
        cuts = 1 - np.geomspace(0.005, 1, 60)
        kept = ([[s for s in spans if s.score >= cut] for spans in labels] for cut in cuts)
        points = [score for score in (study.scores(own).overall for own in kept) if score.found]
        axes.plot([p.recall for p in points], [p.precision for p in points], label=name)
    for (name, (precision, recall, _)), marker in zip(paper.items(), "os^", strict=True):
        axes.plot(recall, precision, marker, color="black", label=f"paper: {name}")
    axes.set(xlabel="recall", ylabel="precision", ylim=(70, 100.5), title="Figure 3")
    axes.legend(loc="lower left")
    figure.savefig(path, dpi=130)


def figure_4(gains: Mapping[str, Mapping[str, float]], path: Path) -> None:
    """Plot the gain in F1 over within-sentence inference against the alignments used."""
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name, by_top in gains.items():
        axes.plot(list(by_top), list(by_top.values()), "o-", label=name)
    axes.plot(["1", "all"], [1.0, 2.37], "s", color="black", label="paper")
    axes.axhline(0, color="grey", linewidth=0.5)
    axes.set(xlabel="most similar arguments used", ylabel="gain in F1", title="Figure 4")
    axes.legend()
    figure.savefig(path, dpi=130)
