"""Moving the graph out and in, and checking it: export, load, validate and push."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kgbuild.cli.app import StoreOption, app, examples
from kgbuild.resources import DEFAULT_STORE

ExportFormat = Literal["turtle", "ntriples", "jsonld", "rdfxml", "csv"]


@app.command(
    epilog=examples("kgbuild export --output graph.ttl", "kgbuild export --format csv > facts.csv")
)
def export(
    format: Annotated[
        ExportFormat | None,
        typer.Option(case_sensitive=False, help="By default the output's suffix says, or turtle."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Instead of standard output."),
    ] = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write the whole graph as RDF, or its facts as a table."""
    from kgbuild.api import KnowledgeGraph
    from kgbuild.cli.output import binary_output

    if output and str(output) != "-":
        KnowledgeGraph(store).export(output, format)
    else:
        with binary_output() as stream:
            KnowledgeGraph(store).export(stream, format)


@app.command(epilog=examples("kgbuild load graph.ttl --store copy", "kgbuild load facts.csv"))
def load(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="Turtle, N-Triples, TriG, N-Quads, JSON-LD, RDF/XML or CSV; - for standard input.",
        ),
    ],
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop the triples that were loaded before.")
    ] = False,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Add a file's triples to the graph. They outlive rebuilds."""
    from kgbuild.api import KnowledgeGraph
    from kgbuild.cli.output import count

    with KnowledgeGraph(store) as graph:
        loaded = graph.load(file, replace=replace)
    typer.echo(f"Loaded {count(loaded, 'triple')} into {store}.", err=True)


@app.command(epilog=examples("kgbuild validate"))
def validate(store: StoreOption = DEFAULT_STORE) -> None:
    """Check the graph against the SHACL shapes. The exit status is 1 if it breaks any."""
    from kgbuild.api import KnowledgeGraph
    from kgbuild.cli.output import count, table, write_lines

    violations = KnowledgeGraph(store).validate()
    if not violations:
        write_lines(["The graph conforms to the shapes."])
        return
    write_lines(
        table(("node", "property", "problem"), [(v.node, v.path, v.message) for v in violations])
    )
    typer.echo(
        f"{count(len(violations), 'violation')} of the shapes. "
        "Correct the file that was loaded, then run `kgbuild load FILE --replace`.",
        err=True,
    )
    raise typer.Exit(1)


@app.command(
    epilog=examples(
        "kgbuild push http://localhost:7878/store",
        "kgbuild push http://localhost:8890/sparql-graph-crud-auth --graph https://example.org/kg",
    )
)
def push(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="The other store's Graph Store Protocol address.")
    ],
    graph: Annotated[
        str | None,
        typer.Option(
            metavar="IRI",
            help="The named graph to replace; https://w3id.org/kgbuild/graph by default.",
        ),
    ] = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Send the graph to another store, replacing one named graph there.

    Credentials come from KGBUILD_PUSH_USER and KGBUILD_PUSH_PASSWORD (Basic or Digest), or from
    KGBUILD_PUSH_TOKEN (Bearer).
    """
    from kgbuild.api import KnowledgeGraph
    from kgbuild.cli.output import count
    from kgbuild.graph.vocabulary import DEFAULT_GRAPH

    name = graph or DEFAULT_GRAPH
    sent = KnowledgeGraph(store).push(url, name)
    typer.echo(f"Pushed {count(sent, 'triple')} into the graph <{name}>.", err=True)
