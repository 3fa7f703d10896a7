"""Profiles as RDF. Triples are lines of canonical N-Triples, which sort and merge as text."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from urllib.parse import quote

from pyoxigraph import NamedNode

from kgbuild.corpus.process import Mention, Process
from kgbuild.graph.documents import Document, file_name, public_paths
from kgbuild.graph.formats import printable
from kgbuild.graph.vocabulary import DEFAULT_BASE, WORDNET, checked_base, iri
from kgbuild.knowledge.profile import Evidence, Fact, Filler, Profile

_Triple = tuple[str, str, str]


def describe(
    profiles: Iterable[Profile], documents: Iterable[Document] = (), base: str = DEFAULT_BASE
) -> set[bytes]:
    """Give the triples of some profiles and of the documents that they came from."""
    nodes = _Nodes(checked_base(base), list(documents))
    return {f"{s} {_term(p)} {o} .\n".encode() for s, p, o in nodes.triples(list(profiles))}


class _Nodes:
    """Names each node under one base, and says what is known of it."""

    def __init__(self, base: str, documents: list[Document]) -> None:
        self.base = base
        self.documents = documents
        self.paths: dict[str, str] = {}
        self.sentences: dict[tuple[str, str, str], str] = {}
        self.selectors: set[tuple[int, int]] = set()

    def triples(self, profiles: list[Profile]) -> Iterator[_Triple]:
        facts = [fact for profile in profiles for fact in profile.facts]
        cited = {evidence.mention.document for fact in facts for evidence in fact.evidence}
        cited |= {mention.document for profile in profiles for mention in profile.sentences}
        unlisted = cited - {document.key for document in self.documents}
        documents = [*self.documents, *(Document(key, 0) for key in unlisted)]
        self.paths = {key: printable(path) for key, path in public_paths(documents).items()}
        processes = {profile.process.label for profile in profiles}
        for document in documents:
            yield from self.document(document)
        for filler in {fact.filler for fact in facts}:
            yield from self.filler(filler, processes)
        for profile in profiles:
            yield from self.process(profile.process, processes)
            process = self.node("process", profile.process.label)
            for mention in profile.sentences:
                yield process, "pk:describedBy", self.sentence(mention)
            for fact in profile.facts:
                yield from self.assertion(profile.process.label, fact)
        yield from self.shared()

    def node(self, kind: str, *labels: str) -> str:
        return f"<{self.base}{kind}/{'.'.join(map(slug, labels))}>"

    def document_node(self, key: str) -> str:
        return f"<{self.base}document/{quote(self.paths[key], safe='')}>"

    def document(self, document: Document) -> Iterator[_Triple]:
        node = self.document_node(document.key)
        yield node, "rdf:type", _term("pk:Document")
        yield node, "rdfs:label", _string(file_name(document))
        yield node, "pk:path", _string(self.paths[document.key])
        yield node, "pk:sentenceCount", _integer(document.sentences)
        if document.url:
            yield from ((node, "prov:hadPrimarySource", url) for url in _iri(document.url))
        if document.revision:
            yield node, "pk:revision", _string(str(document.revision))

    def process(self, process: Process, processes: set[str]) -> Iterator[_Triple]:
        node = self.node("process", process.label)
        yield from _concept(node, "pk:Process", process.label, process.alternatives)
        for label in processes.intersection(process.broader):
            yield node, "skos:broader", self.node("process", label)

    def filler(self, filler: Filler, processes: set[str]) -> Iterator[_Triple]:
        node = self.node("concept", filler.label)
        yield from _concept(node, "pk:Filler", filler.label, filler.alternatives)
        if filler.sense:
            yield node, "pk:sense", f"<{WORDNET}{filler.sense}>"
        if filler.label in processes:
            yield node, "skos:closeMatch", self.node("process", filler.label)
        for label in set(filler.broader) - {filler.label}:
            yield node, "skos:broader", self.node("concept", label)
            yield from _concept(self.node("concept", label), "skos:Concept", label)

    def assertion(self, label: str, fact: Fact) -> Iterator[_Triple]:
        node = self.node("assertion", label, fact.role, fact.filler.label)
        process, filler = self.node("process", label), self.node("concept", fact.filler.label)
        if fact.typical:
            yield process, f"pk:{fact.role}", filler
        yield node, "rdf:type", _term("pk:RoleAssertion")
        yield node, "pk:process", process
        yield node, "pk:role", _term(f"pk:{fact.role}")
        yield node, "pk:filler", filler
        yield node, "pk:rank", _integer(fact.rank)
        yield node, "pk:confidence", _decimal(fact.confidence)
        yield node, "pk:support", _integer(fact.support)
        if fact.corrected:
            yield node, "prov:wasAttributedTo", _term("pk:user")
        for evidence in fact.evidence:
            yield from self.span(node, evidence)

    def span(self, assertion: str, evidence: Evidence) -> Iterator[_Triple]:
        sentence, offsets = self.sentence(evidence.mention), f"{evidence.start}-{evidence.end}"
        name = digest(assertion[len(self.base) :], sentence[len(self.base) :], offsets)
        node = f"<{self.base}span/{name}>"
        self.selectors.add((evidence.start, evidence.end))
        yield assertion, "pk:evidence", node
        yield node, "rdf:type", _term("pk:Span")
        yield node, "oa:hasSource", sentence
        yield node, "oa:hasSelector", f"<{self.base}selector/{offsets}>"
        yield node, "pk:score", _decimal(evidence.score)

    def sentence(self, mention: Mention) -> str:
        key = mention.document, mention.locator, mention.text
        if key not in self.sentences:
            name = digest(self.paths[mention.document], *map(printable, key[1:]))
            self.sentences[key] = f"<{self.base}sentence/{name}>"
        return self.sentences[key]

    def shared(self) -> Iterator[_Triple]:
        """Describe, once each, the sentences and selectors that spans have referred to."""
        for (document, locator, text), node in self.sentences.items():
            yield node, "rdf:type", _term("pk:Sentence")
            yield node, "pk:text", f"{_string(text)}@en"
            yield node, "prov:wasQuotedFrom", self.document_node(document)
            if locator:
                yield node, "pk:locator", _string(locator)
        for start, end in self.selectors:
            node = f"<{self.base}selector/{start}-{end}>"
            yield node, "rdf:type", _term("oa:TextPositionSelector")
            yield node, "oa:start", _integer(start)
            yield node, "oa:end", _integer(end)


def _concept(node: str, kind: str, label: str, others: Iterable[str] = ()) -> Iterator[_Triple]:
    yield node, "rdf:type", _term(kind)
    yield node, "skos:prefLabel", f"{_string(label)}@en"
    for other in set(map(_string, others)) - {_string(label)}:
        yield node, "skos:altLabel", f"{other}@en"


@cache
def _term(name: str) -> str:
    return f"<{iri(name)}>"


@cache
def slug(label: str) -> str:
    """Turn a label into the end of an IRI. Different labels give different slugs.

    >>> slug("water vapor"), slug("water-vapor"), slug("CO₂")
    ('water-vapor', 'water_vapor', 'CO%E2%82%82')
    """
    escaped = re.sub(
        r"[._~]", lambda mark: f"%{ord(mark[0]):02X}", quote(printable(label), safe=" ")
    )
    return escaped.replace("-", "_").replace(" ", "-")


def digest(*parts: str) -> str:
    """Name a node by its content."""
    return blake2b("\0".join(parts).encode(), digest_size=8).hexdigest()


def _iri(url: str) -> list[str]:
    """Write an address as an IRI, if it can be one: a wiki may give out anything."""
    for text in (url, quote(printable(url), safe="/:?&=")):
        with suppress(ValueError):
            return [str(NamedNode(text))]
    return []


def _string(text: str) -> str:
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _integer(number: int) -> str:
    return f'"{number}"^^{_term("xsd:integer")}'


def _decimal(number: float) -> str:
    digits = f"{number:.3f}".rstrip("0")
    return f'"{digits}{"0" * digits.endswith(".")}"^^{_term("xsd:decimal")}'
