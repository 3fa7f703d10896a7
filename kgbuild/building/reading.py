"""Getting each document's text into the cache, from files, pipes and wikis."""

import errno
import shutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import BinaryIO

from msgspec import msgpack

from kgbuild.building import tasks
from kgbuild.building.cache import Cache, key_of
from kgbuild.building.fingerprint import file_digest, fingerprint
from kgbuild.building.parcel import Parcel
from kgbuild.building.record import Reading
from kgbuild.building.report import Problem
from kgbuild.building.sources import STANDARD_INPUT, Listing, shown, within
from kgbuild.building.workers import Workers
from kgbuild.errors import InputError
from kgbuild.progress import Progress

PIPED = "standard input"
_READ_BYTE = 4e-7
"""Rough seconds, to order tasks and to decide whether workers are worth starting."""


@dataclass
class Reader:
    """Reads what is new or changed, and collects what went wrong."""

    cache: Cache
    workers: Workers
    folder: Path
    """The store's folder for work in progress."""
    problems: list[Problem] = field(default_factory=list)

    @property
    def wiki_cache(self) -> Path:
        return self.folder / "wiki"

    def files(self, listing: Listing, earlier: Sequence[Reading]) -> list[Reading]:
        """Read files. One that has become unreadable keeps its earlier text."""
        failed = dict(listing.unreachable)
        counts = {reading.text: reading.sentences for reading in earlier}
        readings, sizes = [], {}
        for origin in listing.files:
            path = Path(origin)
            try:
                digest, sizes[origin] = file_digest(path), path.stat().st_size
            except OSError as error:
                failed[origin] = f"Cannot read {shown(origin)}: {error.strerror}. Check the file."
                continue
            key = key_of(fingerprint(), "text", digest, shown("".join(path.suffixes[-2:])))
            readings.append(Reading(origin, key, 0, digest))

        def arguments(reading: Reading) -> tuple[object, ...]:
            return self.workers.parcel(Path(reading.origin)), shown(reading.origin), reading.digest

        unread = {r: sizes[r.origin] * _READ_BYTE for r in readings if not self.cache.holds(r.text)}
        for reading, text in self.workers.run("Reading", tasks.read, unread, arguments):
            if isinstance(text, InputError):
                failed[reading.origin] = str(text)
            else:
                counts[reading.text] = self._save(reading.text, text)
        fresh = [
            replace(r, sentences=counts.get(r.text) or self._count(r.text))
            for r in readings
            if r.origin not in failed
        ]
        lost = failed.keys() - self._moved(listing, earlier, fresh)
        kept = self.held(r for r in earlier if within(r.origin, lost))
        for origin in sorted(lost):
            has_text = any(within(reading.origin, {origin}) for reading in kept)
            self.problems.append(Problem(origin, failed[origin], has_text))
        return [*fresh, *kept]

    def stream(self, source: str) -> list[Reading]:
        """Read standard input or a named pipe. Its text then lives in the store alone."""
        try:
            opened = _open_stream(source)
        except OSError as error:
            name = PIPED if source == STANDARD_INPUT else shown(source)
            message = f"Cannot read {name}: {error.strerror}. Give a file or an open pipe."
            self.problems.append(Problem(source, message))
            return []
        copy = self.folder / "piped"
        try:
            with opened as stream, copy.open("wb") as saved:
                shutil.copyfileobj(stream, saved)
            digest = file_digest(copy)
            text = tasks.read(Parcel(copy), PIPED, digest)
        finally:
            copy.unlink(missing_ok=True)
        if isinstance(text, InputError):
            self.problems.append(Problem(source, str(text)))
            return []
        name, key = f"{PIPED} {digest[:8]}", key_of(fingerprint(), "text", digest)
        return [Reading(name, key, self._save(key, text), title=name)]

    def wiki(self, url: str, names: Sequence[str], progress: Progress) -> list[Reading]:
        """Gather pages about each process."""
        from kgbuild.corpus.wiki.pages import Wiki

        readings = []
        with Wiki(api_url=url, cache=self.wiki_cache) as wiki:
            for done, name in enumerate(names):
                progress("Searching the wiki", done, len(names))
                for page in wiki.gather(name):
                    key = key_of("page", page.passages)
                    sentences = self._save(key, tasks.Text.from_passages(page.passages))
                    revision = str(page.revision)
                    readings.append(
                        Reading(page.url, key, sentences, "", page.title, revision, url, name)
                    )
            progress("Searching the wiki", len(names), len(names))
        return readings

    def held(self, readings: Iterable[Reading]) -> list[Reading]:
        """Keep earlier readings, unless someone has deleted the cache that held their text."""
        kept = []
        for reading in readings:
            if self.cache.holds(reading.text):
                kept.append(reading)
            else:
                name = reading.title or shown(reading.origin)
                message = f"The store's cache has lost the text of {name}. Build from it again."
                self.problems.append(Problem(reading.origin, message))
        return kept

    def _moved(
        self, listing: Listing, earlier: Sequence[Reading], fresh: Sequence[Reading]
    ) -> set[str]:
        """Forget the missing sources whose every document has turned up elsewhere."""
        present = {reading.digest for reading in fresh}
        for source in listing.unreachable:
            digests = {r.digest for r in earlier if within(r.origin, {source})}
            if digests <= present and not Path(source).exists():
                listing.deleted.add(source)
        return listing.deleted

    def _save(self, key: str, text: tasks.Text) -> int:
        self.cache.update([(key, msgpack.encode(text))])
        return text.sentences

    def _count(self, key: str) -> int:
        return msgpack.decode(self.cache[key], type=tasks.Text).sentences


def _open_stream(source: str) -> AbstractContextManager[BinaryIO]:
    if source != STANDARD_INPUT:
        return Path(source).open("rb")
    if sys.stdin is None:
        raise OSError(errno.EBADF, "it is closed")
    return nullcontext(sys.stdin.buffer)
