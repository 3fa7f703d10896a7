"""The four roles, which every stage speaks of."""

from enum import StrEnum


class Role(StrEnum):
    """The part that something plays in a process."""

    UNDERGOER = "undergoer"
    ENABLER = "enabler"
    ACTION = "action"
    RESULT = "result"
    NONE = "none"


ROLES = (Role.UNDERGOER, Role.ENABLER, Role.ACTION, Role.RESULT)
LABELS = (*ROLES, Role.NONE)
"""The order of every row of role scores."""
