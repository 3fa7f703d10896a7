"""Users' small files as text and as JSON Lines records."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kgbuild.errors import InputError


def decode(data: bytes) -> str:
    """Turn bytes into text, as UTF-8, UTF-16 with a BOM or Windows-1252."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def read_text(path: Path) -> str:
    """Read a text file, or standard input for ``-``, with every line ending as ``\\n``."""
    try:
        text = decode(sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if "\0" in text:
        raise InputError(f"{path} is a binary file. Save it as text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_records(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each object of a JSON Lines file after its place, ``file:line``, for messages."""
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line.strip():
            continue
        place = f"{path}:{number}"
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{place} is not JSON ({error}). Write one object a line.") from error
        if not isinstance(record, dict):
            raise InputError(f"{place} is not a JSON object. Write one object a line.")
        yield place, record
