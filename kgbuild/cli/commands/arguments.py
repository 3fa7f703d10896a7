"""``kgbuild arguments``: the logical arguments of the verbs in JSON Lines sentences."""

from pathlib import Path
from typing import Annotated

import typer

from kgbuild.cli.app import app, examples


@app.command(
    epilog=examples(
        "kgbuild arguments sentences.jsonl",
        """echo '{"id": 1, "text": "Water is heated by the sun."}' | kgbuild arguments -""",
    )
)
def arguments(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help='JSON Lines with "id", "text" and perhaps "tokens"; - reads standard input.',
        ),
    ],
) -> None:
    """Find each verb's logical subject, object, indirect object and prepositional objects."""
    import json
    from dataclasses import asdict

    from kgbuild.syntax.analysis import analyse_file

    for identifier, analysis in analyse_file(file):
        typer.echo(json.dumps({"id": identifier, **asdict(analysis)}))
