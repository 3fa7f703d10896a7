"""One job in one worker process, watched until it ends or must be ended."""

import marshal
import math
import os
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from kgbuild.errors import InputError, StoreError
from kgbuild.graph.frames import CHUNK, CLOSED, END, ERROR, JOB, MEDIA_TYPE, read_frame, write_frame
from kgbuild.graph.requests import BadQueryError, FormatError, QueryStoppedError

_SLOW = 1.0  # seconds of CPU after which a query gives way to others
_ERRORS = {error.__name__: error for error in (BadQueryError, FormatError, InputError, StoreError)}
_CRASHED = "The query crashed its worker, as very long expressions do. Simplify it."
_CANCELLED = "The query was cancelled."
_HOME = str(Path(__file__).parents[2])  # an editable install may not put this on sys.path
_START = "import sys; sys.path[:] = sys.argv[1:]; from kgbuild.graph.worker import main; main()"


@dataclass(frozen=True, slots=True)
class Job:
    """A call of a function of `kgbuild.graph.worker`, and what stops it."""

    name: str
    arguments: tuple[Any, ...]
    seconds: float
    memory: int
    abandoned: threading.Event | None = None


class Worker:
    """A process running `kgbuild.graph.worker`, which ends when this object does."""

    def __init__(self) -> None:
        # On Windows a virtual environment's python is a launcher, whose memory tells nothing.
        python = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
        self.process = subprocess.Popen(
            [python, "-S", "-c", _START, *map(os.path.abspath, [*sys.path, _HOME])],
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

    def __init__(self, worker: Worker, job: Job, release: Callable[[bool], None]) -> None:
        self.media_type = ""
        self.first = b""
        self.complete = False
        """Whether `first` is the whole answer."""
        self._worker, self._job, self._release = worker, job, release
        self._done, self._closing = threading.Event(), threading.Lock()
        self._ended = self._slow = False
        self._stopped, self._used_before = "", math.inf
        self._begin()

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

    def _begin(self) -> None:
        job = self._job
        try:
            with suppress(OSError):  # a dead worker shows when its answer is read
                write_frame(
                    self._worker.input, JOB, marshal.dumps((job.name, job.seconds, job.arguments))
                )
            threading.Thread(target=self._watch, daemon=True).start()
            self.first = self._receive()
        except BaseException:
            self.close()
            raise
        self.complete = self._ended

    def _receive(self) -> bytes:
        kind, content = CLOSED, b""
        with suppress(OSError, ValueError):  # another thread may have closed the pipe
            if not self._done.is_set():
                kind, content = read_frame(self._worker.output)
        if kind == MEDIA_TYPE:
            self.media_type = content.decode()
            return self._receive()
        killed = not self._worker.end.alive
        if kind != CHUNK:
            self._ended = kind == END
            self._finish(reusable=kind in (END, ERROR))
        if kind in (CHUNK, END):
            return content
        if kind == ERROR:
            name, _, message = content.decode().partition(" ")
            raise _ERRORS[name](message)
        raise QueryStoppedError(self._stopped or (_CANCELLED if killed else _CRASHED))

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
        if self._job.abandoned and self._job.abandoned.is_set():
            return "The query was abandoned."
        if seconds > self._job.seconds:
            return (
                f"The query was stopped at its time limit of {self._job.seconds:g} s. "
                "Narrow it, add a LIMIT, or raise --timeout."
            )
        if seconds < 0.2:  # most queries end before psutil is worth importing
            return ""
        import psutil

        with suppress(psutil.Error), self._closing:
            process = psutil.Process(self._worker.process.pid)
            if process.memory_info().rss > self._job.memory:
                return (
                    f"The query was stopped at its memory limit of {self._job.memory >> 20} MB. "
                    "Sort, group or join fewer rows."
                )
            # By the clock, every query on a busy machine would be slow, and be made slower.
            used = sum(process.cpu_times()[:2])
            self._used_before = min(self._used_before, used)
            if used - self._used_before > _SLOW and not self._slow and not self._done.is_set():
                self._slow = True
                process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", process.nice() + 10))
        return ""
