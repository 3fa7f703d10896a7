"""Finding a graph's processes by what people call them."""

from pyoxigraph import BlankNode, Literal, NamedNode

from kgbuild.errors import UnknownProcessError
from kgbuild.graph.store import Generation
from kgbuild.graph.vocabulary import term


class Names:
    """The labels of one generation's processes. Letter case and inflection do not matter."""

    def __init__(self, generation: Generation) -> None:
        self.generation = generation
        self._labels: dict[NamedNode | BlankNode, str] = {}
        self._nodes: dict[str, NamedNode | BlankNode] = {}
        find = generation.store.quads_for_pattern
        subjects = (quad.subject for quad in find(None, term("rdf:type"), term("pk:Process")))
        nodes = sorted((s for s in subjects if isinstance(s, NamedNode | BlankNode)), key=str)
        for predicate in map(term, ("skos:prefLabel", "skos:altLabel")):
            for node in nodes:
                labels = [q.object for q in find(node, predicate, None)]
                literals = [label for label in labels if isinstance(label, Literal)]
                for label in sorted(literals, key=lambda label: label.language != "en"):
                    self._nodes.setdefault(_folded(label.value), node)
                    self._labels.setdefault(node, label.value)

    def labels(self) -> list[str]:
        """List the preferred labels."""
        return sorted(set(self._labels.values()))

    def label(self, name: str) -> str:
        """Give the preferred label for any name of a process."""
        return self._labels[self.node(name)]

    def node(self, name: str) -> NamedNode | BlankNode:
        """Give the process that has a name, or raise with suggestions."""
        folded = _folded(name)
        if folded in self._nodes:
            return self._nodes[folded]
        from difflib import get_close_matches

        from kgbuild.corpus.names import LONGEST_NAME, name_key

        folded = folded.encode(errors="replace").decode()[:LONGEST_NAME]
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
    return " ".join(name.casefold().split())
