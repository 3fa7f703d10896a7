"""What a store remembers of its last build. It changes together with the graph."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from kgbuild.building.report import ProcessSummary
from kgbuild.building.settings import Settings
from kgbuild.errors import StoreError
from kgbuild.graph.editing import Draft
from kgbuild.graph.store import damaged

FORMAT = 1
_FILE = "build.json"


@dataclass(frozen=True, slots=True)
class Reading:
    """A document whose text is in the cache."""

    origin: str
    """A file's path, a wiki page's URL, or the name given to piped text."""
    text: str
    """The key of its text."""
    sentences: int
    digest: str = ""
    """The hash of a file's bytes."""
    title: str = ""
    """The name of what is not a file, and so cannot be read again."""
    revision: str = ""
    wiki: str = ""
    gathered_for: str = ""
    """The process for which a page was fetched from that wiki."""


@dataclass(frozen=True, slots=True)
class Record:
    """Two equal records give the same graph."""

    store: str
    settings: Settings = field(default_factory=Settings)
    readings: tuple[Reading, ...] = ()
    starter: bool = False
    fingerprint: str = ""
    model_digest: str = ""
    corrections_key: str = ""
    processes: tuple[ProcessSummary, ...] = field(default=(), compare=False)
    unmatched: tuple[str, ...] = field(default=(), compare=False)
    """A message for each correction that had nothing to act on."""

    @classmethod
    def load(cls, draft: Draft, store: Path) -> "Record":
        """Read a store's record, or start one."""
        if (saved := draft.read_state(_FILE)) is None:
            return cls(str(store))
        try:
            fields = json.loads(saved)
            if fields["format"] > FORMAT:
                raise StoreError(
                    f"The store {store} was built by a newer kgbuild. "
                    "Upgrade kgbuild, or build into another folder with --store."
                )
            record = msgspec.convert(fields, cls)
        except (ValueError, KeyError, TypeError, msgspec.ValidationError) as error:
            raise damaged(store, f"{_FILE} is not as kgbuild wrote it") from error
        return record if record.store == str(store) else record._moved_to(str(store))

    def save(self, draft: Draft) -> None:
        """Put the record into the next generation."""
        # The standard encoder, unlike msgspec's, can write a file name that is not UTF-8.
        fields = {"format": FORMAT, **msgspec.to_builtins(self, order="deterministic")}
        draft.write_state(_FILE, json.dumps(fields, indent=1).encode())

    def _moved_to(self, store: str) -> "Record":
        """Follow what moved along with the store, and leave the other paths alone."""
        follow = _follower(self.store, store)
        old = self.settings
        settings = replace(
            old,
            sources=frozenset(map(follow, old.sources)),
            excluded=frozenset(map(follow, old.excluded)),
            lists=frozenset(map(follow, old.lists)),
            corrections=follow(old.corrections),
            model=follow(old.model),
        )
        readings = (r if r.title else replace(r, origin=follow(r.origin)) for r in self.readings)
        return replace(self, settings=settings, readings=tuple(readings))


def _follower(old_store: str, new_store: str) -> Callable[[str], str]:
    def follow(path: str) -> str:
        try:
            moved = os.path.normpath(Path(new_store, os.path.relpath(path, old_store)))
        except ValueError:  # no path, or one on another drive
            return path
        return moved if os.path.lexists(moved) else path

    return follow
