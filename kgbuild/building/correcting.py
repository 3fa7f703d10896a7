"""The user's corrections in a build: kept in the store, and applied to every new graph."""

from pathlib import Path

from kgbuild.building.cache import Cache, key_of
from kgbuild.building.parcel import Parcel
from kgbuild.building.record import Record
from kgbuild.building.sources import shown
from kgbuild.errors import InputError
from kgbuild.knowledge.profile import Profile


def keep_corrections(path: str, old: Record, cache: Cache, notes: list[str]) -> str:
    """Copy the corrections into the cache, so that they outlive their file."""
    if not path:
        return ""
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        cause = f"Cannot read the corrections {shown(path)}: {error.strerror}."
        remedy = "Put the file back, or `kgbuild remove` it."
        is_known = path == old.settings.corrections
        if not (is_known and cache.holds(old.corrections_key)):
            raise InputError(f"{cause} {remedy}") from error
        notes.append(f"{cause} Their last version still applies. {remedy}")
        return old.corrections_key
    key = key_of("corrections", content)
    if not cache.holds(key):
        from kgbuild.knowledge.correction_file import read_corrections

        read_corrections(Path(path))
        cache.update([(key, content)])
    return key


def correct(
    profiles: list[Profile], record: Record, cache: Cache
) -> tuple[list[Profile], tuple[str, ...]]:
    """Apply the kept corrections, and give a message for each that matched nothing."""
    if not record.corrections_key:
        return profiles, ()
    from kgbuild.knowledge.correction_file import read_corrections
    from kgbuild.knowledge.corrections import apply_corrections, unmatched_corrections

    path = Path(record.settings.corrections)
    with Parcel(path, {path.name: cache[record.corrections_key]}).opened() as copy:
        rows = read_corrections(copy)
    unmatched = unmatched_corrections(profiles, rows)
    messages = tuple(f"{shown(path.name)}, {message}" for message in unmatched)
    return apply_corrections(profiles, rows), messages
