"""The namespaces of the graph."""

from functools import cache

from pyoxigraph import NamedNode

from kgbuild.errors import InputError

PK = "https://w3id.org/kgbuild/ontology#"
DEFAULT_BASE = "https://w3id.org/kgbuild/data/"
DEFAULT_GRAPH = "https://w3id.org/kgbuild/graph"
"""The named graph that a push replaces, unless the user names another."""
WORDNET = "http://wordnet-rdf.princeton.edu/wn30/"
PREFIXES = {
    "pk": PK,
    "dcterms": "http://purl.org/dc/terms/",
    "oa": "http://www.w3.org/ns/oa#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
KINDS = ("assertion", "concept", "document", "process", "selector", "sentence", "span")
"""Each kind of node has its own folder under the base IRI."""


def iri(name: str) -> str:
    """Expand a prefixed name.

    >>> iri("pk:rank")
    'https://w3id.org/kgbuild/ontology#rank'
    """
    prefix, _, local = name.partition(":")
    return PREFIXES[prefix] + local


@cache
def term(name: str) -> NamedNode:
    """Give the node of a prefixed name."""
    return NamedNode(iri(name))


def checked_iri(text: str) -> str:
    """Give the text back if it is an absolute IRI."""
    try:
        return NamedNode(text).value
    except ValueError as error:
        raise InputError(
            f"{text!r} is not an IRI ({error}). Write one in full, such as https://example.org/kg/."
        ) from error


def checked_base(base: str) -> str:
    """Give a base IRI in the form to which names are appended.

    >>> checked_base("https://example.org/science")
    'https://example.org/science/'
    """
    return checked_iri(base if base.endswith(("/", "#", ":")) else f"{base}/")
