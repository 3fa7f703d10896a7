"""Running a stage's tasks: in this process, on this machine's cores, or on a Dask cluster."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

from kgbuild.building.parcel import Parcel
from kgbuild.errors import KgbuildError
from kgbuild.progress import Progress

Key = TypeVar("Key")
Result = TypeVar("Result")

WORTH_SHARING = 1.5
"""Seconds of work, below which starting workers takes longer than it saves."""
_PATIENCE = 0.2
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
# A Dask worker may have several threads, but spaCy and HiGHS are loaded once a process.
_ONE_AT_A_TIME = threading.Lock()


class Workers:
    """Starts workers when a stage first needs them, and stops them at the end of the build."""

    def __init__(self, jobs: int | None, scheduler: str | None, progress: Progress) -> None:
        self._jobs, self._scheduler, self._progress = jobs, scheduler, progress
        self._stack = ExitStack()
        self._parallel: Callable[[Iterator[Any]], Any] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    def parcel(self, path: Path) -> Parcel:
        """Make a file or folder readable by any worker."""
        return Parcel.packed(path) if self._scheduler else Parcel(path)

    def run(
        self,
        stage: str,
        task: Callable[..., Result],
        keys: Mapping[Key, float],
        arguments: Callable[[Key], tuple[object, ...]],
    ) -> Iterator[tuple[Key, Result]]:
        """Yield each key with its task's result, in any order.

        ``keys`` holds each task's estimated seconds. Arguments are made just before they are
        needed, so memory does not grow with the number of tasks.
        """
        if not keys:
            return
        longest_first = sorted(keys, key=keys.__getitem__, reverse=True)
        # Inside a tuple, arguments are not scattered by Dask, so they outlive a dead worker.
        calls = ((task, number, arguments(key)) for number, key in enumerate(longest_first))
        self._progress(stage, 0, len(keys))
        try:
            with closing(self._results(calls, sum(keys.values()), len(keys))) as results:
                for done, (number, result) in enumerate(results, start=1):
                    yield longest_first[number], result
                    self._progress(stage, done, len(keys))
        except BrokenExecutor as error:
            raise KgbuildError(
                f"A worker died at the stage {stage!r}, perhaps for lack of memory. "
                "Finished work is kept: build again, with fewer --jobs."
            ) from error

    def _results(self, calls: Iterator[tuple[Any, ...]], seconds: float, count: int) -> Any:
        if self._parallel is None:
            if self._scheduler:
                from kgbuild.building.cluster import connect

                self._parallel = self._stack.enter_context(connect(self._scheduler))
            elif self._jobs != 1 and count > 1 and seconds > WORTH_SHARING:
                self._parallel = self._local_pool()
            else:
                return (_perform(*call) for call in calls)
        return self._parallel((_perform, call, {}) for call in calls)

    def _local_pool(self) -> Callable[[Iterator[Any]], Any]:
        from joblib import Parallel
        from joblib.externals.loky import get_reusable_executor
        from joblib.parallel import LokyBackend

        backend = LokyBackend(
            inner_max_num_threads=1, initializer=_start_worker, initargs=(os.getpid(),)
        )
        # joblib would keep the workers, and the memory of their models, for five more minutes.
        self._stack.callback(lambda: get_reusable_executor(reuse=True).shutdown(kill_workers=True))

        def run(calls: Iterator[Any]) -> Any:
            parallel = Parallel(self._jobs or -1, backend, "generator_unordered", max_nbytes=None)
            with _deaf_to_ctrl_c():
                return parallel(calls)

        return run


def collect_rarely() -> None:
    """Spare a short-lived process the garbage collector's passes over spaCy's many objects."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def _perform(
    task: Callable[..., Result], number: int, arguments: tuple[object, ...]
) -> tuple[int, Result]:
    with _ONE_AT_A_TIME:
        return number, task(*arguments)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ignore it for the moment in which workers are spawned, so that they do while they boot."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(
                signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN)
            )
        yield


def _start_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and follow it when it dies."""

    def follow() -> None:
        while os.getppid() == parent:
            time.sleep(_PATIENCE)
        os._exit(1)

    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=follow, daemon=True).start()
