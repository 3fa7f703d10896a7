"""Taking sources and names out of a store."""

import difflib
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from kgbuild.building.reading import PIPED
from kgbuild.building.record import Reading, Record
from kgbuild.building.report import BuildReport
from kgbuild.building.session import open_session
from kgbuild.building.settings import Settings
from kgbuild.building.sources import STANDARD_INPUT, AnyPath, absolute, listed, shown, within
from kgbuild.errors import InputError, UnknownProcessError
from kgbuild.graph.store import StoreReader
from kgbuild.progress import Progress, silent
from kgbuild.resources import DEFAULT_STORE


def remove(
    sources: AnyPath | Iterable[AnyPath] = (),
    *,
    processes: str | Iterable[str] = (),
    wikipedia: bool = False,
    store: AnyPath = DEFAULT_STORE,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> BuildReport:
    """Take sources and processes, and all that followed from them, out of a store's graph.

    A source is a file or folder, which need not exist any more, a document's name in the graph,
    a wiki page's URL, ``-`` for all piped text, or the store's corrections file or model.
    ``wikipedia`` removes every wiki page. No file is read, changed or deleted.
    """
    from kgbuild.corpus.names import name_key

    given, names = list(map(str, listed(sources))), listed(processes)
    if not (given or names or wikipedia):
        raise InputError("Name a source to remove, or a process with -p.")
    StoreReader(Path(absolute(store))).current()
    with open_session(store, jobs, scheduler, progress) as session:
        old = session.old
        targets = {target for source in given for target in _targets(source, old)}
        settings = _without_names(old.settings.removing(targets), names, old)
        keys = set(map(name_key, names))

        def goes(reading: Reading) -> bool:
            if reading.wiki and (wikipedia or name_key(reading.gathered_for) in keys):
                return True
            return within(reading.origin, targets)

        readings = session.reader.held(r for r in old.readings if not goes(r))
        report = session.finish(session.plan(settings, readings, starter=old.starter))
        if wikipedia:
            shutil.rmtree(session.reader.wiki_cache, ignore_errors=True)
        return report


def _targets(source: str, record: Record) -> set[str]:
    """Find what a user's word stands for: a path first, then a document's name."""
    settings, readings = record.settings, () if record.starter else record.readings
    known = {*settings.sources, settings.corrections, settings.model} - {""}
    known |= {reading.origin for reading in readings}
    path = absolute(source)
    if source == STANDARD_INPUT:
        if piped := {reading.origin for reading in readings if reading.title.startswith(PIPED)}:
            return piped
    elif source and any(within(item, {path}) for item in known):
        return {path}
    elif within(path, settings.sources) and Path(path).exists():
        return {path}  # a file that could not be read
    named = {item for item in known if f"/{Path(item).as_posix()}".endswith(f"/{source}")}
    named |= {reading.origin for reading in readings if source in (reading.origin, reading.title)}
    if len(named) == 1 and source:
        return named
    if named and source:
        choices = ", ".join(sorted(map(shown, named))[:5])
        raise InputError(f"Several documents are called {source}: {choices}. Give one's path.")
    close = difflib.get_close_matches(shown(path), sorted(map(shown, known)), n=1)
    stored = ", ".join(sorted(map(shown, settings.sources))[:5]) or "none"
    hint = f"Did you mean {close[0]}?" if close else f"Its files and folders: {stored}."
    raise InputError(f"{shown(source)} is not among the store's sources. {hint}")


def _without_names(settings: Settings, names: Sequence[str], record: Record) -> Settings:
    from kgbuild.corpus.names import name_key

    known = {name_key(n): n for n in sorted(settings.names) or [p.label for p in record.processes]}
    for name in names:
        if name_key(name) not in known:
            close = difflib.get_close_matches(name.lower(), known.values(), n=1)
            hint = f"Did you mean {close[0]!r}?" if close else "Check the name."
            raise UnknownProcessError(f"The store has no process {name!r}. {hint}")
    if not settings.names:
        return replace(settings, dropped=settings.dropped.union(names))
    keys = set(map(name_key, names))
    return replace(settings, names=frozenset(n for n in settings.names if name_key(n) not in keys))
