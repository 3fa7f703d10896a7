"""A user's list of process names, typed or saved from a spreadsheet."""

from pathlib import Path

from kgbuild.files import read_text


def read_process_list(path: Path) -> list[str]:
    """Give the distinct names in a list, in order."""
    lines = (line.partition("#")[0] for line in read_text(path).split("\n"))
    names = (name.strip() for line in lines for name in line.split(","))
    return list(dict.fromkeys(filter(None, names)))
