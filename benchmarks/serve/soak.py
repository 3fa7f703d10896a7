"""Many clients at once, with rebuilds and runaway queries. `benchmarks.serve` runs this."""

import math
import random
import statistics
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPException
from itertools import cycle
from pathlib import Path

import pyoxigraph as ox

from benchmarks.processes import KGBUILD, measure
from benchmarks.serve.servers import Client, Rows, kgbuild_server, rows
from kgbuild.graph.store import StoreReader
from kgbuild.graph.templates import templates

CLIENTS = 16
EVERYTHING = "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
RUNAWAYS = {
    "endless count": EVERYTHING.replace("*", "(COUNT(*) AS ?n)"),
    "endless sort": f"{EVERYTHING} ORDER BY ?i",
    "stack overflow": f"ASK {{ FILTER({'-'.join('1' * 40_000)}) }}",
    "endless rows": EVERYTHING,
}
NOTE = "In evaporation, the heat of a lamp turns brine into water vapor.\n"


@dataclass(frozen=True)
class State:
    """The right answers for one generation, and the time within which it became current."""

    answers: dict[str, Rows]
    earliest: float
    latest: float


@dataclass(frozen=True)
class Call:
    template: str
    start: float
    end: float
    answer: bytes | None


def soak(store: Path, notes: Path, seconds: float) -> bool:
    """Report on a soak, and tell whether every sound query got the right answer."""
    queries = {name: template.example() for name, template in templates().items()}
    states = [State(right_answers(store, queries), -math.inf, -math.inf)]
    with (
        kgbuild_server(store) as port,
        ThreadPoolExecutor(CLIENTS + 2) as threads,
    ):
        began, over = time.monotonic(), threading.Event()
        clients = [threads.submit(ask, port, queries, over, seed) for seed in range(CLIENTS)]
        runaways = [threads.submit(run_away, port, over, first) for first in (0, 2)]
        (limit := threading.Timer(2 * seconds, over.set)).start()
        try:
            while time.monotonic() < began + seconds / 3:
                states.append(rebuild(store, notes / f"note-{time.time_ns()}.txt", queries))
            # On a slow machine the soak runs on, so that the last graph is served under load too.
            cut_short = over.wait(max(began + seconds - time.monotonic(), seconds / 12))
        finally:
            limit.cancel()
            over.set()
        lasted = min(time.monotonic() - began, 2 * seconds)
        calls = [call for client in clients for call in client.result()]
        outcomes = sum((runaway.result() for runaway in runaways), Counter[str]())
    failed = sum(call.answer is None for call in calls)
    wrong = sum(not is_right(call, states) for call in calls) - failed
    times = sorted(1000 * (call.end - call.start) for call in calls)
    print(f"\nSoak: {CLIENTS} clients for {lasted:.0f} s; rebuilds: {len(states) - 1}")
    print(f"{len(calls):,} sound queries: {failed} failed, {wrong} wrong")
    print(f"median {statistics.median(times):.0f} ms, slowest {times[-1]:.0f} ms")
    print("runaways:", "; ".join(f"{n} {outcome}" for outcome, n in sorted(outcomes.items())))
    if cut_short:
        print("The rebuild outlasted the soak. Run this again on a quieter machine.")
    return not (failed or wrong or cut_short)


def rebuild(store: Path, note: Path, queries: dict[str, str]) -> State:
    """Add a document to the graph, which changes several templates' answers."""
    note.write_text(NOTE, "utf-8")
    start = time.monotonic()
    measure(*KGBUILD, "build", note, "--store", store, "--jobs", 1)
    end = time.monotonic()
    return State(right_answers(store, queries), start, end)


def right_answers(store: Path, queries: dict[str, str]) -> dict[str, Rows]:
    """Ask the database directly, with no server or worker between."""
    generation = StoreReader(store).current()
    answers = {}
    for name, query in queries.items():
        solutions = generation.store.query(query)
        assert isinstance(solutions, ox.QuerySolutions)
        answers[name] = rows(solutions.serialize(format=ox.QueryResultsFormat.JSON) or b"")
    return answers


def is_right(call: Call, states: list[State]) -> bool:
    """An answer must be that of a generation which was current at some time during the call."""
    replaced = [*(state.latest for state in states[1:]), math.inf]
    return call.answer is not None and rows(call.answer) in (
        state.answers[call.template]
        for state, until in zip(states, replaced, strict=True)
        if state.earliest <= call.end and call.start <= until
    )


def ask(port: int, queries: dict[str, str], over: threading.Event, seed: int) -> list[Call]:
    chance, calls, distinct = random.Random(seed), [], dict[bytes, bytes]()
    with closing(Client(port)) as client:
        while not over.is_set():
            name, start = chance.choice(sorted(queries)), time.monotonic()
            try:
                status, body = client.get("/sparql", query=queries[name])
            except (OSError, HTTPException):
                client.close()
                status, body = 0, b""
            answer = distinct.setdefault(body, body) if status == 200 else None
            calls.append(Call(name, start, time.monotonic(), answer))
    return calls


def run_away(port: int, over: threading.Event, first: int) -> Counter[str]:
    outcomes, names = Counter[str](), list(RUNAWAYS)
    for name in cycle(names[first:] + names[:first]):
        if over.is_set():
            break
        with closing(Client(port)) as client:
            headers = {"Content-Type": "application/sparql-query"}
            client.request("POST", "/sparql", RUNAWAYS[name], headers)
            response = client.getresponse()
            try:
                while response.read(1 << 16):
                    pass
                outcomes[f"{name}: {response.status}"] += 1
            except HTTPException:
                outcomes[f"{name}: cut off"] += 1
    return outcomes
