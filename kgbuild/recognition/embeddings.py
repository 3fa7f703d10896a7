"""Embeddings of a graph's sentences, computed when first needed and kept in the user's cache."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from kgbuild.recognition.encoder import WIDTH, Encoder

_MOST_KEPT = 300_000
"""About 300 MB. The oldest go first."""


def embed_sentences(encoder: Encoder, texts: Sequence[str]) -> NDArray[np.float32]:
    """Give a row for each text, the same whether or not the cache can be read and written."""
    keys = [blake2b(text.encode(errors="replace"), digest_size=12).digest() for text in texts]
    rows: dict[bytes, bytes] = {}
    with suppress(OSError, sqlite3.Error), closing(_connect(encoder)) as cache:
        for key in keys:
            rows.update(cache.execute("SELECT key, vector FROM embeddings WHERE key = ?", [key]))
    if missing := {key: text for key, text in zip(keys, texts, strict=True) if key not in rows}:
        vectors = encoder.encode(list(missing.values())).astype(np.float16)
        fresh = [(key, vector.tobytes()) for key, vector in zip(missing, vectors, strict=True)]
        rows.update(fresh)
        with suppress(OSError, sqlite3.Error), closing(_connect(encoder)) as cache, cache:
            cache.executemany("INSERT OR IGNORE INTO embeddings VALUES (?, ?)", fresh)
            cache.execute(
                "DELETE FROM embeddings WHERE rowid <= last_insert_rowid() - ?", [_MOST_KEPT]
            )
    stacked = np.frombuffer(b"".join(rows[key] for key in keys), dtype=np.float16)
    return stacked.reshape(len(texts), WIDTH).astype(np.float32)


def _connect(encoder: Encoder) -> sqlite3.Connection:
    folder = user_cache_path("kgbuild", ensure_exists=True)
    cache = sqlite3.connect(folder / f"embeddings-{encoder.fingerprint}.sqlite", timeout=1)
    cache.execute("CREATE TABLE IF NOT EXISTS embeddings (key BLOB UNIQUE, vector BLOB)")
    return cache
