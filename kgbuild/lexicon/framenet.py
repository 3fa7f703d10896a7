"""The FrameNet 1.7 frames that a word evokes."""

from functools import lru_cache

from kgbuild.lexicon.tables import lemma_key, select


@lru_cache(maxsize=1 << 15)
def frames(lemma: str, pos: str) -> tuple[str, ...]:
    """Name a lemma's frames, the most annotated first. ``pos`` is ``n``, ``v`` or ``a``.

    >>> "Change_of_phase" in frames("melt", "v")
    True
    """
    rows = select("SELECT frames FROM frames WHERE lemma = ? AND pos = ?", lemma_key(lemma), pos)
    return tuple(rows[0][0].split()) if rows else ()
