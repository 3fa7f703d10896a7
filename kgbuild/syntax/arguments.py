"""The logical arguments of every verb."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kgbuild.syntax.argument import Argument, ArgumentRole
from kgbuild.syntax.rules import apply_rules
from kgbuild.syntax.tree import Tree

if TYPE_CHECKING:
    from spacy.tokens import Doc

__all__ = ["Argument", "ArgumentRole", "find_arguments"]


def find_arguments(docs: Sequence["Doc"]) -> list[list[Argument]]:
    """Give each parsed document's arguments, sorted by verb and head."""
    return [
        sorted(
            Argument(link.verb, link.head, link.role, tree.preposition(link.head))
            for link in apply_rules(tree)
        )
        for tree in map(Tree.from_doc, docs)
    ]
