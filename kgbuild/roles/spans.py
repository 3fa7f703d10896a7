"""Spans of a sentence: labelled by a person or a model, or waiting for inference."""

from dataclasses import dataclass

from kgbuild.role import Role


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a sentence with its role. Offsets count code points, end exclusive."""

    start: int
    end: int
    role: Role = Role.NONE
    score: float = 1.0


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence about a process. Without ``spans`` the labeller finds them."""

    process: str
    text: str
    spans: tuple[Span, ...] | None = None
    id: str | int = ""
    complete: bool = False
    """Whether every role is marked, so that any other span is known to have none."""


@dataclass(frozen=True, slots=True)
class Context:
    """What alignment compares of two candidates (Louvan et al. 2016, Table 3)."""

    lemmas: tuple[str, ...]
    tags: tuple[str, ...]
    head: str
    head_tag: str
    head_dependency: str
    parent: str
    parent_tag: str
    children: tuple[str, ...]
    child_tags: tuple[str, ...]
    child_dependencies: tuple[str, ...]
    path_dependencies: tuple[str, ...]
    """The dependency path from the head to the process's name."""
    path_tags: tuple[str, ...]
    verbs: tuple[str, ...]
    left_frames: tuple[str, ...]
    right_frames: tuple[str, ...]
    patterns: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Candidate:
    """A span that may fill a role."""

    start: int
    end: int
    scores: tuple[float, ...]
    """The probability of each of ``kgbuild.role.LABELS``."""
    group: int
    """Members of one list ("carbon dioxide and water") share this, and count as one span."""
    concept: str
    """The span as a short noun concept, or empty if it makes none."""
    verb: str
    """The span as an action's lemma, or empty if it makes none."""
    context: Context


@dataclass(frozen=True, slots=True)
class ScoredSentence:
    """A sentence with its candidates, ready for inference."""

    process: str
    text: str
    candidates: tuple[Candidate, ...]
    naming: str = ""
    """How it refers to its process: ``name``, ``narrowed name``, ``passive``, ``anaphor``..."""
