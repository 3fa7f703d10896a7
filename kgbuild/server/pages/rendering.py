"""Filling in the Jinja templates. Whatever is put into one is escaped."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.responses import HTMLResponse

from kgbuild.graph.formats import printable
from kgbuild.knowledge.profile import Fact
from kgbuild.role import ROLES, Role
from kgbuild.server.pages.flows import junction
from kgbuild.server.pages.ring import LINE_HEIGHT, ring

_MEANINGS = {
    Role.UNDERGOER: "what it acts on",
    Role.ENABLER: "what makes it happen",
    Role.ACTION: "what is done",
    Role.RESULT: "what comes of it",
}


def page(name: str, status: int = 200, /, **values: object) -> HTMLResponse:
    """Give the page templates/NAME.html."""
    return HTMLResponse(_PAGES.get_template(f"{name}.html").render(values), status)


def _without_controls(value: object) -> object:
    if type(value) is str and not value.isprintable():
        return "\n".join(map(printable, value.replace("\r\n", "\n").split("\n")))
    return value


def _address(name: str, kind: str) -> str:
    return f"/{kind}/{quote(name, safe='', errors='replace')}"


def _count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or f'{one}s'}"


def _in_role(facts: Iterable[Fact], role: Role) -> list[Fact]:
    return [fact for fact in facts if fact.role == role]


def _leading(facts: Iterable[Fact], role: Role) -> list[Fact]:
    """Give a role's typical facts or, with none, its best guess."""
    ranked = _in_role(facts, role)
    return [fact for fact in ranked if fact.typical] or ranked[:1]


def _best_by_role(facts: Sequence[Fact]) -> dict[Role, str]:
    return {fact.role: fact.filler.label for fact in reversed(facts) if fact.typical}


_PAGES = Environment(
    loader=FileSystemLoader(Path(__file__).parent.with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_without_controls,
    trim_blocks=True,
    lstrip_blocks=True,
)
_PAGES.globals.update(
    ROLES=ROLES, MEANINGS=_MEANINGS, LINE_HEIGHT=LINE_HEIGHT, junction=junction, ring=ring
)
_PAGES.filters.update(
    address=_address,
    best_by_role=_best_by_role,
    counted=_count,
    in_role=_in_role,
    leading=_leading,
    percent=lambda share: f"{share:.0%}",
    capital=lambda text: text[:1].upper() + text[1:] if text[:2].islower() else text,
)
