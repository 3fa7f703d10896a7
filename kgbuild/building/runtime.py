"""Speed-ups that change a whole process, so that only a process of our own may have them."""

import gc
import os
import sys

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "BLIS")}
"""Workers already fill the cores, and the matrices are too small to share."""
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
_dedicated = False


def dedicate() -> None:
    """Declare, before NumPy is imported, that this process does nothing but build."""
    global _dedicated
    _dedicated = True
    os.environ.update(ONE_THREAD)
    collect_rarely()


def may_fork() -> bool:
    """Tell whether workers can be forked, which a caller's threads or macOS would make unsafe."""
    return _dedicated and sys.platform == "linux"


def collect_rarely() -> None:
    """Spare this process the garbage collector's passes over spaCy's many objects."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
