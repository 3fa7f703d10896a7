"""The three measures of logic forms in section 6 of Rus (2004)."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import ClassVar

from kgbuild.syntax.notation import EMPTY, LogicForm

_Key = tuple[str, int]
_Slots = frozenset[tuple[int, _Key | None]]
_ADJUNCT = -1


@dataclass(frozen=True, slots=True)
class Tally:
    """How many things were right, of those found and of those wanted."""

    WHOLE: ClassVar[int] = 1
    """A perfect score."""

    right: int = 0
    found: int = 0
    wanted: int = 0

    @classmethod
    def from_sets(cls, wanted: Set[object], found: Set[object]) -> "Tally":
        """Compare two sets."""
        return cls(len(wanted & found), len(found), len(wanted))

    @property
    def precision(self) -> float:
        """The share of those found that are right."""
        return self.WHOLE * self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        """The share of those wanted that were found."""
        return self.WHOLE * self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 2 * self.WHOLE * self.right / max(self.found + self.wanted, 1)


@dataclass(frozen=True, slots=True)
class Measures:
    """Agreement at the level of arguments, of whole predicates and of whole sentences."""

    arguments: Tally
    predicates: Tally
    sentences: Tally


def measure(correct: Sequence[LogicForm], output: Sequence[LogicForm]) -> Measures:
    """Compare logic forms with the correct ones, however either numbers its variables."""
    wanted, found = [list(map(_canonical, forms)) for forms in (correct, output)]
    exact = sum(a == b for a, b in zip(wanted, found, strict=True))
    predicates = [
        {(number, key, slots) for number, form in enumerate(forms) for key, slots in form.items()}
        for forms in (wanted, found)
    ]
    arguments = [
        {(n, key, slot) for n, key, slots in side for slot in slots} for side in predicates
    ]
    return Measures(
        Tally.from_sets(*arguments),
        Tally.from_sets(*predicates),
        Tally(exact, len(found), len(wanted)),
    )


def _canonical(form: LogicForm) -> dict[_Key, _Slots]:
    """Name a predicate by its word and occurrence, and a variable by the predicate it opens."""
    seen: Counter[str] = Counter()
    keyed = {}
    for predicate in form.predicates:
        name = f"{predicate.name.lower()}:{predicate.pos}"
        keyed[name, seen[name]] = predicate
        seen[name] += 1
    owners: dict[str, _Key] = {}
    for key in sorted(keyed, key=lambda key: keyed[key].pos not in ("n", "v")):
        if keyed[key].pos not in ("a", "r"):
            owners.setdefault(keyed[key].arguments[0], key)
    return {
        key: frozenset(
            (place, owners.get(variable))
            for place, variable in [*enumerate(p.arguments), *((_ADJUNCT, v) for v in p.adjuncts)]
            if variable != EMPTY
        )
        for key, p in keyed.items()
    }
