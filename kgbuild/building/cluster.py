"""A Dask cluster as joblib's backend."""

import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from kgbuild.building.fingerprint import fingerprint
from kgbuild.errors import InputError, KgbuildError

_WAIT_SECONDS = 30
_STALL_SECONDS = 3600
"""joblib is never told of a task that Dask gave up on, so it needs a deadline for a result."""


@contextmanager
def connect(address: str) -> Iterator[Callable[[Iterator[Any]], Any]]:
    """Give a function that runs joblib's calls on the cluster whose scheduler is at an address."""
    try:
        from distributed import Client
        from distributed.comm.core import CommClosedError
    except ImportError as error:
        raise InputError(
            "--scheduler needs Dask. Install kgbuild with its 'cluster' extra."
        ) from error
    from joblib import Parallel, parallel_config

    def run(calls: Iterator[Any]) -> Iterator[Any]:
        try:
            with parallel_config("dask", client=client):
                # With a count of one, joblib would do the work in this process.
                count = max(2, sum(client.nthreads().values()))
                parallel = Parallel(count, return_as="generator_unordered", timeout=_STALL_SECONDS)
                yield from parallel(calls)
        except (
            CancelledError,
            TimeoutError,
            multiprocessing.TimeoutError,
            CommClosedError,
        ) as error:
            raise KgbuildError(
                f"The scheduler at {address} or its workers stopped answering. "
                "Finished work is kept: check the cluster, and build again."
            ) from error

    try:
        client: Any = Client(address, timeout=_WAIT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot reach a Dask scheduler at {address} ({error}). "
            "Start one with `dask scheduler`, and give the address that it prints."
        ) from error
    with client:
        _check_workers(client, address)
        yield run


def _check_workers(client: Any, address: str) -> None:
    """Refuse workers whose results would differ from this machine's."""
    try:
        client.wait_for_workers(1, timeout=_WAIT_SECONDS)
    except TimeoutError as error:
        raise InputError(
            f"The scheduler has no workers. Start some with `dask worker {address}`."
        ) from error
    found = client.run(fingerprint, on_error="return")
    if others := sorted(worker for worker in found if found[worker] != fingerprint()):
        raise InputError(
            f"The worker {others[0]} lacks kgbuild or has another version of it. "
            "Install this version on every worker, and restart them."
        )
