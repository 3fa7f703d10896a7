"""Write docs/cli.md from the commands' own help: python -m scripts.cli_reference"""

from pathlib import Path

from typer.main import get_group
from typer.testing import CliRunner

from kgbuild.cli import app

PAGE = Path(__file__).parents[1] / "docs" / "cli.md"


def reference() -> str:
    """Give the page."""
    sections = ["# Command line\n\nGenerated from `--help` by `python -m scripts.cli_reference`.\n"]
    for command in ["", *sorted(get_group(app).commands)]:
        arguments = [*command.split(), "--help"]
        shown = CliRunner().invoke(app, arguments, prog_name="kgbuild", terminal_width=96).output
        sections.append(f"## {command or 'kgbuild'}\n\n```text\n{shown}```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
