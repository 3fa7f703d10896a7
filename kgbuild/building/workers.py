"""Running a stage's tasks: in this process, on this machine's cores, or on a Dask cluster."""

import threading
import warnings
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self, TypeVar

from kgbuild.building import runtime
from kgbuild.building.parcel import Parcel
from kgbuild.errors import KgbuildError
from kgbuild.progress import Progress

Key = TypeVar("Key")
Result = TypeVar("Result")

WORTH_SHARING = 1.0
"""Seconds of work, below which starting workers takes longer than it saves."""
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

    def __exit__(self, *error: Any) -> None:
        self._stack.__exit__(*error)

    def parcel(self, path: Path) -> Parcel:
        """Make a file or folder readable by any worker."""
        return Parcel.packed(path) if self._scheduler else Parcel(path)

    def run(
        self,
        stage: str,
        task: Callable[..., Result],
        keys: Mapping[Key, float],
        arguments: Callable[[Key], tuple[object, ...]],
        preload: Callable[[], object] | None = None,
    ) -> Iterator[tuple[Key, Result]]:
        """Yield each key with its task's result, in any order.

        ``keys`` holds each task's estimated seconds. Arguments are made just before they are
        needed, so memory does not grow with the number of tasks. Where workers are forked,
        ``preload`` runs here while they work, and the next stage's workers inherit what it loads.
        """
        if not keys:
            return
        longest_first = sorted(keys, key=keys.__getitem__, reverse=True)
        # Inside a tuple, arguments are not scattered by Dask, so they outlive a dead worker.
        calls = ((task, number, arguments(key)) for number, key in enumerate(longest_first))
        self._progress(stage, 0, len(keys))
        self._start_if_worthwhile(keys)
        if self._parallel is None or self._scheduler or not runtime.may_fork():
            preload = None
        try:
            results = self._submit(calls)
            if preload:
                preload()
            for done, (number, result) in enumerate(results, start=1):
                yield longest_first[number], result
                self._progress(stage, done, len(keys))
        except BrokenExecutor as error:
            raise KgbuildError(
                f"A worker died at the stage {stage!r}, perhaps for lack of memory. "
                "Finished work is kept: build again, with fewer --jobs."
            ) from error
        if preload:
            self._stack.close()
            self._parallel = None

    def _start_if_worthwhile(self, costs: Mapping[Any, float]) -> None:
        if self._parallel is not None:
            return
        if self._scheduler:
            from kgbuild.building.cluster import connect

            self._parallel = self._stack.enter_context(connect(self._scheduler))
        elif self._jobs != 1 and len(costs) > 1 and sum(costs.values()) > WORTH_SHARING:
            from kgbuild.building.cores import start

            self._parallel = self._stack.enter_context(start(self._jobs))

    def _submit(self, calls: Iterator[tuple[Any, ...]]) -> Iterator[Any]:
        if self._parallel is None:
            return (_perform(*call) for call in calls)
        results: Generator[Any, None, None] = self._parallel((_perform, call, {}) for call in calls)
        self._stack.callback(_abandon, results)
        return results


def _perform(
    task: Callable[..., Result], number: int, arguments: tuple[object, ...]
) -> tuple[int, Result]:
    with _ONE_AT_A_TIME:
        return number, task(*arguments)


def _abandon(results: Generator[Any, None, None]) -> None:
    """Stop a stage that an error cut short, without joblib's advice about unused results."""
    with warnings.catch_warnings(action="ignore"):
        results.close()
