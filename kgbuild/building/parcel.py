"""A file or folder for a worker, which on a cluster may not share this machine's disk."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Parcel:
    """A path, with the content of the files at or below it when they have to travel."""

    path: Path
    files: dict[str, bytes] | None = None

    @classmethod
    def packed(cls, path: Path) -> "Parcel":
        """Take the content along."""
        files = filter(Path.is_file, path.rglob("*")) if path.is_dir() else [path]
        return cls(path, {f.relative_to(path.parent).as_posix(): f.read_bytes() for f in files})

    @contextmanager
    def opened(self) -> Iterator[Path]:
        """Give a path on this machine."""
        if self.files is None:
            yield self.path
            return
        with tempfile.TemporaryDirectory(prefix="kgbuild-") as folder:
            for name, content in self.files.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(content)
            yield Path(folder, self.path.name)
