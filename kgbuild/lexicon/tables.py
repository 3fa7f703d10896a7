"""The read-only SQLite file that holds the WordNet and FrameNet tables."""

import os
import sqlite3
import threading
from typing import Any

from kgbuild.resources import DATA

LEXICON = DATA / "lexicon"
TABLES = LEXICON / "lexicon.sqlite"

_local = threading.local()


def select(statement: str, *parameters: str | int) -> list[Any]:
    """Run a look-up on this thread's own connection, which a forked child never inherits."""
    if getattr(_local, "pid", None) != os.getpid():
        _local.connection = sqlite3.connect(f"{TABLES.resolve().as_uri()}?immutable=1", uri=True)
        _local.pid = os.getpid()
    try:
        return list(_local.connection.execute(statement, parameters))
    except UnicodeEncodeError:  # a lone surrogate, which no entry has
        return []


def lemma_key(lemma: str) -> str:
    """Spell a lemma as the tables do: lower case, with single spaces."""
    return " ".join(lemma.lower().split())
