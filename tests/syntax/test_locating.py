import asyncio
import socket
from pathlib import Path

import pytest

from kgbuild.errors import ModelError
from kgbuild.syntax import locating


@pytest.fixture(autouse=True)
def _first_use(monkeypatch, tmp_path):
    monkeypatch.delenv("KGBUILD_SPACY_MODEL", raising=False)
    monkeypatch.setattr(locating, "find_spec", lambda name: None)
    monkeypatch.setattr(locating, "user_cache_path", lambda name: tmp_path)


def test_offline_first_use_says_what_to_do(monkeypatch, tmp_path):
    async def unreachable(folder):
        raise socket.gaierror("Name or service not known")

    monkeypatch.setattr(locating, "_fetch", unreachable)
    with pytest.raises(ModelError, match=r"Cannot fetch.*Connect to the internet.*SPACY_MODEL"):
        locating.locate_pipeline()
    assert not list(tmp_path.iterdir())


def test_first_use_works_inside_an_event_loop(monkeypatch):
    async def fetch(folder):
        folder.mkdir()

    async def notebook_cell():
        return locating.locate_pipeline()

    monkeypatch.setattr(locating, "_fetch", fetch)
    assert Path(asyncio.run(notebook_cell())).is_dir()
