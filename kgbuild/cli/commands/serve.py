"""Offering the graph over HTTP: serve."""

import signal
from contextlib import suppress
from typing import Annotated

import typer

from kgbuild.cli.app import MemoryOption, StoreOption, TimeoutOption, app, examples
from kgbuild.resources import DEFAULT_STORE


@app.command(
    epilog=examples(
        "kgbuild serve --open",
        "kgbuild serve --port 8080 --cors https://example.org",
        "curl http://127.0.0.1:8000/sparql --data-urlencode 'query=ASK { ?p a pk:Process }'",
    )
)
def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port; 0 takes any free one.")
    ] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 lets others in.")
    ] = "127.0.0.1",
    cors: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="A site whose scripts may call it. Repeat for more."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name to answer to, as for a proxy. Repeat for more."),
    ] = None,
    timeout: TimeoutOption = 30,
    memory: MemoryOption = 1024,
    workers: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most queries to run at once.")
    ] = 32,
    browse: Annotated[bool, typer.Option("--open", help="Open the pages in a browser.")] = False,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Serve the web pages, a read-only SPARQL endpoint and JSON routes."""
    import threading
    import webbrowser
    from urllib.parse import urlsplit

    from kgbuild.api import KnowledgeGraph
    from kgbuild.server import serving
    from kgbuild.server.safety import is_loopback

    def announce(url: str) -> None:
        lines = [f"Pages:   {url}", f"SPARQL:  {url}sparql", f"JSON:    {url}api"]
        if not is_loopback(urlsplit(url).hostname or ""):
            lines += ["Anyone who can reach this machine can read the graph and its sentences."]
        typer.echo("\n".join([*lines, "Press Ctrl-C to stop."]), err=True)
        if browse:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    # Uvicorn raises the signal again once it has stopped. Either one is then an ordinary end.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        KnowledgeGraph(store, timeout=timeout, memory=memory << 20, workers=workers) as graph,
    ):
        origins, hosts = cors or (), allow_host or ()
        serving.serve(graph, host=host, port=port, origins=origins, hosts=hosts, ready=announce)
    # Python now waits for any recognition that is under way. A second signal cuts that short.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_DFL)
