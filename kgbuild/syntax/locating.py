"""Where the spaCy pipeline is: the one the user names, an installed one, or a copy fetched once."""

import asyncio
import hashlib
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from kgbuild.errors import ModelError

_NAME, _VERSION = "en_core_web_sm", "3.8.0"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_SETTING = "KGBUILD_SPACY_MODEL"
REMEDY = (
    f"Connect to the internet and run this again, or install {_NAME} {_VERSION} "
    f"(python -m spacy download {_NAME}), or set {_SETTING} to a folder that holds it."
)


def locate_pipeline() -> str:
    """Give the name or folder of the pipeline, fetching it on first use."""
    if named := os.environ.get(_SETTING):
        return named
    if find_spec(_NAME):
        return _NAME
    folder = user_cache_path("kgbuild") / f"{_NAME}-{_VERSION}"
    if not folder.is_dir():
        try:
            _fetch_now(folder)
        except Exception as error:  # rattler's errors share no base class
            raise ModelError(f"Cannot fetch the spaCy pipeline ({error}). {REMEDY}") from error
    return str(folder)


def _fetch_now(folder: Path) -> None:
    """A notebook's thread already runs an event loop, and cannot start a second."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        asyncio.run(_fetch(folder))
    else:
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _fetch(folder)).result()


async def _fetch(folder: Path) -> None:
    from rattler import Client, Gateway, package_streaming

    [records] = await Gateway().query(
        ["conda-forge"], ["noarch"], [f"spacy-model-{_NAME} =={_VERSION}"], recursive=False
    )
    record = next(r for r in records if r.sha256 and r.sha256.hex() == _SHA256)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        archive = Path(scratch, record.file_name)
        await package_streaming.download_to_path(Client(), record.url, archive)
        if hashlib.sha256(archive.read_bytes()).hexdigest() != _SHA256:
            raise ValueError("the download does not match its pinned SHA-256")
        package_streaming.extract(archive, Path(scratch, "package"))
        with suppress(OSError):  # another process fetched it first
            Path(scratch, "package", "site-packages", _NAME, folder.name).rename(folder)
