import pytest

from kgbuild.graph.store import StoreReader
from kgbuild.recognition.recognizer import Recognizer


@pytest.fixture(scope="session")
def generation(starter_store):
    return StoreReader(starter_store).current()


@pytest.fixture(scope="session")
def recognizer(generation):
    return Recognizer(generation)
