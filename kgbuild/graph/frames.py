"""How the pool and its workers mark off messages on a pipe."""

import struct
from typing import IO

JOB, MEDIA_TYPE, CHUNK, END, ERROR, CLOSED = range(6)
_HEADER = struct.Struct("<BQ")


def write_frame(pipe: IO[bytes], kind: int, content: bytes) -> None:
    """Send a message. A media type waits for the frame after it, which saves a wake-up."""
    pipe.write(_HEADER.pack(kind, len(content)))
    pipe.write(content)
    if kind != MEDIA_TYPE:
        pipe.flush()


def read_frame(pipe: IO[bytes]) -> tuple[int, bytes]:
    """Wait for a message. Its kind is `CLOSED` if the other end went away first."""
    header = pipe.read(_HEADER.size)
    if len(header) < _HEADER.size:
        return CLOSED, b""
    kind, length = _HEADER.unpack(header)
    content = pipe.read(length)
    return (kind, content) if len(content) == length else (CLOSED, b"")
