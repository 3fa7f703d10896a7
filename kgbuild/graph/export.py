"""Writing the graph out. The same triples always give the same bytes."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import IO, Any

import pyoxigraph as ox

from kgbuild.errors import InputError
from kgbuild.graph.formats import GRAPH_TYPES, Chunks
from kgbuild.graph.store import Generation
from kgbuild.graph.vocabulary import KINDS, PREFIXES, iri

FORMATS = (*GRAPH_TYPES, "csv")
_SUFFIXES = {
    ".nt": "ntriples",
    ".jsonld": "jsonld",
    ".json": "jsonld",
    ".rdf": "rdfxml",
    ".xml": "rdfxml",
    ".owl": "rdfxml",
    ".csv": "csv",
}


def export(generation: Generation, output: Path | IO[bytes], format: str | None = None) -> None:
    """Write a graph in a format, which is otherwise the one that the file's suffix names."""
    suffix = output.suffix.lower() if isinstance(output, Path) else ""
    format = format or _SUFFIXES.get(suffix, "turtle")
    if format not in FORMATS:
        raise InputError(f"There is no export format {format!r}. Use {', '.join(FORMATS)}.")
    if isinstance(output, Path):
        try:
            with _replacing(output) as file:
                export(generation, file, format)
        except (OSError, RuntimeError) as error:  # the latter for a loop of symbolic links
            cause = getattr(error, "strerror", None) or error
            raise InputError(
                f"Cannot write {output}: {cause}. Check the path and the free space."
            ) from error
    elif format == "csv":
        from kgbuild.graph.fact_table import write_facts
        from kgbuild.graph.profiles import read_profiles

        write_facts(read_profiles(generation.store, sentences=False), output)
    elif format == "ntriples":
        with generation.triples.open("rb") as triples:
            shutil.copyfileobj(triples, output)
    else:
        write = partial(_write_xml, output) if format == "rdfxml" else output.write
        chunks: Any = Chunks(write, GRAPH_TYPES[format])
        quads = ox.parse(path=generation.triples, format=ox.RdfFormat.N_TRIPLES, lenient=True)
        prefixes = PREFIXES | (_node_prefixes(generation.triples) if format == "turtle" else {})
        ox.serialize(
            quads, chunks, ox.RdfFormat.from_media_type(GRAPH_TYPES[format]), prefixes=prefixes
        )
        write(chunks.rest())


def _write_xml(output: IO[bytes], chunk: bytes) -> None:
    # Oxigraph writes this, which is not XML, for a property whose IRI ends in no XML name.
    if b"</oxprefix:>" in chunk:
        raise InputError(
            "RDF/XML cannot write a loaded property whose IRI ends in a number or a mark. "
            "Export as Turtle."
        )
    output.write(chunk)


def _node_prefixes(path: Path) -> dict[str, str]:
    """Find the base in the triples themselves, so that a loaded copy exports alike."""
    if not path.stat().st_size:
        return {}
    with path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as triples:
        end = triples.find(f"> <{iri('rdf:type')}> <{iri('pk:Process')}> .\n".encode())
        subject = triples[triples.rfind(b"\n", 0, end) + 2 : end].decode() if end > 0 else ""
    base, found, _ = subject.rpartition("process/")
    return {kind: f"{base}{kind}/" for kind in KINDS if found}


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """Open a file whose old content stays until the new is whole."""
    if path.exists() and not path.is_file():  # a device or a pipe
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    draft = target.with_name(f".kgbuild-{os.urandom(8).hex()}")
    try:
        with draft.open("wb") as file:
            yield file
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
