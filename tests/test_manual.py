"""The manual stays true: its examples run, its links lead somewhere, its reference is current."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import kgbuild

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_script(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {k: v for k, v in os.environ.items() if k != "KGBUILD_STORE"} | {"PATH": path}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_tutorial_runs(blocks, tmp_path):
    printed = run_script(["bash", "-ec", "".join(blocks("tutorial.md", "sh"))], tmp_path)
    assert "ore" in printed
    assert "moisture" in (tmp_path / "metals.ttl").read_text("utf-8")


def test_the_python_page_runs(blocks, tmp_path):
    printed = run_script([sys.executable, "-c", "".join(blocks("python.md", "python"))], tmp_path)
    assert "\nevaporation\n" in printed
    assert "('metal', 'result')" in printed


def test_the_cli_reference_is_current():
    code = "from scripts.cli_reference import *; print(reference() == PAGE.read_text('utf-8'))"
    assert run_script([sys.executable, "-c", code], ROOT) == "True\n"


@pytest.mark.parametrize("name", kgbuild.__all__)
def test_every_public_name_exists_and_is_documented(name):
    assert getattr(kgbuild, name).__doc__
    assert f"`{name}`" in (ROOT / "docs" / "python.md").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
