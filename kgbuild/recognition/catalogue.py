"""What recognition reads from a graph, once: its processes, their sentences, and the fillers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from pyoxigraph import Literal, NamedNode, Store

from kgbuild.corpus.names import name_key, normal_words
from kgbuild.graph.vocabulary import term
from kgbuild.recognition.terms import terms

_PREFIX, _MOST_BORROWED, _STAND_INS_HELD = 4, 100, 1024


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A process that a description may be about."""

    label: str
    iri: str | None = None
    """None for an option that the graph lacks."""
    alternatives: tuple[str, ...] = ()
    sentences: tuple[str, ...] = ()


class Catalogue:
    """A graph's processes in order of label, and the names of its fillers."""

    def __init__(self, store: Store) -> None:
        self._store = store
        labels, others = self._values("skos:prefLabel"), self._values("skos:altLabel")
        texts, described = self._values("pk:text"), self._values("pk:describedBy")
        broader = self._values("skos:broader")
        processes = [node for node in self._instances("pk:Process") if labels[node]]
        own = {
            node: {text for quote in described[node] for text in texts[quote]} for node in processes
        }
        self.sentence_uses = Counter(text for sentences in own.values() for text in sentences)
        """How many processes each sentence describes."""
        # What is said of cellular respiration is said of respiration.
        inherited: dict[str, set[str]] = defaultdict(set)
        for node in processes:
            for above in broader[node]:
                inherited[above] |= own[node]
        self.entries = sorted(
            (
                Entry(
                    min(labels[node]),
                    node,
                    tuple(sorted(others[node])),
                    tuple(sorted(own[node] | inherited[node])),
                )
                for node in processes
            ),
            key=lambda entry: (entry.label, entry.iri),
        )
        self.fillers: dict[str, set[str]] = defaultdict(set)
        """The preferred labels of the fillers that go by each lower-case name."""
        self.narrower: dict[str, set[str]] = defaultdict(set)
        """The preferred labels of the fillers in each class."""
        self.filler_uses = Counter(
            label for nodes in self._values("pk:filler").values() for label in labels[nodes[0]]
        )
        """How many facts each filler is in."""
        for node in self._instances("pk:Filler"):
            for name in labels[node] + others[node]:
                self.fillers[name.lower()].update(labels[node])
            for name in (name for above in broader[node] for name in labels[above]):
                self.narrower[name.lower()].update(labels[node])
        self._stand_ins = lru_cache(_STAND_INS_HELD)(self._stand_in)
        self._named: dict[str, Entry] = {}
        for key, entry in self._keys():
            self._named.setdefault(key, entry)

    def find(self, name: str) -> Entry | None:
        """Give the process that goes by a name, or by a variant of it."""
        words = normal_words(name)
        bare = " ".join(words[1:] if words[:1] in (["a"], ["an"], ["the"], ["to"]) else words)
        keys = (" ".join(words), bare, name_key(bare))
        return next((self._named[key] for key in keys if key in self._named), None)

    def _stand_in(self, name: str) -> Entry:
        """Describe an option that is no process of the graph by the sentences that name it."""
        asked = set(terms(name))
        starts = [word[:_PREFIX] for word in asked]
        hopeful = (t for t in self.sentence_uses if all(start in t.lower() for start in starts))
        naming = (
            text for text in sorted(hopeful, key=lambda t: (len(t), t)) if asked <= set(terms(text))
        )
        return Entry(name, sentences=tuple(islice(naming, _MOST_BORROWED)) if starts else ())

    def option(self, name: str) -> Entry:
        """Give the process that an option names, or else a stand-in for it."""
        return self.find(name) or self._stand_ins(name)

    def _keys(self) -> Iterator[tuple[str, Entry]]:
        """Exact labels come first, so that "dispersal" and "dispersion" stay apart."""
        names = [(entry.label, entry) for entry in self.entries]
        names += [(name, entry) for entry in self.entries for name in entry.alternatives]
        yield from ((" ".join(normal_words(name)), entry) for name, entry in names)
        yield from ((name_key(name), entry) for name, entry in names)

    def _instances(self, kind: str) -> Iterable[str]:
        quads = self._store.quads_for_pattern(None, term("rdf:type"), term(kind))
        return [quad.subject.value for quad in quads if isinstance(quad.subject, NamedNode)]

    def _values(self, predicate: str) -> dict[str, list[str]]:
        values = defaultdict(list)
        for quad in self._store.quads_for_pattern(None, term(predicate), None):
            subject, value = quad.subject, quad.object
            if isinstance(subject, NamedNode) and isinstance(value, NamedNode | Literal):
                values[subject.value].append(value.value)
        return values
