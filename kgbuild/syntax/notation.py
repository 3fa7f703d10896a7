"""Logic forms as values, and in the notation of Rus (2004)."""

import re
from dataclasses import dataclass
from typing import Any

from kgbuild.errors import InputError

EMPTY = "_"
"""Holds the place of an unstated argument, such as the subject of "it was heated"."""

_PREDICATE = re.compile(
    r"\s*(\S+?)(?::([nvar])_)?\s*\(([ex\d_,\s]+)(?:;([ex\d,\s]+))?\)(?:\s*&\s)?"
)


@dataclass(frozen=True, slots=True)
class Predicate:
    """A word, or a link such as ``nn`` or ``and``, applied to variables."""

    name: str
    pos: str
    """``n``, ``v``, ``a`` or ``r`` for a noun, verb, adjective or adverb. Empty for a link."""
    arguments: tuple[str, ...]
    """For a verb: its event, subject, object and indirect object."""
    adjuncts: tuple[str, ...] = ()

    def __str__(self) -> str:
        groups = (", ".join(group) for group in (self.arguments, self.adjuncts) if group)
        return f"{self.name}{f':{self.pos}_' if self.pos else ''}({'; '.join(groups)})"


@dataclass(frozen=True, slots=True)
class LogicForm:
    """The conjunction of a sentence's predicates."""

    predicates: tuple[Predicate, ...]
    text: str = ""

    @classmethod
    def from_notation(cls, notation: str) -> "LogicForm":
        """Read the notation that `str` writes.

        >>> LogicForm.from_notation("ice:n_(x1) & melt:v_(e1, x1; x2)").predicates[1]
        Predicate(name='melt', pos='v', arguments=('e1', 'x1'), adjuncts=('x2',))
        """
        predicates, place, notation = [], 0, notation.strip()
        while place < len(notation):
            match = _PREDICATE.match(notation, place)
            if not match:
                rest = notation[place : place + 40]
                raise InputError(f"Cannot read a predicate at {rest!r}. Write it as ice:n_(x1).")
            name, pos, *groups = match.groups("")
            predicates.append(Predicate(name, pos, *(tuple(re.findall(r"\w+", g)) for g in groups)))
            place = match.end()
        return cls(tuple(predicates))

    def __str__(self) -> str:
        return " & ".join(map(str, self.predicates))

    def to_json(self) -> dict[str, Any]:
        """Give plain values for `json.dumps`. An unstated argument is None."""
        predicates = [
            {
                "name": predicate.name,
                "pos": predicate.pos or None,
                "arguments": [None if slot == EMPTY else slot for slot in predicate.arguments],
                "adjuncts": list(predicate.adjuncts),
            }
            for predicate in self.predicates
        ]
        return {"text": self.text, "logic_form": str(self), "predicates": predicates}
