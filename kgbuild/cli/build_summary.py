"""How a build ends: what it read, what it left out, what it learnt and what to try next."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kgbuild.building.report import BuildReport
from kgbuild.building.sources import absolute, shown
from kgbuild.resources import DEFAULT_STORE

_FILES_NAMED, _PROCESSES_NAMED = 8, 60


def summarise(report: BuildReport) -> str:
    """Put a report into words."""
    parts = _reading(report), _learning(report), report.notes, _problems(report), _next(report)
    return "\n".join(line for part in parts for line in part)


def _reading(report: BuildReport) -> Iterator[str]:
    text = f"{_count(report.documents, 'document')}, {_count(report.sentences, 'sentence')}"
    if report.starter:
        text = f"the starter corpus ({text})"
    if not report.changed:
        yield f"Nothing has changed in {text}."
    elif len(report.read) == report.documents > 0:
        yield f"Read {text}."
    else:
        yield f"Text: {text}."
        if report.read:
            yield f"New or changed: {_some(report.read, _FILES_NAMED)}."
    if report.removed:
        yield f"Removed: {_some(report.removed, _FILES_NAMED)}."
    reasons = defaultdict(list)
    for skipped in report.skipped:
        reasons[skipped.reason].append(skipped.path)
    for reason, paths in reasons.items():
        yield f"Skipped {_count(len(paths), 'file')} ({reason}): {_some(paths, _FILES_NAMED)}."


def _learning(report: BuildReport) -> Iterator[str]:
    facts = sum(process.facts for process in report.processes)
    kind = "discovered process" if report.discovered else "process"
    known = _count(len(report.processes) - len(report.empty), kind)
    yield f"The graph in {shown(str(report.store))} has {_count(facts, 'fact')} about {known}."
    if unnamed := [process.label for process in report.empty if not process.sentences]:
        yield f"No sentence names: {_some(unnamed, _PROCESSES_NAMED)}."
    if unexplained := [process.label for process in report.empty if process.sentences]:
        yield f"Named, but no role found: {_some(unexplained, _PROCESSES_NAMED)}."


def _problems(report: BuildReport) -> Iterator[str]:
    if report.problems:
        yield f"Could not read {_count(len(report.problems), 'source')}:"
    for problem in report.problems:
        yield f"  {problem.message}{' Its earlier facts are kept.' if problem.kept else ''}"


def _next(report: BuildReport) -> Iterator[str]:
    steps = {}
    if learnt := [process for process in report.processes if process.facts]:
        best = max(learnt, key=lambda process: (process.sentences, len(process.label)))
        steps[f"show {shlex.quote(best.label)}"] = "its roles, with evidence"
        steps["serve"] = "browse and query the graph"
    if report.starter or not report.documents:
        steps["build FOLDER"] = "read your own documents"
    elif not report.processes:
        steps["build -p NAME"] = "name a process, since none was discovered"
    elif report.empty and not report.discovered:
        steps[f"build -p {shlex.quote(report.empty[0].label)} --wikipedia"] = "find text about it"
    store = str(report.store)
    option = "" if store == absolute(DEFAULT_STORE) else f" --store {shlex.quote(shown(store))}"
    if steps:
        yield "Next:"
    for command, purpose in steps.items():
        yield f"  kgbuild {command + option:{max(map(len, steps)) + len(option)}}  # {purpose}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def _some(items: Sequence[str], most: int) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest
