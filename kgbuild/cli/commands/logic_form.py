"""``kgbuild logic-form``: sentences in the logic form of Rus (2004)."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from kgbuild.cli.app import app, examples


class Format(StrEnum):
    """The paper's notation, or a JSON object a sentence."""

    TEXT = "text"
    JSON = "json"


@app.command(
    "logic-form",
    epilog=examples(
        'kgbuild logic-form "Water is heated by the sun."',
        "kgbuild logic-form --format json - < paragraph.txt",
    ),
)
def logic_form(
    text: Annotated[
        str, typer.Argument(metavar="TEXT", help="English sentences; - reads standard input.")
    ],
    form: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="The notation.")
    ] = Format.TEXT,
) -> None:
    """Write the logic form of each sentence, one a line."""
    import json

    from kgbuild.errors import InputError
    from kgbuild.files import read_text
    from kgbuild.syntax.logic_form import logic_forms

    forms = logic_forms(read_text(Path(text)) if text == "-" else text)
    if not forms:
        raise InputError('The text is empty. Give a sentence, such as "Ice melts."')
    for found in forms:
        typer.echo(
            json.dumps(found.to_json(), ensure_ascii=False) if form is Format.JSON else found
        )
