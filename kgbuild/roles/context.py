"""What the alignment classifier needs to know of a candidate, once the parse is gone."""

from kgbuild.roles.anchor import Anchor
from kgbuild.roles.candidates import Phrase
from kgbuild.roles.features import frames_of
from kgbuild.roles.folding import FoldedTree
from kgbuild.roles.spans import Context

_FRAME_REACH = 4


def describe(tree: FoldedTree, anchor: Anchor, phrase: Phrase) -> Context:
    """Record a phrase's words, its place in the parse and its surroundings."""
    head, first, after = phrase.head, phrase.words[0], phrase.words[-1] + 1
    parent, children = tree.governors[head], tree.children[head]
    up, top, down = tree.path(head, anchor.head)

    def frames(words: range) -> tuple[str, ...]:
        return tuple(f for w in words for f in frames_of(tree.lemmas[w], tree.classes[w])[:1])

    return Context(
        lemmas=tuple(tree.lemmas[first:after]),
        tags=tuple(tree.tags[first:after]),
        head=tree.lemmas[head],
        head_tag=tree.tags[head],
        head_dependency=tree.relations[head],
        parent=tree.lemmas[parent],
        parent_tag=tree.tags[parent],
        children=tuple(tree.lemmas[child] for child in children),
        child_tags=tuple(tree.tags[child] for child in children),
        child_dependencies=tuple(tree.deps[child] for child in children),
        path_dependencies=tuple(tree.relations[word] for word in up + down),
        path_tags=tuple(tree.tags[word] for word in [*up, top, *down]),
        verbs=tuple(tree.lemmas[w] for w in range(len(tree)) if tree.classes[w] == "VERB"),
        left_frames=frames(range(max(0, first - _FRAME_REACH), first)),
        right_frames=frames(range(after, min(len(tree), after + _FRAME_REACH))),
        patterns=anchor.patterns,
    )
