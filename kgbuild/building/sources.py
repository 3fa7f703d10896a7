"""Which files a store's sources stand for."""

# In a forbidden folder pathlib's tests raise, where os.path's answer no.
# ruff: noqa: PTH110, PTH111, PTH112, PTH113, PTH116, PTH118, PTH208

import os
from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import TypeVar, cast

from kgbuild.building.report import Skipped
from kgbuild.corpus.readers import is_document
from kgbuild.errors import InputError
from kgbuild.graph.store import POINTER

AnyPath = str | os.PathLike[str]
Item = TypeVar("Item", bound=AnyPath)

STANDARD_INPUT = "-"
# Folders that tools fill, and that a hidden name does not give away.
_NOT_THE_USERS = frozenset({"__pycache__", "__MACOSX", "node_modules"})


@dataclass
class Listing:
    """What walking the sources found."""

    files: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    unreachable: dict[str, str] = field(default_factory=dict)
    """Sources and folders that could not be looked into, with a message for each."""
    deleted: set[str] = field(default_factory=set)
    """Sources that were single files, and are gone from a folder that is still there."""


def listed(items: Item | Iterable[Item]) -> list[Item]:
    """Let a caller give one path or name where several may go."""
    return [cast(Item, items)] if isinstance(items, str | os.PathLike) else list(items)


def absolute(path: AnyPath) -> str:
    """Spell a path the same from any working directory. A link to a file keeps its own name."""
    given = Path(os.path.expanduser(path))
    real = os.path.realpath
    return real(given) if os.path.isdir(given) else str(Path(real(given.parent), given.name))


def shown(origin: str) -> str:
    """Give a path as the user would type it here, in characters that any stream can take."""
    here = os.path.join(os.path.realpath(os.curdir), "")
    return origin.removeprefix(here).encode(errors="replace").decode()


def within(path: str, folders: Set[str]) -> bool:
    """Tell whether a path is one of some paths, or lies below one."""
    return bool(folders) and any(str(p) in folders for p in (path, *PurePath(path).parents))


def is_stream(path: AnyPath) -> bool:
    """Tell whether a path that the user gave can be read only once."""
    if str(path) in (STANDARD_INPUT, "/dev/stdin"):
        return True
    return not (os.path.isfile(absolute(path)) or os.path.isdir(absolute(path)))


def check_exists(path: AnyPath) -> None:
    """Refuse a path that leads nowhere."""
    if "://" in str(path):
        raise InputError(f"{path} is a web address. Save the page, and give the saved file.")
    try:
        if str(path) != STANDARD_INPUT:
            os.stat(os.path.expanduser(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def list_sources(sources: Set[str], ignored: Set[str], known_files: Set[str]) -> Listing:
    """Walk sources in order, meeting each file once however many links lead to it."""
    listing, seen = Listing(), set[str]()

    def visit(path: str, named: bool) -> None:
        real = os.path.realpath(path)
        if real in seen or (not named and (path in ignored or real in ignored)):
            return
        if os.path.isdir(path):
            seen.add(real)
            for child in _children(path, listing):
                visit(child, child in sources)
        elif path in known_files and not os.path.exists(path):
            listing.files.append(path)  # reading it will tell why it is out of reach
        elif not os.path.isfile(path):
            listing.skipped.append(Skipped(shown(path), "not a regular file"))
        elif named or is_document(Path(path)):
            seen.add(real)
            listing.files.append(path)
        else:
            listing.skipped.append(Skipped(shown(path), "unsupported type"))

    for source in sorted(sources):
        if os.path.exists(source):
            visit(source, named=True)
        elif source in known_files and _is_listed_without(source):
            listing.deleted.add(source)
        else:
            listing.unreachable[source] = (
                f"{shown(source)} is no longer there. Put it back, or `kgbuild remove` it."
            )
    return listing


def _children(folder: str, listing: Listing) -> Iterable[str]:
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        message = f"Cannot look into {shown(folder)}: {error.strerror}. Check its permissions."
        listing.unreachable[folder] = message
        return []
    if POINTER in names:  # a store, this one or another
        return []
    visible = (n for n in names if not n.startswith((".", "~$")) and n not in _NOT_THE_USERS)
    return [os.path.join(folder, name) for name in visible]


def _is_listed_without(path: str) -> bool:
    folder, name = os.path.split(path)
    try:
        return name not in os.listdir(folder)
    except OSError:
        return False
