"""Sending a query's answer as its worker produces it."""

from collections.abc import Callable, Mapping

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from kgbuild.errors import KgbuildError
from kgbuild.graph.pool import Answer
from kgbuild.graph.requests import Request as Query
from kgbuild.server.state import graph_of
from kgbuild.server.threads import attended, in_thread

VARY = {"Vary": "Accept"}


class CutOffError(Exception):
    """Makes the HTTP server drop a connection without the chunk that ends a response."""


async def answer(
    request: Request, query: Callable[[], Query], headers: Mapping[str, str] = VARY
) -> Response:
    """Run a query. No header is sent until it has rows, so an early failure gets its own status."""
    pool = graph_of(request).pool
    started = await attended(request, lambda gone: pool.run(query(), abandoned=gone))
    if started.complete:
        return Response(started.first, headers=headers, media_type=started.media_type)
    return _Stream(started, headers)


class _Stream(StreamingResponse):
    """A long answer. Its worker goes no faster than the client reads."""

    def __init__(self, started: Answer, headers: Mapping[str, str]) -> None:
        super().__init__((), headers=headers, media_type=started.media_type)
        self._answer = started

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._answer:
            if scope["method"] == "HEAD":
                await super().stream_response(send)
            else:
                await super().__call__(scope, receive, send)

    async def stream_response(self, send: Send) -> None:
        async def write(data: bytes, *, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": data, "more_body": more})

        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        chunks = iter(self._answer)
        try:
            while (chunk := await in_thread(lambda: next(chunks, None))) is not None:
                await write(chunk)
        except KgbuildError as error:
            # HTTP/1.0, which proxies speak, has no last chunk to leave out. The open quotation
            # mark keeps what came before from parsing in any format, CSV and N-Triples included.
            reason = str(error).replace('"', "'")
            await write(f'\n"INCOMPLETE ANSWER. {reason}\n'.encode())
            raise CutOffError from error
        await write(b"", more=False)
