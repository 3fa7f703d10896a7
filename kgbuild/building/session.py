"""A locked store, and the steps that `build` and `remove` share."""

from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from kgbuild.building.cache import Cache, key_of, open_cache
from kgbuild.building.fingerprint import fingerprint, folder_digest
from kgbuild.building.parcel import Parcel
from kgbuild.building.reading import Reader
from kgbuild.building.record import Reading, Record
from kgbuild.building.report import BuildReport, ProcessSummary, Skipped
from kgbuild.building.settings import Settings
from kgbuild.building.sources import AnyPath, absolute, shown
from kgbuild.building.tasks import ModelFiles
from kgbuild.building.workers import Workers
from kgbuild.corpus.process import Process
from kgbuild.errors import InputError, ModelError, StoreError
from kgbuild.graph.documents import Document, public_paths
from kgbuild.graph.editing import Draft, edit_store
from kgbuild.knowledge.profile import Profile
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
            self._keep_corrections(settings.corrections),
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
        documents = _latest(record.readings)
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

        settings, readings = record.settings, _latest(record.readings)
        parcel = self.workers.parcel(Path(settings.model)) if settings.model else None
        model = ModelFiles(record.model_digest, parcel)
        from_scratch = self.old.starter or self.old.fingerprint != record.fingerprint
        extraction = Extraction(self.cache, self.workers, model, settings.inference, from_scratch)
        documents = _documents(readings)
        profiles, counts = extraction.profiles(
            self.processes(record), {d.key: r for d, r in zip(documents, readings, strict=True)}
        )
        self.parsed = extraction.parsed
        self.progress("Writing the graph", 0, 1)
        profiles, unmatched = self._correct(profiles, record)
        summaries = (
            ProcessSummary(p.process.label, counts[p.process.label], len(p.facts)) for p in profiles
        )
        record = replace(record, processes=tuple(summaries), unmatched=unmatched)
        self.draft.set_built(describe(profiles, documents, settings.base))
        record.save(self.draft)
        self.cache.sync()
        self.written = record
        return record

    def _keep_corrections(self, path: str) -> str:
        """Copy the corrections into the cache, so that they outlive their file."""
        if not path:
            return ""
        try:
            content = Path(path).read_bytes()
        except OSError as error:
            cause = f"Cannot read the corrections {shown(path)}: {error.strerror}."
            remedy = "Put the file back, or `kgbuild remove` it."
            is_known = path == self.old.settings.corrections
            if not (is_known and self.cache.holds(self.old.corrections_key)):
                raise InputError(f"{cause} {remedy}") from error
            self.notes.append(f"{cause} Their last version still applies. {remedy}")
            return self.old.corrections_key
        key = key_of("corrections", content)
        if not self.cache.holds(key):
            from kgbuild.knowledge.corrections import read_corrections

            read_corrections(Path(path))
            self.cache.update([(key, content)])
        return key

    def _correct(
        self, profiles: list[Profile], record: Record
    ) -> tuple[list[Profile], tuple[str, ...]]:
        if not record.corrections_key:
            return profiles, ()
        from kgbuild.knowledge import corrections

        path = Path(record.settings.corrections)
        with Parcel(path, {path.name: self.cache[record.corrections_key]}).opened() as copy:
            rows = corrections.read_corrections(copy)
        unmatched = corrections.unmatched_corrections(profiles, rows)
        messages = tuple(f"{shown(path.name)}, {message}" for message in unmatched)
        return corrections.apply_corrections(profiles, rows), messages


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


def _latest(readings: Iterable[Reading]) -> list[Reading]:
    """Give each document once, though a wiki page may have been gathered for several names."""
    by_age = sorted(readings, key=lambda r: (r.origin, len(r.revision), r.revision))
    return list({reading.origin: reading for reading in by_age}.values())


def _texts(record: Record) -> dict[str, str]:
    return {shown(r.origin): r.digest or r.text for r in _latest(record.readings)}


def _documents(readings: Sequence[Reading]) -> list[Document]:
    """Name documents without their place on this machine, so that it changes no result."""
    paths = {r: r.origin.encode(errors="backslashreplace").decode() for r in readings}
    names = public_paths(Document(paths[r], 0) for r in readings if not r.title)
    return [
        Document(r.origin, r.sentences, r.title, r.origin if r.revision else "", r.revision)
        if r.title
        else Document(names[paths[r]], r.sentences)
        for r in readings
    ]
