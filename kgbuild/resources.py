"""Where the ontology, the query templates and the data files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the three folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
ONTOLOGY = _ROOT / "ontology"
QUERIES = _ROOT / "queries"
DEFAULT_STORE = Path("kgbuild-store")
