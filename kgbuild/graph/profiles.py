"""Reading profiles back from the graph: the opposite of `kgbuild.graph.triples`.

Anyone's triples can be loaded, so whatever is missing or of the wrong type is passed over.
"""

from collections import defaultdict

from pyoxigraph import BlankNode, NamedNode, Store

from kgbuild.corpus.process import Mention, Process
from kgbuild.graph.documents import Document
from kgbuild.graph.vocabulary import PK, WORDNET, term
from kgbuild.knowledge.profile import Evidence, Fact, Filler, Profile
from kgbuild.role import ROLES

_Node = NamedNode | BlankNode
_ROLES = {NamedNode(PK + role): role for role in ROLES}


def read_profiles(store: Store, *, evidence: bool = True, sentences: bool = True) -> list[Profile]:
    """Give every process's profile, in order of label. Leaving out a part saves time."""
    reader = _Reader(store, evidence=evidence, sentences=sentences)
    profiles = (reader.profile(node) for node in reader.instances("pk:Process"))
    return sorted(profiles, key=lambda profile: profile.process.label)


def read_profile(store: Store, process: _Node, *, sentences: bool = True) -> Profile:
    """Give the profile of one process."""
    return _Reader(store, sentences=sentences).profile(process)


def read_documents(store: Store) -> list[Document]:
    """Give the documents. Each one's key is what its mentions hold in ``document``."""
    reader = _Reader(store)
    return sorted(map(reader.document, reader.instances("pk:Document")), key=lambda d: d.key)


class _Reader:
    """Walks from node to node, reading each once."""

    def __init__(self, store: Store, *, evidence: bool = True, sentences: bool = True) -> None:
        self._evidence, self._sentences = evidence, sentences
        self._store = store
        self._known: dict[object, dict[NamedNode, list[object]]] = {}
        self._fillers: dict[object, Filler] = {}

    def instances(self, kind: str) -> list[_Node]:
        return self.subjects("rdf:type", term(kind))

    def subjects(self, predicate: str, value: _Node) -> list[_Node]:
        quads = self._store.quads_for_pattern(None, term(predicate), value)
        return sorted((q.subject for q in quads if isinstance(q.subject, _Node)), key=str)

    def values(self, node: object, predicate: str) -> list[object]:
        if node not in self._known:
            self._known[node] = defaultdict(list)
            if isinstance(node, _Node):
                for quad in self._store.quads_for_pattern(node, None, None):
                    self._known[node][quad.predicate].append(quad.object)
        return self._known[node].get(term(predicate), [])

    def value(self, node: object, predicate: str) -> object:
        values = self.values(node, predicate)
        if len(values) > 1:
            return min(values, key=lambda v: (getattr(v, "language", "") != "en", str(v)))
        return values[0] if values else None

    def text(self, node: object, predicate: str) -> str:
        return getattr(self.value(node, predicate), "value", "")

    def number(self, node: object, predicate: str) -> float:
        try:
            number = float(self.text(node, predicate))
        except ValueError:
            return 0.0
        return number if abs(number) < 1e15 else 0.0

    def label(self, node: object) -> str:
        return self.text(node, "skos:prefLabel") or getattr(node, "value", "")

    def names(self, node: object) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
        others = sorted(getattr(name, "value", "") for name in self.values(node, "skos:altLabel"))
        broader = sorted(map(self.label, self.values(node, "skos:broader")))
        return self.label(node), tuple(others), tuple(broader)

    def profile(self, node: _Node) -> Profile:
        process = Process(*self.names(node))
        assertions = [
            a for a in self.subjects("pk:process", node) if self.value(a, "pk:role") in _ROLES
        ]
        facts = [self.fact(node, assertion) for assertion in assertions]
        facts.sort(key=lambda fact: (ROLES.index(fact.role), fact.rank))
        # A loaded graph may use the direct properties alone.
        for role in ROLES:
            ranked = [fact.filler for fact in facts if fact.role == role]
            for filler in sorted(map(self.filler, self.values(node, f"pk:{role}")), key=str):
                if filler not in ranked:
                    ranked.append(filler)
                    facts.append(Fact(role, filler, len(ranked), 1.0, 0, True, (), True))
        facts.sort(key=lambda fact: ROLES.index(fact.role))
        described = self.values(node, "pk:describedBy") if self._sentences else []
        sentences = (self.mention(process.label, sentence) for sentence in described)
        return Profile(process, tuple(facts), tuple(sorted(sentences, key=_place)))

    def fact(self, process: _Node, node: _Node) -> Fact:
        role = _ROLES[self.value(node, "pk:role")]  # type: ignore[index]
        filler = self.value(node, "pk:filler")
        spans = self.values(node, "pk:evidence") if self._evidence else []
        found = [self.evidence(self.label(process), span) for span in spans]
        return Fact(
            role,
            self.filler(filler),
            rank=int(self.number(node, "pk:rank")),
            confidence=self.number(node, "pk:confidence"),
            support=int(self.number(node, "pk:support")),
            typical=filler in self.values(process, f"pk:{role}"),
            evidence=tuple(sorted(found, key=lambda e: (-e.score, _place(e.mention), e.start))),
            corrected=term("pk:user") in self.values(node, "prov:wasAttributedTo"),
        )

    def filler(self, node: object) -> Filler:
        if node not in self._fillers:
            label, others, broader = self.names(node)
            sense = self.text(node, "pk:sense").removeprefix(WORDNET)
            self._fillers[node] = Filler(label, others, sense, broader)
        return self._fillers[node]

    def evidence(self, process: str, span: object) -> Evidence:
        selector = self.value(span, "oa:hasSelector")
        start, end = (int(self.number(selector, side)) for side in ("oa:start", "oa:end"))
        mention = self.mention(process, self.value(span, "oa:hasSource"))
        return Evidence(mention, start, end, self.number(span, "pk:score"))

    def mention(self, process: str, node: object) -> Mention:
        document = self.text(self.value(node, "prov:wasQuotedFrom"), "pk:path")
        return Mention(process, self.text(node, "pk:text"), document, self.text(node, "pk:locator"))

    def document(self, node: _Node) -> Document:
        return Document(
            key=self.text(node, "pk:path"),
            sentences=int(self.number(node, "pk:sentenceCount")),
            name=self.text(node, "rdfs:label"),
            url=self.text(node, "prov:hadPrimarySource"),
            revision=self.text(node, "pk:revision"),
        )


def _place(mention: Mention) -> tuple[int, str, str, str]:
    """Order sentences. Among equally good ones, a short one reads best."""
    return len(mention.text), mention.text, mention.document, mention.locator
