"""A benchmark's results as a table."""

from collections.abc import Iterable, Sequence

from kgbuild.cli.output import table


def show(title: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print a table under its title."""
    print(f"\n{title}", *table(columns, rows), sep="\n", flush=True)


def percentages(shares: Iterable[float]) -> list[str]:
    """Write shares of 1 to a tenth of a percent."""
    return [f"{100 * share:.1f}" for share in shares]
