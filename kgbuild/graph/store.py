"""Reading the store: a folder of immutable generations, and a pointer to the current one.

Oxigraph cannot be read while another process writes to it, so a change never touches a
generation: `kgbuild.graph.editing` makes a new one and then swaps the pointer.
"""

import json
import sys
from functools import cached_property
from pathlib import Path
from typing import IO

from pyoxigraph import Store

from kgbuild.errors import StoreError

FORMAT = 1
POINTER = "kgbuild-store.json"
GENERATIONS = "generations"
LEASE = "lease"
DATABASE = "oxigraph"
TRIPLES = "graph.nt"


class Generation:
    """One state of the graph. It stays whole for as long as this object lives."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = folder.name
        self._lease = (folder / LEASE).open("rb")
        if not take_lease(self._lease, exclusive=False) or not folder.is_dir():
            raise FileNotFoundError(folder)

    def __del__(self) -> None:
        vars(self).pop("store", None)
        if lease := vars(self).get("_lease"):
            lease.close()

    @cached_property
    def store(self) -> Store:
        """The triples, read-only. Queries that others wrote go through a `QueryPool` instead."""
        try:
            return Store.read_only(str(self.folder / DATABASE))
        except (OSError, RuntimeError) as error:
            raise damaged(self.folder.parent.parent, error) from error

    @property
    def triples(self) -> Path:
        """The same triples, as sorted N-Triples."""
        return self.folder / TRIPLES


class StoreReader:
    """Follows a store from generation to generation. Threads may share one."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._generation: Generation | None = None

    def close(self) -> None:
        """Let go of the generation last given."""
        self._generation = None

    def current(self) -> Generation:
        """Give the newest generation. Keep it for as long as you read from it."""
        missing = None
        while (name := read_pointer(self.path)) is not None:
            generation = self._generation
            if generation and generation.name == name:
                return generation
            try:
                self._generation = generation = Generation(self.path / GENERATIONS / name)
            except OSError as error:
                if name == missing:
                    raise damaged(self.path, error) from error
                missing = name  # a writer may just have replaced it
            else:
                return generation
        raise StoreError(
            f"There is no graph in {self.path}. "
            "Run `kgbuild build` or `kgbuild load FILE`, or name another store with --store."
        )


def read_pointer(path: Path) -> str | None:
    """Give the name of a store's current generation, if it has one."""
    try:
        pointer = json.loads((path / POINTER).read_bytes())
        version, name = pointer["format"], pointer.get("generation")
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}. Check --store.") from error
    except (ValueError, KeyError, TypeError) as error:
        raise damaged(path, f"{POINTER} is not as kgbuild wrote it") from error
    if version != FORMAT:
        raise StoreError(
            f"The store {path} has format {version}, and this kgbuild reads format {FORMAT}. "
            "Upgrade kgbuild, or build into another folder with --store."
        )
    if name is not None and not (isinstance(name, str) and name.isalnum()):
        raise damaged(path, f"{POINTER} names no generation")
    return name


def damaged(path: Path, cause: object) -> StoreError:
    """Make the error for a store that something else has changed."""
    return StoreError(f"The store {path} is damaged ({cause}). Delete the folder and build again.")


def take_lease(file: IO[bytes], *, exclusive: bool) -> bool:
    """Lock a generation's lease until the file is closed: shared to read, exclusive to delete."""
    # Windows needs no lock: it will not rename a folder in which a file is open.
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True
