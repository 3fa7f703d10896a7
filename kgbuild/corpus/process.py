"""A process and the sentences that speak of it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Process:
    """A process with all its names."""

    label: str
    alternatives: tuple[str, ...] = ()
    broader: tuple[str, ...] = ()
    """Labels of the processes that this one is a kind of."""


@dataclass(frozen=True, slots=True)
class Mention:
    """A sentence that names a process, or that continues one which does."""

    process: str
    text: str
    document: str
    locator: str = ""
    promise: float = 0.0
    """How likely the sentence is to state a role, judged without parsing it."""
    topic: str = ""
    """Content words from around the sentence, which tell a name's senses apart."""
