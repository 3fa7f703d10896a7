"""The Typer app, and the options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

import typer

from kgbuild import __version__

# Rich's help and tracebacks would triple the start-up time.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

StoreOption = Annotated[
    Path, typer.Option("--store", envvar="KGBUILD_STORE", metavar="DIR", help="The store's folder.")
]
TimeoutOption = Annotated[
    float, typer.Option(metavar="SECONDS", help="Stop a query after this long.")
]
MemoryOption = Annotated[
    int, typer.Option(metavar="MB", help="Stop a query that needs more memory.")
]


def examples(*commands: str) -> str:
    """Format example commands for the end of a help page."""
    return "\b\nExamples:\n" + "\n".join(f"  {command}" for command in commands)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"kgbuild {__version__}")
        raise typer.Exit


@app.callback(
    epilog=examples(
        "kgbuild build",
        "kgbuild show photosynthesis",
        'kgbuild recognize "a puddle drying in the sun"',
    )
)
def kgbuild(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Learn each process's undergoer, enabler, action and result from science text."""
