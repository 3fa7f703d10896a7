"""Asking the graph: show, query and templates."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from kgbuild.cli.app import MemoryOption, StoreOption, TimeoutOption, app, examples
from kgbuild.errors import InputError
from kgbuild.resources import DEFAULT_STORE

QueryFormat = Literal["table", "csv", "tsv", "json", "xml", "turtle", "ntriples"]


@app.command(
    epilog=examples(
        "kgbuild show photosynthesis",
        'kgbuild show "cellular respiration" --all --evidence 3',
        "kgbuild show evaporation --format json",
    )
)
def show(
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="Any name of the process.")],
    evidence: Annotated[
        int, typer.Option(min=0, metavar="N", help="Sentences to quote for each filler.")
    ] = 1,
    everything: Annotated[bool, typer.Option("--all", help="Give every filler in full.")] = False,
    format: Annotated[
        Literal["table", "csv", "json"], typer.Option(case_sensitive=False, help="Output format.")
    ] = "table",
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Show a process's ranked fillers, with evidence."""
    from kgbuild.api import KnowledgeGraph
    from kgbuild.cli.output import binary_output, write_lines

    profile = KnowledgeGraph(store).profile(" ".join(name), sentences=format == "json")
    if format == "json":
        import json
        from dataclasses import asdict

        write_lines([json.dumps(asdict(profile), indent=2)])
    elif format == "csv":
        from kgbuild.graph.fact_table import write_facts

        with binary_output() as output:
            write_facts([profile], output)
    else:
        from kgbuild.cli.profile_view import profile_lines

        write_lines(profile_lines(profile, evidence, everything))


@app.command(
    epilog=examples(
        "kgbuild query by-filler --param filler=liquid --param role=undergoer",
        "kgbuild query 'SELECT ?name { ?p a pk:Process ; skos:prefLabel ?name }'",
        "kgbuild query my-query.rq --format csv",
    )
)
def query(
    source: Annotated[
        str,
        typer.Argument(
            metavar="QUERY",
            help="SPARQL, a file (- for standard input), or a name from `kgbuild templates`.",
        ),
    ],
    param: Annotated[
        list[str] | None,
        typer.Option("--param", "-P", metavar="NAME=VALUE", help="A parameter. Repeat for more."),
    ] = None,
    format: Annotated[
        QueryFormat, typer.Option(case_sensitive=False, help="Output format.")
    ] = "table",
    timeout: TimeoutOption = 30,
    memory: MemoryOption = 1024,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Answer a SPARQL 1.1 query or a template. The graph's prefixes are predeclared."""
    from kgbuild.api import KnowledgeGraph
    from kgbuild.cli.output import binary_output, count, table, write_lines

    text_or_file, parameters = _text_or_file(source), _parameters(param or [])
    with KnowledgeGraph(store, timeout=timeout, memory=memory << 20) as graph:
        if format == "table":
            result = graph.query(text_or_file, parameters)
            if result.answer is None:
                write_lines(table(result.columns, result.rows))
                typer.echo(count(len(result), "row"), err=True)
            else:
                write_lines([str(result.answer).lower()])
            return
        with (
            graph.stream(text_or_file, parameters, format=format) as answer,
            binary_output() as out,
        ):
            ending = b"\n"
            for chunk in answer:
                out.write(chunk)
                ending = chunk[-1:] or ending
            out.write(b"" if ending == b"\n" else b"\n")


@app.command(epilog=examples("kgbuild templates", "kgbuild templates feeds > my-query.rq"))
def templates(
    name: Annotated[str | None, typer.Argument(help="A template whose SPARQL to print.")] = None,
) -> None:
    """List the ready-made queries, or print one."""
    from kgbuild.cli.output import table, write_lines
    from kgbuild.graph import templates as shipped

    if name:
        write_lines(shipped.template(name).text.splitlines())
        return
    rows = [
        (
            template.name,
            " ".join(p.name if p.default is None else f"[{p.name}]" for p in template.parameters),
            template.summary,
        )
        for template in shipped.templates().values()
    ]
    write_lines(table(("template", "parameters", "answers"), rows))
    typer.echo("Run one with: kgbuild query TEMPLATE --param NAME=VALUE", err=True)


def _text_or_file(source: str) -> str | Path:
    """A bare word names a template unless a file has that name; SPARQL always has a space or {."""
    is_word = source.replace("-", "").replace("_", "").isalnum()
    is_path = source.lower().endswith((".rq", ".sparql")) and "{" not in source
    is_path |= bool(source) and not is_word and not set(source) & set(" \t\r\n{<")
    # Path.is_file raises on text that is too long for a name.
    return Path(source) if is_path or os.path.isfile(source) else source  # noqa: PTH113


def _parameters(pairs: list[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        name = name.strip().lstrip("?$_")
        if not equals or not name:
            raise InputError(f"--param {pair!r} is not NAME=VALUE. Write it like process=erosion.")
        if values.setdefault(name, value) != value:
            raise InputError(f"The parameter {name} is given twice. Give it once.")
    return values
