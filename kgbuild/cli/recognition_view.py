"""A recognition laid out for a person."""

from collections.abc import Iterator

from kgbuild.cli.output import styled, table
from kgbuild.graph.formats import printable
from kgbuild.recognition.results import Guess, Recognition, RoleMatch

_EXPLAINED = 3
_UNKNOWN = "unknown: the graph has no such process"


def recognition_lines(recognition: Recognition, *, explain: bool) -> Iterator[str]:
    """Give the ranking, then the reasons for its first places and the query if asked."""
    if not recognition.fits:
        yield "Nothing in the graph fits this description well. The nearest are:"
    rows = [(guess.process, guess.score, _summary(guess)) for guess in recognition.ranking]
    yield from table(
        ("process", "score", "matched roles"), [(p, f"{s:.2f}", m) for p, s, m in rows]
    )
    if explain:
        for guess in recognition.ranking[:_EXPLAINED]:
            yield ""
            yield styled(printable(guess.process), bold=True)
            yield from map(printable, _reasons(guess))
        yield ""
        yield styled("# The SPARQL that scored the roles", bold=True)
        yield from map(printable, recognition.sparql.splitlines())


def _summary(guess: Guess) -> str:
    if not guess.known:
        return _UNKNOWN
    return ", ".join(f"{_matched(match)} ({match.role})" for match in guess.matches)


def _matched(match: RoleMatch) -> str:
    """Name the filler too, unless it is the description's own word."""
    return match.words if match.link == "lemma" else f"{match.words} → {match.filler}"


def _reasons(guess: Guess) -> Iterator[str]:
    for match in guess.matches:
        link = "" if match.words == match.filler else f" → {match.filler} ({match.link})"
        yield f"  {match.role:<10} {match.words}{link}, {match.score:.2f}"
        if match.evidence:
            yield f'  {"":<10} "{match.evidence}" ({match.document})'
    for sentence in guess.sentences:
        yield f'  {"reads like":<10} "{sentence}"'
    parts = ", ".join(f"{part} {value:+.1f}" for part, value in guess.parts.items())
    yield f"  {'log-odds':<10} {parts}"
