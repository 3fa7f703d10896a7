"""The command that names a process from a description."""

from pathlib import Path
from typing import Annotated

import typer

from kgbuild.cli.app import StoreOption, app, examples
from kgbuild.errors import InputError
from kgbuild.resources import DEFAULT_STORE


@app.command(
    epilog=examples(
        'kgbuild recognize "a puddle drying in the sun" --explain',
        'kgbuild recognize "a mirror fogs up" --option evaporation --option condensation',
        "kgbuild recognize --batch questions.jsonl > answers.jsonl",
    )
)
def recognize(
    text: Annotated[
        list[str] | None, typer.Argument(metavar="[TEXT]", help="The description.")
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option("--option", "-o", metavar="NAME", help="Choose among these. May be repeated."),
    ] = None,
    batch: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help='JSON Lines of {"id", "question", "options"?}, or - for stdin.'
        ),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show matched roles, evidence and the SPARQL.")
    ] = False,
    limit: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many processes to list without options.")
    ] = 5,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON, as --batch does.")] = False,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Name the process that a description is about, and say why."""
    if bool(text) == bool(batch):
        raise InputError(
            'Give either a description, such as "ice turns to water", or --batch FILE.'
        )

    import json

    from kgbuild.api import KnowledgeGraph
    from kgbuild.cli.output import write_lines
    from kgbuild.cli.progress import progress_bars
    from kgbuild.cli.recognition_view import recognition_lines
    from kgbuild.recognition.questions import read_questions

    with KnowledgeGraph(store) as graph:
        recognizer = graph.recognizer()
        if batch:
            items, lines = read_questions(batch), []
            with progress_bars() as progress:
                for done, item in enumerate(items):
                    progress("Recognizing", done, len(items))
                    answer = recognizer.recognize(item.question, item.options or option, limit)
                    lines.append(json.dumps({"id": item.id, **answer.to_json(explain=explain)}))
            write_lines(lines)
        else:
            answer = recognizer.recognize(" ".join(text or ()), option, limit)
            if as_json:
                write_lines([json.dumps(answer.to_json(explain=explain))])
            else:
                write_lines(recognition_lines(answer, explain=explain))
