"""``label``, ``train`` and ``evaluate``."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kgbuild.cli.app import app, examples
from kgbuild.errors import InputError
from kgbuild.inference.modes import Inference, Objective

ModelOption = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", help="A model made by `kgbuild train`.  [default: the shipped one]"
    ),
]
InferenceOption = Annotated[
    Inference, typer.Option(case_sensitive=False, help="How far a label depends on others.")
]
ObjectiveOption = Annotated[
    Objective,
    typer.Option(case_sensitive=False, help="What inference maximises in a model that is trained."),
]


@app.command(
    epilog=examples(
        "kgbuild label sentences.jsonl > labels.jsonl",
        "kgbuild label sentences.jsonl --model my-model --inference within",
    )
)
def label(
    file: Annotated[Path, typer.Argument(help="JSON Lines, or - for standard input.")],
    model: ModelOption = None,
    inference: InferenceOption = Inference.CROSS,
) -> None:
    """Label the roles in sentences.

    Each line is {"id", "process", "text"}. With "spans", each a "start" and an "end", exactly
    those are labelled, "none" included. Without, the spans that have a role are found.
    """
    from kgbuild.cli.output import write_lines
    from kgbuild.labelling.model import Model
    from kgbuild.labelling.records import labelled_line, read_unlabelled

    sentences = read_unlabelled(file)
    labelling = Model.load(model).label(sentences, inference)
    write_lines(map(labelled_line, sentences, labelling.spans))
    _warn_unless(labelling.proved)


@app.command(
    epilog=examples(
        "kgbuild train labelled.jsonl --output my-model",
        "kgbuild build notes/ --model my-model",
    )
)
def train(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Labelled JSON Lines.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The model's folder.")
    ],
    objective: ObjectiveOption = Objective.CONSENSUS,
) -> None:
    """Train a model on your own labelled sentences, and on nothing else.

    Each line is {"process", "text", "spans"}, and each span {"start", "end", "role"}.
    """
    from kgbuild.cli.output import count
    from kgbuild.cli.progress import progress_bars
    from kgbuild.labelling.advice import training_warnings
    from kgbuild.labelling.model import Model
    from kgbuild.labelling.records import read_labelled

    if output.exists() and not output.is_dir():
        raise InputError(f"{output} is a file. Give --output a folder.")
    sentences = [sentence for file in files for sentence in read_labelled(file).sentences]
    with progress_bars() as progress:
        Model.train(sentences, objective, progress=progress).save(output)
    for warning in training_warnings(sentences):
        typer.echo(f"Warning: {warning}", err=True)
    typer.echo(f"Trained on {count(len(sentences), 'sentence')}; saved in {output}.", err=True)


@app.command(
    epilog=examples(
        "kgbuild evaluate labelled.jsonl",
        "kgbuild evaluate held-out.jsonl --model my-model --format json",
        "kgbuild evaluate labelled.jsonl --folds 5",
    )
)
def evaluate(
    file: Annotated[Path, typer.Argument(help="Labelled JSON Lines.")],
    model: ModelOption = None,
    folds: Annotated[
        int | None,
        typer.Option(metavar="N", help="Cross-validate training, in folds that share no process."),
    ] = None,
    inference: InferenceOption = Inference.CROSS,
    objective: ObjectiveOption = Objective.CONSENSUS,
    format: Annotated[
        Literal["table", "json"], typer.Option(case_sensitive=False, help="Output format.")
    ] = "table",
) -> None:
    """Score a model on labelled sentences, or cross-validate."""
    import json

    from kgbuild.cli.output import table, write_lines
    from kgbuild.cli.progress import progress_bars
    from kgbuild.labelling import evaluation
    from kgbuild.labelling.model import Model
    from kgbuild.labelling.records import read_labelled

    if model is not None and folds is not None:
        raise InputError("--folds trains models of its own. Leave out either it or --model.")
    if folds is None and objective != Objective.CONSENSUS:
        raise InputError("A trained model keeps its objective. Give --objective with --folds.")
    labelled = read_labelled(file)
    if folds is None:
        outcome = evaluation.evaluate(Model.load(model), labelled.sentences, inference)
        what = f"the model in {model}" if model else "the shipped model; --folds 5 cross-validates"
        typer.echo(f"Scored {what}.", err=True)
    else:
        with progress_bars() as bars:
            outcome = evaluation.cross_validate(
                labelled, folds, inference, objective, progress=bars
            )
    rows = outcome.scores.rows()
    if format == "json":
        write_lines([json.dumps(rows)])
    else:
        cells = [[name, *map(_number, row.values())] for name, row in rows.items()]
        write_lines(table(["role", *rows["all"]], cells))
    _warn_unless(outcome.proved)


def _number(value: float) -> object:
    from decimal import Decimal

    return value if isinstance(value, int) else Decimal(f"{value:.2f}")


def _warn_unless(proved: bool) -> None:
    if not proved:
        typer.echo(
            "Warning: inference reached its work limit. The labels are valid and no worse than "
            "within-sentence labels, but may not be the optimum.",
            err=True,
        )
