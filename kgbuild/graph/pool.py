"""Running queries in worker processes, each under a deadline and a memory cap."""

import threading
from contextlib import suppress

from kgbuild.errors import InputError
from kgbuild.graph.answer import Answer, Job, Worker
from kgbuild.graph.requests import NoWorkerError, Request
from kgbuild.graph.store import Generation, StoreReader

__all__ = ["MEMORY", "TIMEOUT", "WORKERS", "Answer", "QueryPool"]

TIMEOUT = 30.0
MEMORY = 1 << 30
WORKERS = 32
_LONGEST_TIMEOUT = 7 * 24 * 3600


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
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()

    def run(
        self,
        request: Request,
        generation: Generation | None = None,
        *,
        abandoned: threading.Event | None = None,
    ) -> Answer:
        """Start a query, and wait for the first chunk of its answer or for ``abandoned``."""
        generation = generation or self.reader.current()
        arguments = str(generation.folder), *request
        return self._submit(
            Job("query", arguments, self.timeout, self.memory, abandoned), generation
        )

    def parse(self, text: str, media_type: str) -> Answer:
        """Turn RDF into N-Triples, with time and memory in proportion to its size."""
        seconds, memory = self.timeout + len(text) / 1e6, self.memory + 50 * len(text)
        return self._submit(Job("parse", (text.encode(), media_type), seconds, memory))

    def warm(self, count: int = 2) -> None:
        """Start workers ahead of the queries that will need them."""
        with suppress(OSError):  # the query that finds no worker will say why
            for _ in range(count - len(self._idle) - len(self._busy)):
                self._idle.append(Worker())

    def close(self) -> None:
        """End every worker. A later query starts new ones."""
        idle, self._idle = self._idle, []
        for worker in (*idle, *self._busy):
            worker.end()

    def _submit(self, job: Job, generation: Generation | None = None) -> Answer:
        if not self._free.acquire(timeout=job.seconds):
            raise NoWorkerError("Too many queries are running. Try again shortly.")
        try:
            worker = self._take()
        except BaseException:
            self._free.release()
            raise
        self._busy.add(worker)
        lease = [generation]  # keeps it on the disk until the job ends

        def release(reusable: bool) -> None:
            lease.clear()
            self._busy.discard(worker)
            if reusable:
                self._idle.append(worker)
            else:
                worker.end()
            self._free.release()

        return Answer(worker, job, release)

    def _take(self) -> Worker:
        with suppress(IndexError):
            while (worker := self._idle.pop()).process.poll() is not None:
                worker.end()
            return worker
        try:
            return Worker()
        except OSError as error:
            raise NoWorkerError(f"Cannot start a worker ({error}). Try again.") from error
