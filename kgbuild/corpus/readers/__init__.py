"""Documents of any supported format as paragraphs of English prose."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.prose import prose
from kgbuild.errors import InputError

_FORMATS = {
    "text": ".txt .text",
    "markdown": ".md .markdown .mdown .rmd .qmd",
    "records": ".jsonl .ndjson",
}
_MODULES = {suffix: module for module, suffixes in _FORMATS.items() for suffix in suffixes.split()}
SUFFIXES = frozenset({*_MODULES, ".gz"})


def is_document(path: Path) -> bool:
    """Tell by its name whether a file found in a folder is one to read."""
    return _suffix(path.name) in _MODULES and not path.name.startswith((".", "~$"))


def read_passages(path: Path, name: str = "") -> Iterator[Passage]:
    """Yield a document's paragraphs."""
    name = name or str(path)
    try:
        with path.open("rb") as stream:
            module = import_module(f"{__name__}.{_MODULES.get(_suffix(name), 'text')}")
            yield from prose(module.read(stream, name))
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from error


def _suffix(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix
