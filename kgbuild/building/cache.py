"""Finished work, kept in the store under a hash of everything that it was computed from."""

import hashlib
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Set
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from kgbuild.errors import StoreError

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# The store's lock admits one build, and an exclusive log needs no shared memory, so NFS works.
_SETUP = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA auto_vacuum = INCREMENTAL;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS work (key TEXT PRIMARY KEY, value BLOB NOT NULL);
"""


def key_of(*inputs: object) -> str:
    """Hash text, bytes, numbers, dataclasses and sequences of them."""
    return hashlib.sha256(msgspec.msgpack.encode(inputs)).hexdigest()[:32]


class Cache:
    """Bytes by key. Each entry is there whole or not at all, however a build ends."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._keys = {key for (key,) in connection.execute("SELECT key FROM work")}
        self._wanted: set[str] = set()
        self._lock = threading.Lock()  # joblib asks for a task's arguments from its own thread

    def holds(self, key: str) -> bool:
        """Tell whether an entry is there, and note that this build wants it."""
        self._wanted.add(key)
        return key in self._keys

    def __getitem__(self, key: str) -> bytes:
        with self._lock:
            [(value,)] = self._connection.execute("SELECT value FROM work WHERE key = ?", [key])
        return bytes(value)

    def update(self, entries: Iterable[tuple[str, bytes]]) -> None:
        """Save entries in one transaction."""
        with self._lock, self._connection:
            for key, value in entries:
                self._connection.execute("REPLACE INTO work VALUES (?, ?)", [key, value])
                self._keys.add(key)
                self._wanted.add(key)

    def unwanted(self) -> set[str]:
        """Give the keys that this build never asked for."""
        return self._keys - self._wanted

    def delete(self, keys: Set[str]) -> None:
        """Delete entries, and give their space back."""
        with self._connection:
            self._connection.executemany("DELETE FROM work WHERE key = ?", zip(keys))
        self._keys -= keys
        self._connection.executescript("PRAGMA incremental_vacuum")

    def sync(self) -> None:
        """Make every entry survive a power cut, before a generation comes to depend on it."""
        self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def open_cache(folder: Path) -> Iterator[Cache]:
    """Open the cache in a locked store's folder."""
    path = folder / "build.sqlite"
    try:
        with closing(sqlite3.connect(path, check_same_thread=False)) as connection:
            connection.executescript(_SETUP)
            yield Cache(connection)
    except sqlite3.DatabaseError as error:
        damaged = getattr(error, "sqlite_errorcode", None) in _DAMAGED
        remedy = "Delete that file" if damaged else "Make room on its disk, check its permissions,"
        raise StoreError(
            f"Cannot use {path}: {error}. The graph is unharmed. {remedy} and build again."
        ) from error
