import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def run():
    """Run the real command line and give the finished process."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "kgbuild", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", **options)

    return run


@pytest.fixture(scope="session")
def starter_store(tmp_path_factory, run):
    """A store built from the starter corpus. Copy it before changing it."""
    store = tmp_path_factory.mktemp("starter") / "store"
    built = run("build", "--store", store)
    assert built.returncode == 0, built.stderr
    return store


@pytest.fixture(scope="session")
def blocks():
    """Give the code blocks of one language from a page of the manual."""

    def blocks(page, language):
        text = (Path(__file__).parents[1] / "docs" / page).read_text("utf-8")
        return re.findall(rf"(?s)```{language}\n(.*?)```", text)

    return blocks
