"""The documents that a graph was built from, named without their place on the machine."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Document:
    """A file or a wiki page."""

    key: str
    """What its mentions hold in ``Mention.document``: usually a path, which stays private."""
    sentences: int
    name: str = ""
    """Its title, if that is not the last part of the key."""
    url: str = ""
    revision: str = ""


def public_paths(documents: Iterable[Document]) -> dict[str, str]:
    """Give each key its file name, with just enough folders to tell namesakes apart.

    >>> keys = "/home/a/notes.txt", "/home/b/notes.txt", "/home/b/rain.md"
    >>> list(public_paths(Document(key, 1) for key in keys).values())
    ['a/notes.txt', 'b/notes.txt', 'rain.md']
    """
    parts = {document.key: _parts(document) for document in documents}
    paths: dict[str, str] = {}
    for length in range(1, max(map(len, parts.values()), default=0) + 1):
        holders = defaultdict(list)
        for key, names in parts.items():
            holders["/".join(names[-length:])].append(key)
        paths = {keys[0]: path for path, keys in holders.items() if len(keys) == 1} | paths
    twins = enumerate(sorted(parts.keys() - paths.keys()), start=1)
    paths |= {key: f"{parts[key][-1]} ({number})" for number, key in twins}
    return {key: paths[key] for key in parts}


def file_name(document: Document) -> str:
    """Give the name by which a reader knows a document."""
    return _parts(document)[-1]


def _parts(document: Document) -> list[str]:
    *folders, name = re.split(r"[/\\]+", document.key)
    return [*filter(None, folders), document.name or name]
