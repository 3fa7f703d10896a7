"""A process's profile, laid out for reading in a terminal."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from kgbuild.cli.output import count, is_styled, styled, width
from kgbuild.graph.formats import printable
from kgbuild.knowledge.profile import Evidence, Fact, Profile
from kgbuild.role import ROLES, Role

_HEADINGS = {
    Role.UNDERGOER: ("what it acts on", "blue"),
    Role.ENABLER: ("what makes it happen", "yellow"),
    Role.ACTION: ("what is done", "magenta"),
    Role.RESULT: ("what comes of it", "green"),
}
_WIDEST = 100
_INDENT = " " * 6
_BAR = 10
_OPEN, _CLOSE = "\x01", "\x02"  # no printable text holds these


def profile_lines(profile: Profile, sentences: int, everything: bool) -> Iterator[str]:
    """Show the best facts with their evidence, and the rest in brief unless asked for."""
    process = profile.process
    yield styled(printable(process.label), bold=True)
    for title, labels in (("also called", process.alternatives), ("a kind of", process.broader)):
        if labels:
            yield from _wrapped(printable(f"{title}: {', '.join(labels)}"), "")
    if not profile.facts:
        yield from ("", "The text states no role of this process. Build from more text about it.")
        return
    room = min(max(len(fact.filler.label) for fact in profile.facts), 36)
    for role in ROLES:
        facts = [fact for fact in profile.facts if fact.role == role]
        meaning, colour = _HEADINGS[role]
        yield ""
        yield f"{styled(role.capitalize(), colour=colour, bold=True)}: {meaning}"
        shown = [fact for fact in facts if everything or _worth_quoting(fact)]
        for fact in shown:
            yield _fact_line(fact, room, colour)
            for evidence in _distinct(fact.evidence)[:sentences]:
                yield from _evidence_lines(evidence, colour)
        if rest := [f"{f.filler.label} ({f.confidence:.2f})" for f in facts if f not in shown]:
            lines = _wrapped(printable(f"others: {', '.join(rest)}"), "  ")
            yield from (styled(line, dim=True) for line in lines)
        if not facts:
            yield styled("  nothing found", dim=True)


def _worth_quoting(fact: Fact) -> bool:
    return fact.typical or fact.rank == 1 or (fact.rank <= 3 and fact.confidence > 0.5)


def _fact_line(fact: Fact, room: int, colour: str) -> str:
    filled = max(0, min(_BAR, round(fact.confidence * _BAR)))
    bar = styled("█" * filled, colour=colour) + styled("░" * (_BAR - filled), dim=True)
    notes = [count(fact.support, "sentence")] * bool(fact.support)
    notes += ["less typical"] * (not fact.typical) + ["from the user"] * fact.corrected
    label = styled(printable(fact.filler.label).ljust(room), bold=fact.typical)
    return f"{fact.rank:>3}. {label}  {bar} {fact.confidence:.2f}  {', '.join(notes)}"


def _distinct(spans: Sequence[Evidence]) -> list[Evidence]:
    firsts: dict[str, Evidence] = {}
    for evidence in spans:
        firsts.setdefault(evidence.mention.text, evidence)
    return list(firsts.values())


def _evidence_lines(evidence: Evidence, colour: str) -> Iterator[str]:
    mention, start, end = evidence.mention, evidence.start, evidence.end
    text = printable(mention.text)
    marked = "\n".join(_wrapped(f"{text[:start]}{_OPEN}{text[start:end]}{_CLOSE}{text[end:]}"))
    shown = re.sub(
        f"(?s){_OPEN}(.*){_CLOSE}",
        lambda span: styled(span[1], colour=colour) if is_styled() else f"[{span[1]}]",
        marked,
    )
    yield from shown.split("\n")
    source = printable(", ".join(filter(None, (mention.document, mention.locator))))
    yield from (styled(line, dim=True) for line in _wrapped(f"— {source}"))


def _wrapped(text: str, indent: str = _INDENT) -> list[str]:
    if width() > 10_000:  # in a pipe, a sentence on one line is easier to search for
        return [indent + text]
    room = max(30, min(width() - 1, _WIDEST))
    return textwrap.wrap(text, room, initial_indent=indent, subsequent_indent=indent)
