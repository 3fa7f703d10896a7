"""The commands that change a graph's sources: build and remove."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from kgbuild.cli.app import StoreOption, app, examples
from kgbuild.inference.modes import Inference
from kgbuild.progress import Progress
from kgbuild.resources import DEFAULT_STORE

SOME_SOURCES_FAILED = 3
_INTERRUPTED = 130

Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", min=1, metavar="N", help="Worker processes.  [default: all cores]"
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on the Dask cluster at this address.")
]


@app.command(
    epilog=examples(
        "kgbuild build",
        "kgbuild build textbooks/ notes.pdf",
        "kgbuild build textbooks/ --processes processes.txt",
        "kgbuild build -p evaporation --wikipedia",
    )
)
def build(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Files, folders, or - for standard input."),
    ] = None,
    process: Annotated[
        list[str] | None,
        typer.Option(
            "--process", "-p", metavar="NAME", help="A process to learn. May be repeated."
        ),
    ] = None,
    processes: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A list of processes, one a line.")
    ] = None,
    discover: Annotated[
        bool, typer.Option("--discover", help="Forget the stored names, and discover processes.")
    ] = False,
    wikipedia: Annotated[
        bool, typer.Option("--wikipedia", help="Gather text about the processes from Wikipedia.")
    ] = False,
    wiki: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Gather it from the MediaWiki with this api.php instead."),
    ] = None,
    corrections: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your corrections to the graph, as CSV.")
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A model made by `kgbuild train`.")
    ] = None,
    inference: Annotated[
        Inference | None, typer.Option(help="How far a label depends on others.  [default: cross]")
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="IRI", help="The start of the graph's own IRIs.")
    ] = None,
    store: StoreOption = DEFAULT_STORE,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Build the graph from documents, or bring it up to date.

    The store keeps earlier sources, names and settings, and only what has changed is read again.
    With no source it reads the starter corpus. With no names it discovers processes.
    The exit status is 3 if some sources could not be read and the rest were built.
    """
    with _working() as progress:
        from kgbuild.building.build import build
        from kgbuild.cli.build_summary import summarise

        report = build(
            paths or (),
            processes=process or (),
            process_list=processes,
            store=store,
            discover=discover,
            wikipedia=wiki or wikipedia,
            corrections=corrections,
            model=model,
            base=base,
            inference=inference,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    typer.echo(summarise(report), err=True)
    if not report.ok:
        raise typer.Exit(SOME_SOURCES_FAILED)


@app.command(
    epilog=examples(
        "kgbuild remove textbooks/astronomy",
        "kgbuild remove -p rusting",
        "kgbuild remove corrections.csv",
    )
)
def remove(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="Files, folders, wiki pages, - for piped text, the corrections file or the model.",
        ),
    ] = None,
    process: Annotated[
        list[str] | None,
        typer.Option("--process", "-p", metavar="NAME", help="A process to drop. May be repeated."),
    ] = None,
    wikipedia: Annotated[bool, typer.Option("--wikipedia", help="Remove all wiki pages.")] = False,
    store: StoreOption = DEFAULT_STORE,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Take sources or processes, and all that followed from them, out of the graph.

    Your files are not touched. What is removed from a folder stays out until you name it, or a
    folder that holds it, in a build again.
    """
    with _working() as progress:
        from kgbuild.building.remove import remove
        from kgbuild.cli.build_summary import summarise

        report = remove(
            paths or (),
            processes=process or (),
            wikipedia=wikipedia,
            store=store,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    typer.echo(summarise(report), err=True)


@contextmanager
def _working() -> Iterator[Progress]:
    """Give this process over to building, with progress bars and a calm Ctrl-C."""
    from kgbuild.building.runtime import dedicate
    from kgbuild.cli.progress import progress_bars

    dedicate()
    try:
        with progress_bars() as progress:
            yield progress
    except KeyboardInterrupt:
        typer.echo("Stopped. The graph is whole, and the same command resumes.", err=True)
        raise typer.Exit(_INTERRUPTED) from None
