"""What recognition answers, and why."""

from dataclasses import asdict, dataclass, field
from typing import Any

from kgbuild.role import Role

_DETAILS = ("matches", "sentences", "parts")


@dataclass(frozen=True, slots=True)
class RoleMatch:
    """Words of the description that fill a role of the process."""

    role: Role
    words: str
    filler: str
    link: str
    """How the words reach the filler: lemma, synonym, broader, substance or similar."""
    score: float
    evidence: str = ""
    """A sentence that states the fact."""
    document: str = ""


@dataclass(frozen=True, slots=True)
class Guess:
    """A process that the description may be about."""

    process: str
    """The option as given, or the process's label."""
    score: float
    """From 0 to 1: its share of belief among those compared."""
    label: str | None
    """The graph's name for it. None for an option that the graph lacks."""
    iri: str | None = None
    matches: tuple[RoleMatch, ...] = ()
    sentences: tuple[str, ...] = ()
    """The graph's sentences about it that are most like the description."""
    parts: dict[str, float] = field(default_factory=dict, hash=False)
    """What each kind of clue adds to its log-odds."""

    @property
    def known(self) -> bool:
        """Whether the graph has this process."""
        return self.label is not None


@dataclass(frozen=True, slots=True)
class Recognition:
    """Processes ranked for a description."""

    description: str
    ranking: tuple[Guess, ...]
    fits: bool
    """False when even the first process is unlikely to be the one described."""
    sparql: str = ""
    """The query that scored the roles, which any client can run as it is."""

    @property
    def best(self) -> Guess | None:
        """The first process, or None when nothing fits."""
        return self.ranking[0] if self.fits else None

    def to_json(self, *, explain: bool = False) -> dict[str, Any]:
        """Give plain data for `json.dumps`, with the reasons and the SPARQL if asked."""
        ranking = [
            {key: value for key, value in asdict(guess).items() if explain or key not in _DETAILS}
            | {"known": guess.known}
            for guess in self.ranking
        ]
        return {"ranking": ranking, "fits": self.fits} | (
            {"sparql": self.sparql} if explain else {}
        )
