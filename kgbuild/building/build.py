"""Adding sources and names to a store, and bringing its graph up to date."""

import os
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from pathlib import Path

from kgbuild.building.record import Record
from kgbuild.building.report import BuildReport
from kgbuild.building.session import STARTER, STARTER_NAMES, Session, open_session
from kgbuild.building.settings import Settings
from kgbuild.building.sources import (
    AnyPath,
    Listing,
    absolute,
    check_exists,
    is_stream,
    list_sources,
    listed,
    shown,
    within,
)
from kgbuild.corpus.readers import SUFFIXES
from kgbuild.errors import InputError
from kgbuild.graph.vocabulary import checked_base
from kgbuild.inference.modes import Inference
from kgbuild.progress import Progress, silent
from kgbuild.resources import DEFAULT_STORE


def build(
    sources: AnyPath | Iterable[AnyPath] = (),
    *,
    processes: str | Iterable[str] = (),
    process_list: AnyPath | None = None,
    store: AnyPath = DEFAULT_STORE,
    discover: bool = False,
    wikipedia: bool | str = False,
    corrections: AnyPath | None = None,
    model: AnyPath | None = None,
    base: str | None = None,
    inference: Inference | str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> BuildReport:
    """Add sources and process names to those that a store has, and bring its graph up to date.

    A source is a file, a folder, or ``-`` for standard input. With no source given or stored,
    the starter corpus is read. With no name given or stored, or with ``discover``, processes are
    discovered. ``wikipedia`` is true for Wikipedia, or the URL of another MediaWiki's api.php.
    The store remembers ``corrections``, ``model``, ``base`` and ``inference``.

    A bad source is listed in the report's ``problems`` and the rest is built. If a path is
    missing or every source given is bad, `InputError` is raised and the store stays as it was.
    """
    given = listed(sources)
    for path in [*given, *filter(None, [corrections, model])]:
        check_exists(path)
    names = _names(listed(processes), process_list)
    if discover and names:
        raise InputError("--discover forgets all names, so it cannot go with -p or --processes.")
    streams = [str(source) for source in given if is_stream(source)]
    paths = {absolute(source) for source in given if not is_stream(source)}
    with open_session(store, jobs, scheduler, progress) as session:
        settings = session.old.settings.adding(paths)
        settings = replace(
            settings,
            names=frozenset() if discover else settings.names | names,
            dropped=frozenset() if discover else settings.dropped,
            lists=settings.lists | {absolute(p) for p in [process_list] if p and not is_stream(p)},
            corrections=absolute(corrections) if corrections else settings.corrections,
            model=absolute(model) if model else settings.model,
            base=settings.base if base is None else checked_base(base),
            inference=settings.inference if inference is None else _inference(inference),
        )
        _check(settings, session.old)
        record, listing = _read(session, settings, paths, streams, wiki=bool(wikipedia))
        if wikipedia:
            record = _gather(session, record, wikipedia, names)
        _note_replacements(session, record)
        return session.finish(record, listing.skipped)


def _names(typed: Sequence[str], process_list: AnyPath | None) -> frozenset[str]:
    if process_list is None:
        return frozenset(typed)
    from kgbuild.corpus.process_list import read_process_list

    return frozenset([*typed, *read_process_list(Path(process_list))])


def _inference(mode: Inference | str) -> Inference:
    try:
        return Inference(mode)
    except ValueError as error:
        raise InputError(f"No inference {mode!r}. Use {', '.join(Inference)}.") from error


def _check(settings: Settings, old: Record) -> None:
    """Refuse bad names or a bad model before any long work."""
    if new := settings.names - old.settings.names:
        from kgbuild.corpus.names import group_names

        group_names(sorted(new))
    if settings.model and settings.model != old.settings.model:
        from kgbuild.labelling.model import Model

        Model.load(Path(settings.model))


def _read(
    session: Session, settings: Settings, paths: Set[str], streams: Sequence[str], *, wiki: bool
) -> tuple[Record, Listing]:
    """Read every source, old and new."""
    old, reader = session.old, session.reader
    files = [reading for reading in old.readings if not reading.title]
    held = reader.held(reading for reading in old.readings if reading.title)
    starter = not (settings.sources or held or streams or wiki)
    if starter != old.starter:
        settings, files = replace(settings, dropped=frozenset()), []
    sources = {absolute(STARTER)} if starter else settings.sources
    ignored = settings.ignored | {absolute(STARTER_NAMES)}
    listing = list_sources(sources, ignored, {reading.origin for reading in files})
    piped = [reading for stream in streams for reading in reader.stream(stream)]
    readings = reader.files(listing, files)
    if (paths or streams) and not piped:
        _require_text(session, paths, streams, listing)
    # A file that never gave any text is not worth a complaint in every later build.
    useless = {p.source for p in reader.problems if not p.kept}.intersection(listing.files)
    settings = replace(settings, sources=settings.sources - listing.deleted - useless)
    return session.plan(settings, [*readings, *held, *piped], starter=starter), listing


def _require_text(
    session: Session, paths: Set[str], streams: Sequence[str], listing: Listing
) -> None:
    """Stop, leaving the store as it was, if every source given is bad."""
    problems = [
        p for p in session.reader.problems if p.source in streams or within(p.source, paths)
    ]
    failed = {problem.source for problem in problems}
    good = [file for file in listing.files if file not in failed]
    real = {os.path.realpath(path) for path in paths}
    if any(within(file, paths) or within(os.path.realpath(file), real) for file in good):
        return
    if problems:
        raise InputError("\n".join([*(p.message for p in problems), "Nothing was built."]))
    if not any(within(reading.origin, paths) for reading in session.old.readings):
        raise InputError(
            f"There is no document in {', '.join(sorted(map(shown, paths)))}. "
            f"kgbuild reads files that end in {' '.join(sorted(SUFFIXES))}"
        )


def _gather(session: Session, record: Record, wiki: bool | str, names: Set[str]) -> Record:
    """Fetch pages for the names just given, or for all of the store's if none was."""
    from kgbuild.corpus.names import name_key
    from kgbuild.corpus.wiki.pages import WIKIPEDIA

    if not record.readings and not record.settings.names:
        raise InputError("A wiki is searched by name. Give one, as in -p evaporation.")
    asked = set(map(name_key, names))
    labels = [p.label for p in session.processes(record) if not asked or name_key(p.label) in asked]
    url = WIKIPEDIA if wiki is True else str(wiki)
    pages = session.reader.wiki(url, labels, session.progress)
    searches = {(url, name_key(label)) for label in labels}
    kept = [r for r in record.readings if (r.wiki, name_key(r.gathered_for)) not in searches]
    return session.plan(record.settings, [*kept, *pages], starter=False)


def _note_replacements(session: Session, record: Record) -> None:
    old = session.old
    if old.starter and not record.starter:
        session.notes.append("Your text has replaced the starter corpus.")
    elif old.processes and record.settings.names and not old.settings.names:
        session.notes.append(
            f"Your names have replaced the {len(old.processes)} processes that kgbuild chose. "
            "`kgbuild build --discover` brings those back."
        )
