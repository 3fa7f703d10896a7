"""A document's bytes: unpacked, within the size limits, and recognised by their content."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import SEEK_END
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from kgbuild.errors import InputError
from kgbuild.files import decode

MEGABYTE = 1_000_000
LARGEST_FILE = 2000 * MEGABYTE
LARGEST_MARKUP = 100 * MEGABYTE
"""HTML and XML are parsed whole, into about ten times their size."""
LARGEST_RATIO = 100
"""Prose packs to about a third of its size. Past this ratio and 100 MB, it is a bomb."""
_HEAD = 4096
_SIGNS = {
    "markdown": r"---\r?\n\w+:",
    "html": r"(?:<[?!][^>]*>\s*)*<(?i:!doctype html|html|head|body|p|div|h1)[\s>]",
    "xml": r"<(?:\?xml|!DOCTYPE|article|book|document)\b",
    "records": r'\{\s*"',
}
_MARKDOWN = re.compile(r"^#{1,6} \w|^```|\]\(\S+\)|\*\*\w", re.MULTILINE)


@contextmanager
def opened(path: Path, name: str) -> Iterator[BinaryIO]:
    """Open a document as a seekable stream, unpacking it if it is gzipped."""
    if path.exists() and not path.is_file():
        raise InputError(f"{name} is not a regular file. Name a document.")
    with path.open("rb") as stream:
        size = check_size(stream, name, LARGEST_FILE)
        if _head(stream)[:2] != b"\x1f\x8b":
            yield stream
            return
        with TemporaryFile() as unpacked:
            try:
                with gzip.open(stream) as packed:
                    while block := packed.read(MEGABYTE):
                        unpacked.write(block)
                        _check_unpacked(unpacked.tell(), size, name)
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise corrupt(name, "gzip", error) from error
            check_size(unpacked, name, LARGEST_FILE)
            yield unpacked


@contextmanager
def archive(stream: BinaryIO, name: str, kind: str) -> Iterator[ZipFile]:
    """Open a zip container whose contents are within the limits, and name any damage in it."""
    size = check_size(stream, name, LARGEST_FILE)
    try:
        with ZipFile(stream) as container:
            members = container.infolist()
            if any(member.flag_bits & 1 for member in members):
                raise encrypted(name)
            _check_unpacked(sum(member.file_size for member in members), size, name)
            markup = sum(m.file_size for m in members if m.filename.endswith(("ml", "htm")))
            if markup > LARGEST_MARKUP:
                raise _too_large(name, LARGEST_MARKUP)
            yield container
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        NotImplementedError,
        ValueError,
    ) as error:
        raise corrupt(name, kind, error) from error


def check_size(stream: BinaryIO, name: str, limit: int) -> int:
    """Rewind a stream and give its size, which must be neither nothing nor past the limit."""
    size = stream.seek(0, SEEK_END)
    stream.seek(0)
    if size > limit:
        raise _too_large(name, limit)
    if size < _HEAD and not decode(_head(stream)).strip():
        raise InputError(f"{name} is empty. Add text to it or leave it out.")
    return size


def recognize(stream: BinaryIO, name: str, claimed: str | None) -> str:
    """Name a stream's format: by its signature, else as its suffix claims, else by its looks."""
    head = _head(stream)
    if head.lstrip().startswith(b"%PDF-"):
        return "pdf"
    if head.startswith(b"PK\3\4") and claimed not in {"docx", "epub"}:
        with archive(stream, name, "zip") as container:
            members = container.namelist()
        if "META-INF/container.xml" in members or "word/document.xml" in members:
            return "docx" if "word/document.xml" in members else "epub"
        raise InputError(f"{name} is a binary zip archive. Unpack it, or save it as DOCX or CSV.")
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            f"{name} is an encrypted or old-format Office file. Save it as DOCX with no password."
        )
    if head.startswith(b"{\\rtf"):
        raise InputError(f"{name} is RTF, which kgbuild does not read. Save it as DOCX or text.")
    if claimed not in {None, "xml"}:
        return claimed
    text = decode(head).lstrip()
    signs = (kind for kind, sign in _SIGNS.items() if re.match(sign, text))
    return next(signs, claimed or ("markdown" if _MARKDOWN.search(text) else "text"))


def corrupt(name: str, kind: str, cause: object) -> InputError:
    """Make the error for a damaged file."""
    return InputError(f"{name} is corrupt or not {kind} ({cause}). Save or download it again.")


def encrypted(name: str) -> InputError:
    """Make the error for a file that needs a password or a key."""
    return InputError(f"{name} is encrypted. Save a copy without its password or copy protection.")


def _head(stream: BinaryIO) -> bytes:
    stream.seek(0)
    head = stream.read(_HEAD)
    stream.seek(0)
    return head


def _check_unpacked(size: int, packed: int, name: str) -> None:
    limit = min(LARGEST_FILE, max(LARGEST_MARKUP, LARGEST_RATIO * packed))
    if size > limit:
        raise InputError(
            f"{name} is too large: it unpacks past the size limit of {limit // MEGABYTE:,} MB. "
            "If it is a real document, unpack or split it."
        )


def _too_large(name: str, limit: int) -> InputError:
    return InputError(
        f"{name} is too large: the size limit is {limit // MEGABYTE:,} MB. Split it into parts."
    )
