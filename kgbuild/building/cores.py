"""This machine's cores as joblib's backend."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from typing import Any

from joblib import Parallel, ParallelBackendBase, cpu_count
from joblib.externals.loky import ProcessPoolExecutor, process_executor
from joblib.parallel import AutoBatchingMixin

from kgbuild.building import runtime

_PATIENCE = 0.2


@contextmanager
def start(jobs: int | None) -> Iterator[Callable[[Iterator[Any]], Any]]:
    """Give a function that runs joblib's calls in worker processes, which end with the block.

    joblib's own pool cannot fork, and it would hold its workers' memory long after a build.
    """
    count = jobs or cpu_count()
    if runtime.may_fork():
        gc.freeze()  # what workers inherit is then neither searched nor copied
    executor = ProcessPoolExecutor(
        count,
        context=multiprocessing.get_context("fork") if runtime.may_fork() else None,
        initializer=_start_worker,
        initargs=(os.getpid(),),
        env=runtime.ONE_THREAD,
    )

    def run(calls: Iterator[Any]) -> Any:
        parallel = Parallel(count, _Backend(executor), "generator_unordered")
        with _deaf_to_ctrl_c():
            return parallel(calls)

    try:
        yield run
    except BaseException:
        executor.shutdown(kill_workers=True)
        raise
    executor.shutdown()


class _Backend(AutoBatchingMixin, ParallelBackendBase):  # type: ignore[misc]
    MIN_IDEAL_BATCH_DURATION = 0.06
    MAX_IDEAL_BATCH_DURATION = 0.5
    supports_retrieve_callback = True

    def __init__(self, executor: ProcessPoolExecutor) -> None:
        super().__init__(nesting_level=0)
        self._executor = executor

    def effective_n_jobs(self, n_jobs: int) -> int:
        return n_jobs

    def submit(self, func: Callable[[], Any], callback: Callable[[Any], object]) -> Future[Any]:
        future: Future[Any] = self._executor.submit(func)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Future[Any]) -> Any:
        return future.result()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ignore it for the moment in which workers are started, so that they do from birth."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            stack.callback(signal.signal, signal.SIGINT, handler)
        yield


def _start_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and follow it when it dies."""

    def follow() -> None:
        while os.getppid() == parent:
            time.sleep(_PATIENCE)
        os._exit(1)

    runtime.collect_rarely()
    process_executor._MAX_MEMORY_LEAK_SIZE = sys.maxsize  # or loading spaCy passes for a leak
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=follow, daemon=True).start()
