"""Documents of any supported format as paragraphs of English prose."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers.language import english
from kgbuild.corpus.readers.prose import prose
from kgbuild.corpus.readers.source import opened, recognize
from kgbuild.errors import InputError

# Each format is a module here with `read(stream, name)`, imported on first use.
_FORMATS = {
    "text": ".txt .text",
    "markdown": ".md .markdown .mdown .rmd .qmd",
    "records": ".jsonl .ndjson",
    "table": ".csv .tsv",
    "html": ".html .htm .xhtml",
    "xml": ".xml .nxml .jats .cnxml",
    "epub": ".epub",
    "docx": ".docx",
    "pdf": ".pdf",
}
_MODULES = {suffix: module for module, suffixes in _FORMATS.items() for suffix in suffixes.split()}
SUFFIXES = frozenset({*_MODULES, ".gz"})


def is_document(path: Path) -> bool:
    """Tell by its name whether a file found in a folder is one to read."""
    return _claimed_format(path.name) is not None and not path.name.startswith((".", "~$"))


def read_passages(path: Path, name: str = "") -> Iterator[Passage]:
    """Yield a document's paragraphs, or raise an ``InputError``, perhaps after some of them.

    ``name`` stands for the path in messages and in choosing the format by suffix.
    """
    name = name or str(path)
    try:
        with opened(path, name) as stream:
            reader = import_module(f"{__name__}.{recognize(stream, name, _claimed_format(name))}")
            stream.seek(0)
            yield from english(prose(reader.read(stream, name)), name)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from error


def _claimed_format(name: str) -> str | None:
    return _MODULES.get(Path(name.lower().removesuffix(".gz")).suffix)
