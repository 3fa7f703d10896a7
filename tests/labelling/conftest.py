import json
from itertools import product

import pytest

from kgbuild.labelling.model import Model
from kgbuild.labelling.records import read_labelled

PROCESSES = {
    "smelting": ("ore", "heat", "metal"),
    "tanning": ("hide", "tannin", "leather"),
    "brewing": ("barley", "yeast", "beer"),
    "pulping": ("wood", "alkali", "pulp"),
    "curdling": ("milk", "rennet", "cheese"),
    "milling": ("wheat", "pressure", "flour"),
}
FRAMES = (
    "During {p}, {u} is {a} by {e} into {r} in a {n}.",
    "In {p}, {e} has {a} {u} into {r} near the {n}.",
)


@pytest.fixture(scope="session")
def records():
    """Partly labelled sentences of a made-up field."""
    rows = []
    for process, frame, verb, place in product(
        PROCESSES, FRAMES, ("converted", "changed", "turned"), ("factory", "village")
    ):
        words = dict(zip("uer", PROCESSES[process], strict=True), a=verb, n=place)
        text = frame.format(p=process, **words)
        spans = []
        for role in ("undergoer", "enabler", "action", "result", "none"):
            start = text.rindex(f" {words[role[0]]}") + 1
            spans.append({"start": start, "end": start + len(words[role[0]]), "role": role})
        rows.append({"id": f"s{len(rows)}", "process": process, "text": text, "spans": spans})
    return rows


@pytest.fixture(scope="session")
def write(tmp_path_factory):
    """Write records as a new JSON Lines file."""

    def write(rows):
        path = tmp_path_factory.mktemp("records") / "sentences.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def sentences(records, write):
    return read_labelled(write(records)).sentences


@pytest.fixture(scope="session")
def model(sentences):
    """A model that never saw milling."""
    return Model.train([sentence for sentence in sentences if sentence.process != "milling"])
