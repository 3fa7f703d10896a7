"""The command line: a thin shell over the Python API."""

import gc
import pkgutil
import sys
from importlib import import_module

from kgbuild.cli import commands
from kgbuild.cli.app import app
from kgbuild.errors import KgbuildError

for _module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    import_module(_module.name)


def main() -> None:
    """Run a command, turning an error that the user can mend into a message."""
    try:
        app(prog_name="kgbuild")
    except KgbuildError as error:
        sys.exit(f"Error: {error}")
    finally:
        gc.freeze()  # or Python would search all that was imported for garbage on its way out
