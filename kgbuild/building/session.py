"""A locked store, and the steps that `build` and `remove` share."""

from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from kgbuild.building.cache import Cache, open_cache
from kgbuild.building.correcting import correct, keep_corrections
from kgbuild.building.documents import latest, name_documents
from kgbuild.building.fingerprint import fingerprint, folder_digest
from kgbuild.building.reading import Reader
from kgbuild.building.record import Reading, Record
from kgbuild.building.report import BuildReport, ProcessSummary, Skipped
from kgbuild.building.settings import Settings
from kgbuild.building.sources import AnyPath, absolute, shown
from kgbuild.building.tasks import ModelFiles
from kgbuild.building.workers import Workers
from kgbuild.corpus.process import Process
from kgbuild.errors import InputError, ModelError, StoreError
from kgbuild.graph.editing import Draft, edit_store
from kgbuild.progress import Progress
from kgbuild.resources import DATA

STARTER = DATA / "starter"
STARTER_NAMES = STARTER / "processes.txt"


@dataclass
class Session:
    """One change to a store."""

    store: Path
    draft: Draft
    cache: Cache
    workers: Workers
    progress: Progress
    old: Record
    reader: Reader
    notes: list[str] = field(default_factory=list)
    parsed: int = 0
    written: Record | None = None

    def plan(self, settings: Settings, readings: Iterable[Reading], *, starter: bool) -> Record:
        """Note everything that the next graph depends on."""
        distinct = {(reading.origin, reading.gathered_for): reading for reading in readings}
        return Record(
            str(self.store),
            settings,
            tuple(distinct[key] for key in sorted(distinct)),
            starter,
            fingerprint(),
            _model_digest(settings.model),
            keep_corrections(settings.corrections, self.old, self.cache, self.notes),
        )

    def processes(self, record: Record) -> list[Process]:
        """Give the user's processes, or else the starter corpus's or those discovered."""
        from kgbuild.building.extraction import Extraction
        from kgbuild.corpus.names import group_names, name_key
        from kgbuild.corpus.process_list import read_process_list

        if record.settings.names:
            return group_names(sorted(record.settings.names))
        if record.starter:
            names = read_process_list(STARTER_NAMES)
        else:
            # Pages gathered for discovered names must not change what is discovered next time.
            own = [reading for reading in record.readings if not reading.gathered_for]
            names = Extraction(self.cache, self.workers).discover(own or record.readings)
        dropped = set(map(name_key, record.settings.dropped))
        return group_names(name for name in names if name_key(name) not in dropped)

    def finish(self, record: Record, skipped: Sequence[Skipped] = ()) -> BuildReport:
        """Bring the graph up to a record, unless it is there already."""
        changed = record != self.old
        record = self._write(record) if changed else self.old
        before = {} if self.old.starter and not record.starter else _texts(self.old)
        after = _texts(record)
        documents = latest(record.readings)
        return BuildReport(
            self.store,
            documents=len(documents),
            sentences=sum(reading.sentences for reading in documents),
            processes=record.processes,
            starter=record.starter,
            discovered=not record.starter and not record.settings.names,
            changed=changed,
            read=tuple(origin for origin in after if before.get(origin) != after[origin]),
            removed=tuple(origin for origin in before if origin not in after),
            parsed=self.parsed,
            skipped=tuple(skipped),
            problems=tuple(self.reader.problems),
            notes=(*self.notes, *record.unmatched),
        )

    def _write(self, record: Record) -> Record:
        from kgbuild.building.extraction import Extraction
        from kgbuild.graph.triples import describe

        settings, readings = record.settings, latest(record.readings)
        parcel = self.workers.parcel(Path(settings.model)) if settings.model else None
        model = ModelFiles(record.model_digest, parcel)
        from_scratch = self.old.starter or self.old.fingerprint != record.fingerprint
        extraction = Extraction(self.cache, self.workers, model, settings.inference, from_scratch)
        documents = name_documents(readings)
        profiles, counts = extraction.profiles(
            self.processes(record), {d.key: r for d, r in zip(documents, readings, strict=True)}
        )
        self.parsed = extraction.parsed
        self.progress("Writing the graph", 0, 1)
        profiles, unmatched = correct(profiles, record, self.cache)
        summaries = (
            ProcessSummary(p.process.label, counts[p.process.label], len(p.facts)) for p in profiles
        )
        record = replace(record, processes=tuple(summaries), unmatched=unmatched)
        self.draft.set_built(describe(profiles, documents, settings.base))
        record.save(self.draft)
        self.cache.sync()
        self.written = record
        return record


@contextmanager
def open_session(
    store: AnyPath, jobs: int | None, scheduler: str | None, progress: Progress
) -> Iterator[Session]:
    """Lock a store until the block ends, and then publish what was written."""
    if jobs is not None and jobs < 1:
        raise InputError(f"Cannot work with {jobs} jobs. Give 1 or more, or none for every core.")
    path = Path(absolute(store))
    with (
        edit_store(path) as draft,
        open_cache(draft.cache) as cache,
        Workers(jobs, scheduler, progress) as workers,
    ):
        reader = Reader(cache, workers, draft.cache)
        session = Session(path, draft, cache, workers, progress, Record.load(draft, path), reader)
        yield session
    if session.written:
        if stale := cache.unwanted():
            _sweep(path, session.written, stale)
        progress("Writing the graph", 1, 1)


def _sweep(store: Path, record: Record, keys: Set[str]) -> None:
    """Delete stale work, now that no crash can bring back the graph that needed it."""
    # If another build has got in first, its own sweep will do.
    with suppress(StoreError), edit_store(store, wait=0) as draft:
        if Record.load(draft, store) == record:
            with open_cache(draft.cache) as cache:
                cache.delete(keys)


def _model_digest(folder: str) -> str:
    if not folder:
        return ""
    if not Path(folder).is_dir():
        raise ModelError(
            f"The store's model {shown(folder)} is no longer there. Put it back, "
            "name another with --model, or `kgbuild remove` it to use the shipped one."
        )
    return folder_digest(Path(folder))


def _texts(record: Record) -> dict[str, str]:
    return {shown(r.origin): r.digest or r.text for r in latest(record.readings)}
