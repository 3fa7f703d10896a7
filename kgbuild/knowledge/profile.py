"""What is known of a process: the end of extraction, and the start of the graph."""

from dataclasses import dataclass

from kgbuild.corpus.process import Mention, Process
from kgbuild.role import Role


@dataclass(frozen=True, slots=True)
class Filler:
    """A concept that fills a role. One label is one node across all processes."""

    label: str
    alternatives: tuple[str, ...] = ()
    sense: str = ""
    """Its WordNet 3.0 synset as offset and part of speech (``14845743-n``), if it has one."""
    broader: tuple[str, ...] = ()
    """Labels of the classes that it belongs to, nearest first."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """A span of a sentence that states a fact."""

    mention: Mention
    start: int
    end: int
    score: float


@dataclass(frozen=True, slots=True)
class Fact:
    """A filler in a role of a process."""

    role: Role
    filler: Filler
    rank: int
    confidence: float
    support: int
    """The number of distinct sentences that state it."""
    typical: bool
    """Whether it is sure enough for the direct property (``pk:undergoer`` and the others)."""
    evidence: tuple[Evidence, ...]
    """Its best spans, best first. Only a fact that the user added can have none."""
    corrected: bool = False
    """Whether the user's corrections added or changed it."""


@dataclass(frozen=True, slots=True)
class Profile:
    """A process with its facts, in order of role and rank."""

    process: Process
    facts: tuple[Fact, ...]
    sentences: tuple[Mention, ...] = ()
    """The sentences that name it, in any sense and with or without a fact, for recognition."""
