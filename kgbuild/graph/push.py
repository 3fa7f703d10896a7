"""Sending the graph to another store, by the SPARQL 1.1 Graph Store HTTP Protocol."""

import os
from urllib.parse import unquote

import httpx

from kgbuild.errors import InputError, StoreError
from kgbuild.graph.formats import printable
from kgbuild.graph.store import Generation
from kgbuild.graph.vocabulary import checked_iri

USER, PASSWORD, TOKEN = "KGBUILD_PUSH_USER", "KGBUILD_PUSH_PASSWORD", "KGBUILD_PUSH_TOKEN"
_PATIENCE = httpx.Timeout(600, connect=10)
_LOG_IN = f"Set {USER} and {PASSWORD}, or {TOKEN}, to an account that may write."
_REMEDIES = {401: _LOG_IN, 403: _LOG_IN, 413: "Raise the server's limit on the size of a request."}
_WRONG_URL = (
    "Give the Graph Store Protocol address, such as /store on Oxigraph, "
    "/NAME/data on Fuseki or /sparql-graph-crud-auth on Virtuoso."
)


def push(generation: Generation, url: str, graph: str) -> int:
    """Replace one named graph of another store, and give the number of triples sent."""
    target = _target(url, checked_iri(graph))
    shown = target.copy_with(query=None)
    triples = generation.triples.read_bytes()
    headers = {"Content-Type": "text/turtle"}  # N-Triples is Turtle, which every store takes
    try:
        # Oxigraph answers HEAD with a body, which spoils a connection that is kept open.
        with httpx.Client(timeout=_PATIENCE, headers={"Connection": "close"}) as client:
            if token := os.environ.get(TOKEN):
                headers["Authorization"] = f"Bearer {_checked_token(token)}"
            elif os.environ.get(USER):
                _log_in(client, client.head(target))
            response = client.put(target, content=triples, headers=headers)
            if isinstance(client.auth, httpx.BasicAuth) and _wants_digest(response):
                _log_in(client, response)  # a server that lets anyone read asks only now
                response = client.put(target, content=triples, headers=headers)
    except httpx.HTTPError as error:
        raise StoreError(
            f"Cannot send the graph to {shown}: {error or type(error).__name__}. "
            "Check the address, the credentials and that the server is running."
        ) from error
    if response.is_redirect:
        moved = printable(response.headers.get("Location", "another address"))
        raise StoreError(f"{shown} redirects to {moved}. If you trust that, push to it.")
    if not response.is_success:
        plain = "html" not in response.headers.get("Content-Type", "")
        detail = printable(response.text[:300]).strip() if plain else ""
        raise StoreError(
            f"{shown} answered {response.status_code} {response.reason_phrase}"
            f"{f' ({detail})' if detail else ''}. {_REMEDIES.get(response.status_code, _WRONG_URL)}"
        )
    return triples.count(b"\n")


def _target(url: str, graph: str) -> httpx.URL:
    try:
        target = httpx.URL(url)
    except httpx.InvalidURL:
        target = httpx.URL()
    if target.scheme not in ("http", "https") or not target.host:
        raise InputError("That is not an http or https address. Write it in full.")
    if target.userinfo:
        raise InputError(f"Keep credentials out of the address. Set {USER} and {PASSWORD}.")
    if any(name in target.params for name in ("default", "graph", "graph-uri")):
        raise InputError(
            f"The address names a graph (?{unquote(target.query)}), which would be replaced. "
            "Leave that out, and name a graph for kgbuild alone with --graph."
        )
    return target.copy_add_param("graph", graph)


def _checked_token(token: str) -> str:
    # httpx would quote a bad header, and so the token, in its error.
    if not (token.isascii() and token.strip().isprintable()):
        raise InputError(f"{TOKEN} holds characters that no token has. Copy it again.")
    return token.strip()


def _log_in(client: httpx.Client, challenge: httpx.Response) -> None:
    """Settle the scheme before sending: a server may hang up on a large body that it refuses."""
    account = os.environ.get(USER, ""), os.environ.get(PASSWORD, "")
    if _wants_digest(challenge):
        client.auth = httpx.DigestAuth(*account)
        client.head(challenge.url)
    else:
        client.auth = httpx.BasicAuth(*account)


def _wants_digest(response: httpx.Response) -> bool:
    return "digest " in response.headers.get("WWW-Authenticate", "").lower()
