"""Running queries in worker processes, each under a deadline and a memory cap."""

import marshal
import os
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import astuple
from typing import Any, Self

from kgbuild.errors import InputError, StoreError
from kgbuild.graph.frames import CHUNK, CLOSED, END, ERROR, JOB, MEDIA_TYPE, read_frame, write_frame
from kgbuild.graph.requests import BadQueryError, FormatError, QueryStoppedError, Request
from kgbuild.graph.store import Generation, StoreReader

TIMEOUT = 30.0
MEMORY = 1 << 30
WORKERS = 32
_LONGEST_TIMEOUT = 7 * 24 * 3600
_SLOW = 1.0  # seconds after which a query gives way to others
_ERRORS = {error.__name__: error for error in (BadQueryError, FormatError, InputError, StoreError)}
_START = "import sys; sys.path[:] = sys.argv[1:]; from kgbuild.graph.worker import main; main()"


class _Worker:
    """A process running `kgbuild.graph.worker`, which ends when this object does."""

    def __init__(self) -> None:
        # On Windows a virtual environment's python is a launcher, whose memory tells nothing.
        python = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
        flags = ["-I", "-S", *["-B"] * sys.dont_write_bytecode]
        self.process = subprocess.Popen(
            [python, *flags, "-c", _START, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.end = weakref.finalize(self, _end, self.process)


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


class Answer:
    """A job's output, as it streams from a worker. Iterate it, or close it to give up.

    Making one waits for the first chunk, so an early failure comes before anything is sent on.
    """

    def __init__(
        self, worker: _Worker, seconds: float, memory: int, release: Callable[[bool], None]
    ) -> None:
        self.media_type = ""
        self.first = b""
        self.complete = False
        """Whether `first` is the whole answer."""
        self._worker, self._release = worker, release
        self._seconds, self._memory = seconds, memory
        self._done, self._closing = threading.Event(), threading.Lock()
        self._ended = self._slow = False
        self._stopped = "The query crashed its worker, as very long expressions do. Simplify it."

    def __iter__(self) -> Iterator[bytes]:
        with self:
            yield self.first
            while not self._ended:
                yield self._receive()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the job if it is still running. Any thread may call this."""
        self._finish(reusable=False)

    def _begin(self, job: str, arguments: tuple[Any, ...]) -> Self:
        try:
            threading.Thread(target=self._watch, daemon=True).start()
            with suppress(OSError):  # a dead worker shows when its answer is read
                write_frame(self._worker.input, JOB, marshal.dumps((job, self._seconds, arguments)))
            self.first = self._receive()
        except BaseException:
            self.close()
            raise
        self.complete = self._ended
        return self

    def _receive(self) -> bytes:
        kind, content = CLOSED, b""
        with suppress(OSError, ValueError):  # another thread may have closed the pipe
            kind, content = read_frame(self._worker.output)
        if kind == MEDIA_TYPE:
            self.media_type = content.decode()
            return self._receive()
        if kind != CHUNK:
            self._ended = kind == END
            self._finish(reusable=kind in (END, ERROR))
        if kind in (CHUNK, END):
            return content
        name, _, message = content.decode().partition(" ")
        raise _ERRORS[name](message) if kind == ERROR else QueryStoppedError(self._stopped)

    def _finish(self, *, reusable: bool) -> None:
        with self._closing:
            if not self._done.is_set():
                self._done.set()
                self._release(reusable and not self._slow)

    def _watch(self) -> None:
        started = time.monotonic()
        while not self._done.wait(0.05):
            if reason := self._excess(time.monotonic() - started):
                self._stopped = reason
                self.close()

    def _excess(self, seconds: float) -> str:
        if seconds > self._seconds:
            return (
                f"The query was stopped at its time limit of {self._seconds:g} s. "
                "Narrow it, add a LIMIT, or raise --timeout."
            )
        if seconds < 0.2:  # most queries end before psutil is worth importing
            return ""
        import psutil

        with suppress(psutil.Error), self._closing:
            process = psutil.Process(self._worker.process.pid)
            if process.memory_info().rss > self._memory:
                return (
                    f"The query was stopped at its memory limit of {self._memory >> 20} MB. "
                    "Sort, group or join fewer rows."
                )
            if seconds > _SLOW and not self._slow and not self._done.is_set():
                self._slow = True
                process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", process.nice() + 5))
        return ""


class QueryPool:
    """Answers queries on a store's newest generation. Threads may share one.

    Workers start as they are needed, so runaway queries keep no sound one waiting until
    ``workers`` of them run at once.
    """

    def __init__(
        self,
        reader: StoreReader,
        *,
        timeout: float = TIMEOUT,
        memory: int = MEMORY,
        workers: int = WORKERS,
    ) -> None:
        if not (timeout > 0 and memory > 0 and workers > 0):
            raise InputError("The timeout, memory and number of workers must be above zero.")
        self.reader = reader
        self.timeout, self.memory = min(timeout, _LONGEST_TIMEOUT), memory
        self._free = threading.Semaphore(workers)
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    def run(self, request: Request, generation: Generation | None = None) -> Answer:
        """Start a query, and wait for the first chunk of its answer."""
        generation = generation or self.reader.current()
        arguments = str(generation.folder), *astuple(request)
        return self._submit("query", arguments, self.timeout, self.memory, generation)

    def parse(self, text: str, media_type: str) -> Answer:
        """Turn RDF into N-Triples, with time and memory in proportion to its size."""
        seconds, memory = self.timeout + len(text) / 1e6, self.memory + 50 * len(text)
        return self._submit("parse", (text, media_type), seconds, memory)

    def warm(self, count: int = 2) -> None:
        """Start workers ahead of the queries that will need them."""
        self._idle += [_Worker() for _ in range(count - len(self._idle) - len(self._busy))]

    def close(self) -> None:
        """End every worker. A later query starts new ones."""
        idle, self._idle = self._idle, []
        for worker in (*idle, *self._busy):
            worker.end()

    def _submit(
        self,
        job: str,
        arguments: tuple[Any, ...],
        seconds: float,
        memory: int,
        held: object = None,
    ) -> Answer:
        if not self._free.acquire(timeout=seconds):
            raise QueryStoppedError("Too many queries are running. Try again shortly.")
        try:
            worker = self._take()
        except BaseException:
            self._free.release()
            raise
        self._busy.add(worker)
        lease = [held]  # keeps the generation on the disk until the job ends

        def release(reusable: bool) -> None:
            lease.clear()
            self._busy.discard(worker)
            if reusable:
                self._idle.append(worker)
            else:
                worker.end()
            self._free.release()

        return Answer(worker, seconds, memory, release)._begin(job, arguments)

    def _take(self) -> _Worker:
        with suppress(IndexError):
            while (worker := self._idle.pop()).process.poll() is not None:
                worker.end()
            return worker
        try:
            return _Worker()
        except OSError as error:
            raise QueryStoppedError(f"Cannot start a worker ({error}). Try again.") from error
