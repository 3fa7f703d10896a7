"""Section 6 of Rus (2004), on coordinated verbs: ``python -m benchmarks.logic_forms``."""

from collections import Counter

from benchmarks.arguments import SYSTEMS
from benchmarks.tables import percentages, show
from kgbuild.files import read_records
from kgbuild.resources import DATA
from kgbuild.syntax.logic_form import build_logic_form
from kgbuild.syntax.measures import measure
from kgbuild.syntax.notation import LogicForm
from kgbuild.syntax.pipeline import parse


def main() -> None:
    """Print the three measures for each source of arguments, then exact sentences by kind."""
    records = [record for _, record in read_records(DATA / "logic-forms" / "coordination.jsonl")]
    correct = [LogicForm.from_notation(record["logic_form"]) for record in records]
    docs = parse([record["text"] for record in records])
    exact: dict[str, Counter[str]] = {}
    rows = []
    for name, system in SYSTEMS.items():
        forms = list(map(build_logic_form, docs, system(docs)))
        found = measure(correct, forms)
        figures = [f for t in (found.arguments, found.predicates) for f in (t.precision, t.recall)]
        rows.append([name, *percentages([*figures, found.sentences.precision])])
        exact[name] = Counter(
            record["kind"]
            for record, wanted, form in zip(records, correct, forms, strict=True)
            if measure([wanted], [form]).sentences.right
        )
    columns = ["arguments from", "argument P", "R", "predicate P", "R", "exact sentence"]
    show("The three measures", columns, rows)
    kinds = Counter(record["kind"] for record in records)
    by_kind = [[kind, kinds[kind], *(own[kind] for own in exact.values())] for kind in kinds]
    show("Exact sentences", ["kind", "sentences", *exact], by_kind)


if __name__ == "__main__":
    main()
