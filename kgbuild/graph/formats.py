"""The formats in which answers and graphs are written, and what keeps text as text in them."""

import csv
import io
import re
from collections.abc import Callable, Iterable

RESULT_TYPES = {
    "json": "application/sparql-results+json",
    "xml": "application/sparql-results+xml",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
}
"""Media types for SELECT and ASK."""
GRAPH_TYPES = {
    "turtle": "text/turtle",
    "ntriples": "application/n-triples",
    "jsonld": "application/ld+json",
    "rdfxml": "application/rdf+xml",
}
"""Media types for CONSTRUCT, DESCRIBE and exports."""

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_SPACES = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))
_FORMULA = re.compile(r"'*(?![+-][0-9.]+(?:[eE][+-]?[0-9]+)?\Z)\s*[=+@-]")
_CHUNK = 1 << 16


class Chunks(io.RawIOBase):
    """A file that hands on what is written to it in large pieces. `rest` gives the last one."""

    def __init__(self, send: Callable[[bytes], object], media_type: str = "") -> None:
        self._send = send
        self._xml = media_type.endswith("xml")
        self._buffer = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._buffer += data
        if len(self._buffer) >= _CHUNK:
            # Cut between characters, or one that XML forbids could slip through in halves.
            end = len(self._buffer) - 1
            while self._buffer[end] & 0xC0 == 0x80:
                end -= 1
            self._send(self._take(end))
        return len(data)

    def rest(self) -> bytes:
        """Give what has not been handed on."""
        return self._take(len(self._buffer))

    def _take(self, end: int) -> bytes:
        data = bytes(self._buffer[:end])
        del self._buffer[:end]
        if self._xml:
            data = data.translate(_SPACES).replace(b"\r", b"&#13;")
            data = data.replace("\ufffe".encode(), b" ").replace("\uffff".encode(), b" ")
        return data


def media_types(format: str) -> tuple[str, ...]:
    """Give what a format's name means for a table, for a graph, or for both."""
    graph_format = {"json": "jsonld", "xml": "rdfxml"}.get(format, format)
    return tuple(filter(None, (RESULT_TYPES.get(format), GRAPH_TYPES.get(graph_format))))


def printable(text: str) -> str:
    """Put a space for each character that XML forbids or a terminal obeys. Offsets still hold."""
    return _UNPRINTABLE.sub(" ", text)


def as_cell(text: str) -> str:
    """Keep a spreadsheet from running text as a formula.

    >>> as_cell("=1+1"), as_cell("-4.5"), from_cell(as_cell("'=1+1"))
    ("'=1+1", '-4.5', "'=1+1")
    """
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(text: str) -> str:
    """Undo `as_cell`."""
    return text.removeprefix("'") if _FORMULA.match(text) else text


def write_table(rows: Iterable[Iterable[str]], write: Callable[[bytes], object]) -> None:
    """Write CSV that is safe to open in a spreadsheet."""

    class Encoder:
        def write(self, line: str) -> None:
            write(line.encode())

    csv.writer(Encoder()).writerows(map(as_cell, row) for row in rows)
