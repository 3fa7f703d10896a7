"""Whatever happens to a store, its graph is that of a fresh build of what is left."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.building.build import build
from kgbuild.building.remove import remove

SENTENCES = [
    "Evaporation changes liquid water into vapor.",
    "Heat causes evaporation.",
    "Wind causes erosion and evaporation.",
    "Erosion carries away soil.",
    "This process produces sediment.",
    "Wind erosion moves sand.",
    "Photosynthesis produces glucose.",
]
FILES = st.sampled_from(["books/a.txt", "books/b.md", "books/old/a.txt", "a.txt", "c.txt"])
NAMES = st.sampled_from(["erosion", "wind erosion", "photosynthesis"])
TEXTS = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=4).map(" ".join)
STEPS = st.one_of(
    st.tuples(st.just("write"), FILES, TEXTS),
    st.tuples(st.sampled_from(["delete", "remove"]), FILES, st.none()),
    st.tuples(st.sampled_from(["name", "drop"]), NAMES, st.none()),
)


@settings(max_examples=10)
@given(st.lists(STEPS, min_size=4, max_size=10))
def test_any_history_equals_a_fresh_build(triples, steps):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        store, first = root / "store", root / "books" / "first.txt"
        (root / "books" / "old").mkdir(parents=True)
        for path in (first, root / "books" / "a.txt"):
            path.write_text(SENTENCES[2])
        files, names = {first, root / "books" / "a.txt"}, {"evaporation"}
        build(root / "books", processes=names, store=store)
        for action, item, text in steps:
            path = root / item
            if action == "write":
                is_followed = path in files
                path.write_text(text)
                build([] if is_followed else path, store=store)
                files.add(path)
            elif action == "delete" and path in files:
                path.unlink()
                assert build(store=store).ok
                files.remove(path)
            elif action == "remove" and path in files:
                remove(path, store=store)
                files.remove(path)
            elif action == "name":
                build(processes=item, store=store)
                names.add(item)
            elif action == "drop" and item in names:
                remove(processes=item, store=store)
                names.remove(item)
        build(sorted(files, reverse=True), processes=names, store=root / "fresh")
        assert triples(store) == triples(root / "fresh")
        assert not build(store=store).changed
