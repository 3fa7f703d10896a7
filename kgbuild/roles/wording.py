"""Features of a span's own extent and of the words beside it."""

from kgbuild.roles.anchor import Anchor
from kgbuild.roles.candidates import Phrase
from kgbuild.roles.folding import FoldedTree


def wording_features(tree: FoldedTree, anchor: Anchor, phrase: Phrase) -> list[str]:
    """Describe the words in and around a span, which hold even where the parse is wrong."""
    first, last = phrase.words[0], phrase.words[-1]
    opening = first
    while opening and tree.tags[opening - 1] in {"DT", "PRP$", "CD", "JJ"}:
        opening -= 1
    before = ["^", "^", "^", *tree.lemmas[max(0, opening - 3) : opening]]
    after = [*tree.lemmas[last + 1 : last + 3], "$", "$"]
    kind = tree.classes[phrase.head]
    return [
        f"length {kind} {min(len(phrase.words), 5)}",
        f"first {tree.lemmas[first]}",
        f"first tag {tree.tags[first]}",
        f"before {kind} {before[-1]}",
        f"before {before[-2]} {before[-1]}",
        f"before {before[-3]} {before[-2]} {before[-1]}",
        f"second before {before[-2]}",
        f"after {kind} {after[0]}",
        f"after {after[0]} {after[1]}",
        f"around {before[-1]} {after[0]}",
        f"before {before[-1]} in {anchor.kind} {first > anchor.head}",
        *(f"inside {tree.lemmas[word]}" for word in phrase.words if word != phrase.head),
    ]
