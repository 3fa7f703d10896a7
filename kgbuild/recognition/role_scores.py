"""How well a description's clues fit each process's roles, as the store works it out."""

import math
import re
from collections.abc import Iterable, Sequence

from pyoxigraph import Literal, QuerySolutions, Store

from kgbuild.graph.templates import template
from kgbuild.knowledge.profile import Profile
from kgbuild.recognition.results import RoleMatch
from kgbuild.recognition.widening import Link
from kgbuild.role import ROLES, Role

COLUMNS = ("sameRole", "anyRole", "reversed")
_ROWS = re.compile(r"(?<=\?weight\) \{\n).*?(?=\n *\})", re.DOTALL)
_LEAST_SHOWN = 0.12
_OTHER_ROLE = 0.6


def write_query(links: Iterable[Link]) -> str:
    """Put links in place of the template's sample rows."""
    rows = "\n".join(
        f'        ({Literal(" ".join(link.clue.words))} "{link.clue.role}" '
        f"{Literal(link.filler, language='en')} {link.weight * link.rarity:.2f})"
        for link in links
    )
    return _ROWS.sub(lambda _: rows, template("recognize-clues").example())


def score_roles(store: Store, query: str) -> dict[str, list[float]]:
    """Run the query, and give its `COLUMNS` for the IRI of each process that it finds."""
    solutions = store.query(query)
    assert isinstance(solutions, QuerySolutions)
    return {row["p"].value: [_number(row[column]) for column in COLUMNS] for row in solutions}


def _number(cell: Literal | None) -> float:
    """Pass over the confidences of a loaded graph that are no proper ones."""
    return float(cell.value) if cell and 0 < float(cell.value) < math.inf else 0.0


def match_roles(links: Sequence[Link], profile: Profile) -> tuple[RoleMatch, ...]:
    """Give each clue's best fact, unless that would swap what goes in with what comes out."""
    best: dict[tuple[str, ...], RoleMatch] = {}
    for fact in profile.facts:
        for link in (link for link in links if link.filler == fact.filler.label):
            score = link.weight * fact.confidence * _agreement(link.clue.role, fact.role)
            words = link.clue.words
            if score > (best[words].score if words in best else _LEAST_SHOWN):
                quoted = [(e.mention.text, e.mention.document) for e in fact.evidence[:1]]
                best[words] = RoleMatch(
                    fact.role,
                    " ".join(words),
                    link.filler,
                    link.kind,
                    round(score, 3),
                    *(quoted[0] if quoted else ()),
                )
    return tuple(sorted(best.values(), key=lambda match: (ROLES.index(match.role), -match.score)))


def _agreement(asked: Role, role: Role) -> float:
    if asked is role or (asked, role) == (Role.NONE, Role.ENABLER):
        return 1
    swapped = Role.RESULT in (asked, role) and {asked, role} & {Role.UNDERGOER, Role.ENABLER}
    return 0 if swapped else _OTHER_ROLE
