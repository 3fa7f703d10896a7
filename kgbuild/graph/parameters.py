"""Putting users' values into a query, each as one RDF term that cannot break out.

Oxigraph's own substitutions miss variables that are not projected, and other stores have none.
"""

import re
from collections.abc import Mapping

from pyoxigraph import Literal, NamedNode

from kgbuild.errors import InputError
from kgbuild.graph.vocabulary import checked_iri

Value = str | int | float | bool | NamedNode | Literal

_TOKEN = re.compile(
    r"""(?sx)
      \#[^\n\r]* | <[^<>"{}|^`\x00-\x20]*>
    | "{3}(?:\\.|[^\\])*?"{3} | '{3}(?:\\.|[^\\])*?'{3}
    | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
    | (?i:BOUND)\s*\(\s*[?$]\w+\s*\)
    | [?$]\w+ | (?:[\w:-]|\\.)+ | \S
    """
)
_PARAMETER = re.compile(r"[?$]_(\w+?)(?:_(iri|integer|number|en))?")
_BOUND = re.compile(r"(?i:BOUND)\s*\(\s*[?$]_?(\w+)\s*\)")
_ENGLISH = re.compile(r"[:#](?:prefLabel|altLabel|text)>?$")
_NUMBERS = {"integer": r"[+-]?[0-9]+", "number": r"[+-]?[0-9]*\.?[0-9]+(?:[eE][+-]?[0-9]+)?"}
_CLAUSES = ("SELECT", "BY", "WHERE", "HAVING", "{")


def tokens(query: str) -> list[str]:
    """Split a query, keeping each string, IRI and comment whole."""
    return _TOKEN.findall(query)


def declared(query: str) -> list[str]:
    """Name a query's parameters: its variables that start with an underscore.

    >>> declared('SELECT * { ?x ?y ?_name, "?_not" } LIMIT ?_most_integer')
    ['name', 'most']
    """
    found = map(_PARAMETER.fullmatch, tokens(query))
    return list(dict.fromkeys(match[1] for match in found if match))


def bind(query: str, values: Mapping[str, Value]) -> str:
    """Put each value in place of the parameter, or else the plain variable, of its name.

    >>> bind("SELECT ?x { ?x skos:prefLabel ?_name } LIMIT ?_n_integer", {"name": "ice", "n": "2"})
    'SELECT ?x { ?x skos:prefLabel "ice"@en } LIMIT 2'
    """
    if not values:
        return query
    parameters = declared(query)
    unused = set(values)
    clause, depth, previous = "", 0, ""

    def replace(match: re.Match[str]) -> str:
        nonlocal clause, depth, previous
        token, before, previous = match[0], previous, match[0]
        depth += (token == "(") - (token == ")")
        if token.upper() in _CLAUSES and not depth:
            clause = token.upper()
        if tested := _BOUND.fullmatch(token):  # it takes no term, and a given value is bound
            return "(true)" if tested[1] in values else token
        parameter = _PARAMETER.fullmatch(token)
        name, kind = parameter.groups() if parameter else (token[1:], None)
        if token[0] not in "?$" or name not in values or (name in parameters and not parameter):
            return token
        unused.discard(name)
        term = _term(name, values[name], kind or ("en" if _ENGLISH.search(before) else ""))
        if depth or kind in _NUMBERS or clause not in ("SELECT", "BY"):
            return term
        return f"({term} AS {token})" if clause == "SELECT" else f"({term})"

    bound = _TOKEN.sub(replace, query)
    if unused:
        known = f"It takes {', '.join(parameters)}" if parameters else "Write ?_NAME where it goes"
        raise InputError(f"The query has no parameter {min(unused)!r}. {known}.")
    return bound


def _term(name: str, value: Value, kind: str) -> str:
    if isinstance(value, NamedNode | Literal):
        return str(value)
    if kind in _NUMBERS:
        if not re.fullmatch(_NUMBERS[kind], str(value).strip()):
            number = "a whole number" if kind == "integer" else "a number"
            raise InputError(f"The parameter {name} must be {number}, not {value!r}.")
        return str(value).strip()
    if kind == "iri":
        return f"<{checked_iri(str(value))}>"
    if not isinstance(value, str):
        return str(Literal(value))
    text = value.encode(errors="replace").decode()
    return str(Literal(text, language="en" if kind == "en" else None))
