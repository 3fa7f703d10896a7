"""The query templates: one ``.rq`` file each, with a grlc-style ``#+`` header."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from kgbuild.errors import InputError
from kgbuild.graph.parameters import Value, bind, declared
from kgbuild.resources import QUERIES

_HEADER = re.compile(r"^#\+ (\w+):(.*)\n((?:#\+ +- .*\n)*)", re.MULTILINE)
_ITEM = re.compile(r"- (\w+): *(.*)")


@dataclass(frozen=True, slots=True)
class Parameter:
    """A value that a template takes."""

    name: str
    description: str
    default: str | None
    """None if it must be given."""
    example: str


@dataclass(frozen=True, slots=True)
class Template:
    """A named query."""

    name: str
    summary: str
    parameters: tuple[Parameter, ...]
    text: str

    @classmethod
    def from_text(cls, name: str, text: str) -> "Template":
        """Read the header of a query, which need not have one."""
        fields = _HEADER.findall(text)
        lists = {key: dict(_ITEM.findall(items)) for key, _, items in fields}
        described, defaults = lists.get("parameters", {}), lists.get("defaults", {})
        examples = defaults | lists.get("example", {})
        used = declared(text)
        parameters = tuple(
            Parameter(key, described.get(key, ""), _unquoted(defaults, key), examples.get(key, ""))
            for key in dict.fromkeys([*described, *used])
            if key in used
        )
        summary = next((value.strip() for key, value, _ in fields if key == "summary"), "")
        return cls(name, summary, parameters, text)

    def fill(self, values: Mapping[str, Value]) -> str:
        """Give the query with the values in place, each as one RDF term."""
        defaults = {p.name: p.default for p in self.parameters if p.default is not None}
        for parameter in self.parameters:
            if parameter.name not in values and parameter.default is None:
                raise InputError(
                    f"{self.name} needs the parameter {parameter.name}. "
                    f"Add --param {parameter.name}={_shown(parameter.example or 'VALUE')}"
                )
        return bind(self.text, {**defaults, **values})

    def example(self) -> str:
        """Give the query filled with its example values, without the header."""
        values = {p.name: p.example for p in self.parameters if p.example not in ("", '""')}
        return _HEADER.sub("", self.fill(values))


@cache
def templates() -> dict[str, Template]:
    """Give the shipped templates by name."""
    return {path.stem: template(path.stem) for path in sorted(QUERIES.glob("*.rq"))}


@cache
def template_names() -> list[str]:
    """List the shipped templates without reading them."""
    return sorted(path.stem for path in QUERIES.glob("*.rq"))


@cache
def template(name: str) -> Template:
    """Give one shipped template."""
    if name not in template_names():
        raise InputError(f"There is no template {name!r}. Use {', '.join(template_names())}.")
    return Template.from_text(name, (QUERIES / f"{name}.rq").read_text(encoding="utf-8"))


def _unquoted(values: dict[str, str], key: str) -> str | None:
    return values[key].strip().strip('"') if key in values else None


def _shown(value: str) -> str:
    return f'"{value}"' if " " in value else value
