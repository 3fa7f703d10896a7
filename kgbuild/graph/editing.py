"""Changing the store: take the lock, write a new generation, then swap the pointer."""

import errno
import json
import os
import platform
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pyoxigraph import RdfFormat, Store

from kgbuild.errors import StoreError
from kgbuild.graph.overlay import overlay
from kgbuild.graph.store import (
    DATABASE,
    FORMAT,
    GENERATIONS,
    LEASE,
    POINTER,
    TRIPLES,
    damaged,
    read_pointer,
    take_lease,
)

_LOCK, _HOLDER, _NEXT_POINTER = "kgbuild.lock", "kgbuild.holder", "kgbuild-store.next"
_BUILT, _LOADED, _STATE = "built.nt", "loaded.nt", "state"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Draft:
    """The next generation. What is not set here is carried over from the current one."""

    def __init__(self, path: Path, current: str | None) -> None:
        self.cache = path / "cache"
        """A folder outside the generations, for work that should outlive a crash."""
        self._path = path
        self._previous = path / GENERATIONS / current if current else None
        self._files: dict[str, bytes] = {}

    def read_state(self, name: str) -> bytes | None:
        """Give what `write_state` last kept under a file name."""
        return self._read(f"{_STATE}/{name}")

    def write_state(self, name: str, content: bytes) -> None:
        """Keep a small file, such as a manifest, that changes together with the triples."""
        self._write(f"{_STATE}/{name}", content)

    def set_built(self, triples: Set[bytes]) -> None:
        """Replace the triples that come from text. Loaded triples stay."""
        self._write(_BUILT, _sorted(triples))

    def add_loaded(self, triples: Set[bytes], *, replace: bool = False) -> None:
        """Add triples that outlive rebuilds, or put them in place of those loaded before."""
        earlier = set() if replace else self._layer(_LOADED)
        self._write(_LOADED, _sorted(overlay(triples, earlier)))

    def _read(self, name: str) -> bytes | None:
        if name not in self._files and self._previous and (self._previous / name).exists():
            return (self._previous / name).read_bytes()
        return self._files.get(name)

    def _write(self, name: str, content: bytes) -> None:
        if content != self._read(name):
            self._files[name] = content

    def _layer(self, name: str) -> set[bytes]:
        return set((self._read(name) or b"").splitlines(keepends=True))

    def _commit(self) -> None:
        if not self._files:
            return
        folder = self._path / GENERATIONS / f"{time.time_ns():x}{os.urandom(2).hex()}"
        (folder / _STATE).mkdir(parents=True)
        (folder / LEASE).touch()
        for name, content in self._files.items():
            (folder / name).write_bytes(content)
        same_graph = self._previous and not self._files.keys() & {_BUILT, _LOADED}
        if self._previous:
            states = (f"{_STATE}/{file.name}" for file in (self._previous / _STATE).iterdir())
            for name in {_BUILT, _LOADED, *states} - self._files.keys():
                if (self._previous / name).exists():
                    _link(self._previous / name, folder / name)
        if self._previous and same_graph:
            _link(self._previous / TRIPLES, folder / TRIPLES)
            shutil.copytree(self._previous / DATABASE, folder / DATABASE, copy_function=_link)
        else:
            self._write_graph(folder)
        _sync([*folder.rglob("*"), folder, folder.parent])
        _point(self._path, folder.name)

    def _write_graph(self, folder: Path) -> None:
        layers = [folder / name for name in (_BUILT, _LOADED) if (folder / name).exists()]
        if len(layers) == 1:
            _link(layers[0], folder / TRIPLES)
        else:
            triples = overlay(self._layer(_BUILT), self._layer(_LOADED))
            (folder / TRIPLES).write_bytes(_sorted(triples))
        store = Store(folder / DATABASE)
        store.bulk_load(path=folder / TRIPLES, format=RdfFormat.N_TRIPLES, lenient=True)
        store.flush()


@contextmanager
def edit_store(path: Path, *, wait: float = 3.0) -> Iterator[Draft]:
    """Lock a store, making it if need be, and publish the draft unless the block fails.

    If another process holds the lock for ``wait`` more seconds, the error says which.
    """
    path = path.absolute()
    with _writing(path):
        _claim(path)
        lock = _lock(path, wait)
    try:
        with _writing(path):
            draft = _start(path)
        try:
            yield draft
        except OSError as error:
            if error.errno in _NO_ROOM:
                raise _unwritable(path, error) from error
            raise
        with _writing(path):
            draft._commit()
    finally:
        with suppress(OSError, StoreError):
            (path / _HOLDER).unlink(missing_ok=True)
            _clean(path)
        lock.release()


def _claim(path: Path) -> None:
    """Make the folder, but never take over one that holds something else."""
    if path.is_file():
        raise StoreError(f"{path} is a file. Give --store a folder.")
    path.mkdir(parents=True, exist_ok=True)
    names = {entry.name for entry in path.iterdir()}
    if POINTER not in names and names - {_LOCK, _HOLDER, _NEXT_POINTER, ".DS_Store", "lost+found"}:
        raise StoreError(
            f"{path} holds other files and is not a kgbuild store. "
            "Give --store a new or empty folder."
        )
    read_pointer(path)


def _lock(path: Path, wait: float) -> FileLock:
    lock = FileLock(path / _LOCK)
    try:
        lock.acquire(timeout=wait)
    except Timeout as error:
        holder = "another process"
        with suppress(OSError):
            holder = (path / _HOLDER).read_text(encoding="utf-8") or holder
        raise StoreError(
            f"The store {path} is locked by {holder}. Try again when that has finished."
        ) from error
    return lock


def _start(path: Path) -> Draft:
    _clean(path)
    holder = f"process {os.getpid()} on {platform.node()}, since {time.strftime('%X')}"
    (path / _HOLDER).write_text(holder, encoding="utf-8")
    if not (path / POINTER).exists():
        _point(path, None)
    current = read_pointer(path)
    draft = Draft(path, current)
    draft.cache.mkdir(exist_ok=True)
    return draft


def _point(path: Path, generation: str | None) -> None:
    pointer = path / _NEXT_POINTER
    pointer.write_text(json.dumps({"format": FORMAT, "generation": generation}) + "\n")
    _sync([pointer])
    for attempts_left in reversed(range(50)):
        try:
            pointer.replace(path / POINTER)
            break
        except PermissionError:  # on Windows, for the instant in which a reader has it open
            if not attempts_left:
                raise
            time.sleep(0.01)
    _sync([path])


def _clean(path: Path) -> None:
    """Delete what crashes left behind, and the old generations that nobody is reading."""
    current = read_pointer(path)
    if current and not (path / GENERATIONS / current / TRIPLES).exists():
        raise damaged(path, "its current generation is missing")
    for folder in sorted((path / GENERATIONS).glob("*")):
        if folder.name == current:
            continue
        doomed = folder.with_suffix(".old")
        with suppress(OSError):
            if (folder / LEASE).exists():
                with (folder / LEASE).open("r+b") as lease:
                    if not take_lease(lease, exclusive=True):
                        continue
                    if sys.platform == "win32":
                        lease.close()
                    folder = folder.rename(doomed)
            shutil.rmtree(folder)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:
        raise _unwritable(path, error) from error


def _unwritable(path: Path, error: Exception) -> StoreError:
    return StoreError(
        f"Cannot write to the store {path}: {getattr(error, 'strerror', None) or error}. "
        "Its graph is as it was. Free some disk space or check the permissions, then try again."
    )


def _sorted(triples: Iterable[bytes]) -> bytes:
    return b"".join(sorted(triples))


def _link(source: Path | str, target: Path | str) -> None:
    try:
        os.link(source, target)
    except OSError:  # FAT and some network drives have no hard links
        shutil.copyfile(source, target)


def _sync(paths: Iterable[Path]) -> None:
    """Put files and folders on the disk, so that a power cut cannot reorder the writes."""
    windows = sys.platform == "win32"
    for path in paths:
        if not (windows and path.is_dir()):
            descriptor = os.open(path, os.O_RDWR if windows else os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
