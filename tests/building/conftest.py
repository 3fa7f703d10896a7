import pytest

from kgbuild.building import workers
from kgbuild.graph.store import StoreReader

TEXTS = {
    "rain.txt": "Evaporation is the process by which liquid water changes into water vapor. "
    "Heat from the sun causes evaporation.\n\nCondensation turns water vapor into droplets.",
    "leaves.md": "# Leaves\n\nDuring photosynthesis, plants use sunlight to convert carbon dioxide "
    "into glucose. Photosynthesis produces oxygen.\n\nWind speeds up the evaporation of sweat.",
    "rocks.txt": "Erosion is the process by which rivers carry away soil. Wind causes erosion. "
    "Heat from the sun causes evaporation.",
}


@pytest.fixture(scope="session")
def texts():
    return TEXTS


@pytest.fixture(scope="session")
def names():
    return ["evaporation", "photosynthesis", "erosion"]


@pytest.fixture
def docs(tmp_path):
    folder = tmp_path / "docs"
    folder.mkdir()
    for name, text in TEXTS.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store"


@pytest.fixture(scope="session")
def triples():
    """Give a store's whole graph as sorted N-Triples."""
    return lambda store: StoreReader(store).current().triples.read_text("utf-8")


@pytest.fixture(autouse=True, scope="session")
def _in_this_process():
    """Spare each small build the start of workers, unless a test asks for them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "WORTH_SHARING", 1e9)
        yield
