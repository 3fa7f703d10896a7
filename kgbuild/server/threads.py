"""Running the library's blocking calls beside the event loop."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import Response

_T = TypeVar("_T")
MOST_CONNECTIONS = 512
# A thread for each connection, made on demand: a request that waits then holds up no other.
_THREADS = ThreadPoolExecutor(MOST_CONNECTIONS, "request")


async def in_thread(work: Callable[[], _T]) -> _T:
    """Wait for a blocking call."""
    return await asyncio.get_running_loop().run_in_executor(_THREADS, work)


async def attended(request: Request, work: Callable[[threading.Event], _T]) -> _T:
    """Wait for a blocking call, and set the event that it is given if the client hangs up."""
    abandoned = threading.Event()

    async def listen() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        abandoned.set()

    listener = asyncio.create_task(listen())
    try:
        return await in_thread(lambda: work(abandoned))
    except asyncio.CancelledError:
        abandoned.set()
        raise
    finally:
        listener.cancel()


def blocking(endpoint: Callable[[Request], Response]) -> Callable[[Request], Awaitable[Response]]:
    """Have a whole endpoint run in a thread."""

    @wraps(endpoint)
    async def run(request: Request) -> Response:
        return await in_thread(lambda: endpoint(request))

    return run
