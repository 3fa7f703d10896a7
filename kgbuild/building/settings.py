"""What the user has asked of a store, over all its builds."""

from collections.abc import Set
from dataclasses import dataclass, replace

from kgbuild.building.sources import within
from kgbuild.graph.vocabulary import DEFAULT_BASE
from kgbuild.inference.modes import Inference


@dataclass(frozen=True, slots=True)
class Settings:
    """Paths are absolute, and an empty one means none."""

    sources: frozenset[str] = frozenset()
    excluded: frozenset[str] = frozenset()
    """What was removed from inside a source."""
    names: frozenset[str] = frozenset()
    dropped: frozenset[str] = frozenset()
    """Names removed from among those that kgbuild chose itself."""
    lists: frozenset[str] = frozenset()
    """Files that names came from, which are not documents even if they lie among some."""
    corrections: str = ""
    model: str = ""
    base: str = DEFAULT_BASE
    inference: Inference = Inference.CROSS

    @property
    def ignored(self) -> frozenset[str]:
        """What a walk through a folder passes over."""
        return self.excluded | self.lists | {self.corrections, self.model}

    def adding(self, paths: Set[str]) -> "Settings":
        """Make paths sources, with all that is in them."""
        excluded = frozenset(path for path in self.excluded if not within(path, paths))
        return replace(self, sources=self.sources | paths, excluded=excluded)

    def removing(self, paths: Set[str]) -> "Settings":
        """Stop using paths and all that is in them."""
        sources = frozenset(source for source in self.sources if not within(source, paths))
        return replace(
            self,
            sources=sources,
            excluded=frozenset(path for path in self.excluded | paths if within(path, sources)),
            corrections="" if self.corrections in paths else self.corrections,
            model="" if self.model in paths else self.model,
        )
