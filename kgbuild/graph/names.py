"""Finding a graph's processes by what people call them."""

from functools import cached_property

from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from kgbuild.errors import UnknownProcessError
from kgbuild.graph.store import Generation
from kgbuild.graph.vocabulary import term

_Node = NamedNode | BlankNode
_PREFERRED, _ALTERNATIVE = term("skos:prefLabel"), term("skos:altLabel")
_TYPE, _PROCESS = term("rdf:type"), term("pk:Process")


class Names:
    """The labels of one generation's processes. Letter case and inflection do not matter."""

    def __init__(self, generation: Generation) -> None:
        self.generation = generation

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The preferred labels, in order."""
        processes = self._subjects(_TYPE, _PROCESS)
        return tuple(sorted(set(filter(None, map(self._label, processes)))))

    def label(self, name: str) -> str:
        """Give the preferred label for any name of a process."""
        return self._label(self.node(name))

    def node(self, name: str) -> _Node:
        """Give the process that has a name, or raise with suggestions."""
        folded = _folded(name)
        # Most names are given as the graph has them, which saves reading every label.
        for node in self._subjects(_PREFERRED, Literal(folded, language="en")):
            if Quad(node, _TYPE, _PROCESS) in self.generation.store:
                return node
        return self._nodes.get(folded) or self._nearest(name)

    @cached_property
    def _nodes(self) -> dict[str, _Node]:
        nodes: dict[str, _Node] = {}
        processes = self._subjects(_TYPE, _PROCESS)
        for predicate in (_PREFERRED, _ALTERNATIVE):
            for node in processes:
                for label in self._texts(node, predicate):
                    nodes.setdefault(_folded(label), node)
        return nodes

    def _subjects(self, predicate: NamedNode, value: NamedNode | Literal) -> list[_Node]:
        quads = self.generation.store.quads_for_pattern(None, predicate, value)
        return sorted((q.subject for q in quads if isinstance(q.subject, _Node)), key=str)

    def _texts(self, node: _Node, predicate: NamedNode) -> list[str]:
        """Give a node's labels of one kind, the English ones first."""
        quads = self.generation.store.quads_for_pattern(node, predicate, None)
        literals = [quad.object for quad in quads if isinstance(quad.object, Literal)]
        return [text.value for text in sorted(literals, key=lambda text: text.language != "en")]

    def _label(self, node: _Node) -> str:
        return next(iter(self._texts(node, _PREFERRED) or self._texts(node, _ALTERNATIVE)), "")

    def _nearest(self, name: str) -> _Node:
        from difflib import get_close_matches

        from kgbuild.corpus.names import LONGEST_NAME, name_key

        folded = _folded(name)[:LONGEST_NAME]
        close = get_close_matches(folded, self._nodes, n=8, cutoff=0.6)
        for known in close:
            if name_key(known) == name_key(folded):
                return self._nodes[known]
        containing = sorted((k for k in self._nodes if len(folded) > 3 and folded in k), key=len)
        labels = list(dict.fromkeys(map(self.label, containing + close)))
        hint = f"Did you mean {' or '.join(labels[:3])}? " if labels else ""
        raise UnknownProcessError(
            f"The graph has no process named {name[:LONGEST_NAME]!r}. {hint}"
            "`kgbuild query processes` lists them, and `kgbuild build -p NAME` adds one."
        )


def _folded(name: str) -> str:
    return " ".join(name.encode(errors="replace").decode().casefold().split())
