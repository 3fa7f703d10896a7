"""All of a graph's facts, without their evidence, indexed for browsing."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from kgbuild.knowledge.profile import Fact, Filler, Profile
from kgbuild.role import Role

_LONGEST_SEARCH = 100


@dataclass(frozen=True, slots=True)
class Use:
    """A fact, seen from its filler."""

    process: str
    fact: Fact


class Atlas:
    """Finds processes by name, and by the things that play a role in them."""

    def __init__(self, profiles: Iterable[Profile]) -> None:
        ordered = sorted(profiles, key=lambda profile: profile.process.label.casefold())
        self.profiles = {profile.process.label: profile for profile in ordered}
        self.fillers: dict[str, Filler] = {}
        uses = [Use(label, fact) for label, p in self.profiles.items() for fact in p.facts]
        self.size = len(uses)
        self._uses: dict[str, list[Use]] = defaultdict(list)
        self._members: dict[str, list[str]] = defaultdict(list)
        for use in sorted(uses, key=lambda use: (not use.fact.typical, -use.fact.confidence)):
            self._uses[use.fact.filler.label].append(use)
            self.fillers[use.fact.filler.label] = use.fact.filler
        for label, filler in sorted(self.fillers.items()):
            for kind in filler.broader:
                self._members[kind].append(label)
                self.fillers.setdefault(kind, Filler(kind))

    def uses(self, filler: str, role: Role | None = None) -> list[Use]:
        """Give a filler's facts, the surest first."""
        return [use for use in self._uses.get(filler, ()) if role in (None, use.fact.role)]

    def members(self, kind: str) -> list[str]:
        """Give the fillers that belong to a class, the most used first."""
        return sorted(self._members.get(kind, ()), key=lambda label: -len(self._uses[label]))

    def narrower(self, process: str) -> list[str]:
        """Give the processes that are kinds of one."""
        return [label for label, p in self.profiles.items() if process in p.process.broader]

    def find_processes(self, text: str) -> list[Profile]:
        """Give the processes whose names hold the text, or else are spelt like it."""
        names = {label: profile.process.alternatives for label, profile in self.profiles.items()}
        return [self.profiles[label] for label in _matching(text, names)]

    def find_fillers(self, text: str) -> list[str]:
        """Give the fillers whose names hold the text, or else are spelt like it."""
        common = sorted(self.fillers.values(), key=lambda filler: -len(self.uses(filler.label)))
        return _matching(text, {filler.label: filler.alternatives for filler in common})


def _matching(text: str, names: Mapping[str, Iterable[str]]) -> list[str]:
    """Put whole names first, then names with a word that starts so, then the others."""
    wanted = " ".join(text.casefold().split())[:_LONGEST_SEARCH]
    pairs = [
        (name.casefold(), label) for label, others in names.items() for name in (label, *others)
    ]
    found = [pair for pair in pairs if wanted in pair[0]]
    found.sort(key=lambda pair: (pair[0] != wanted, f" {wanted}" not in f" {pair[0]}"))
    labels = dict(reversed(pairs))
    found = found or [(name, labels[name]) for name in get_close_matches(wanted, labels, 8, 0.75)]
    return list(dict.fromkeys(label for _, label in found))
