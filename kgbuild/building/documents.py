"""The documents that a store's readings stand for in its graph."""

from collections.abc import Iterable, Sequence

from kgbuild.building.record import Reading
from kgbuild.graph.documents import Document, public_paths


def latest(readings: Iterable[Reading]) -> list[Reading]:
    """Give each document once, though a wiki page may have been gathered for several names."""
    by_age = sorted(readings, key=lambda r: (r.origin, len(r.revision), r.revision))
    return list({reading.origin: reading for reading in by_age}.values())


def name_documents(readings: Sequence[Reading]) -> list[Document]:
    """Name documents without their place on this machine, so that it changes no result."""
    paths = {r: r.origin.encode(errors="backslashreplace").decode() for r in readings}
    names = public_paths(Document(paths[r], 0) for r in readings if not r.title)
    return [
        Document(r.origin, r.sentences, r.title, r.origin if r.revision else "", r.revision)
        if r.title
        else Document(names[paths[r]], r.sentences)
        for r in readings
    ]
