"""What a build or a removal did."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Problem:
    """A source that could not be read."""

    source: str
    message: str
    """Its name, the cause and the remedy."""
    kept: bool = False
    """Whether the graph still has the facts of an earlier reading."""


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something in a folder that is not a document."""

    path: str
    reason: str


@dataclass(frozen=True, slots=True)
class ProcessSummary:
    """How much was learnt of a process."""

    label: str
    sentences: int
    """The sentences that it was learnt from."""
    facts: int


@dataclass(frozen=True, slots=True)
class BuildReport:
    """The graph as it now stands, and how it got there."""

    store: Path
    documents: int
    sentences: int
    processes: tuple[ProcessSummary, ...]
    starter: bool
    """Whether the text is the starter corpus, for want of any source."""
    discovered: bool
    """Whether the processes were discovered, for want of any name."""
    changed: bool
    """False if the store was already up to date."""
    read: tuple[str, ...] = ()
    """The documents that are new or changed."""
    removed: tuple[str, ...] = ()
    """The documents that left the graph."""
    parsed: int = 0
    """The sentences that this build had to parse."""
    skipped: tuple[Skipped, ...] = ()
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()
    """What else the user should know, such as a correction that matched nothing."""

    @property
    def ok(self) -> bool:
        """Whether every source could be read."""
        return not self.problems

    @property
    def empty(self) -> tuple[ProcessSummary, ...]:
        """The processes that got no fact."""
        return tuple(process for process in self.processes if not process.facts)
