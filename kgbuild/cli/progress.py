"""Progress bars on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from kgbuild.progress import Progress, silent


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Draw a bar for each stage reported, when a person is watching."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bars:
        tasks: dict[str, progress.TaskID] = {}

        def report(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage)
            bars.update(tasks[stage], completed=done, total=total)

        yield report
