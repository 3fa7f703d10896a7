"""What every reader yields."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph of prose."""

    text: str
    locator: str = ""
    """The page or section, as a reader would cite it: ``page 4``, ``The Calvin Cycle``."""
    process: str = ""
    """The process that the source itself says this passage is about, if it does."""
