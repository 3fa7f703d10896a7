"""Listening on a port until interrupted, and leaving nothing behind."""

import asyncio
import errno
import logging
import os
import socket
from collections.abc import Callable, Sequence

import uvicorn

from kgbuild.api import KnowledgeGraph
from kgbuild.errors import InputError
from kgbuild.server.answers import CutOffError
from kgbuild.server.app import create_app
from kgbuild.server.safety import LONGEST_ADDRESS, is_loopback
from kgbuild.server.threads import MOST_CONNECTIONS


def serve(
    graph: KnowledgeGraph,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    origins: Sequence[str] = (),
    hosts: Sequence[str] = (),
    ready: Callable[[str], object] = lambda url: None,
) -> None:
    """Serve a graph until SIGINT or SIGTERM. ``ready`` gets the address once requests are taken.

    Port 0 takes any free port. Beyond loopback, any Host is allowed unless ``hosts`` names some.
    """
    graph.generation()
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        app = create_app(graph, origins=origins, hosts=hosts or ["*"] * (not is_loopback(address)))
        config = uvicorn.Config(
            app,
            http="h11",  # the one parser whose buffer for a request's head is bounded
            h11_max_incomplete_event_size=2 * LONGEST_ADDRESS,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_keep_alive=75,  # longer than clients keep one, so none closes under a request
            timeout_graceful_shutdown=2,
        )
        logging.getLogger("uvicorn.error").addFilter(_is_unexpected)
        url = f"http://{f'[{address}]' if ':' in address else address}:{port}/"
        graph.pool.warm()
        try:
            _Server(config, lambda: ready(url), graph.pool.close).run([listener])
        finally:
            graph.pool.close()


class _Server(uvicorn.Server):
    def __init__(
        self, config: uvicorn.Config, started: Callable[[], object], stopping: Callable[[], None]
    ) -> None:
        super().__init__(config)
        self._started, self._stopping = started, stopping

    async def main_loop(self) -> None:
        self._started()
        await super().main_loop()
        self._stopping()  # or the shutdown would wait for running queries


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(
            host.strip("[]"), port, type=socket.SOCK_STREAM
        )[0]
        bound = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None) or -1
        if code == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is already in use. Choose another with --port, or --port 0 for any."
            ) from error
        cause = os.strerror(code) if code > 0 else "no such address"
        raise InputError(
            f"Cannot listen on {host!r}, port {port} ({cause}). Check --host and --port."
        ) from error
    # asyncio turns Nagle's 40 ms delay off only for a socket that names its protocol.
    return socket.socket(family, kind, protocol or socket.IPPROTO_TCP, bound.detach())


def _is_unexpected(record: logging.LogRecord) -> bool:
    """Pass over answers that were cut off by a limit or by the shutdown."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, CutOffError | asyncio.CancelledError)
