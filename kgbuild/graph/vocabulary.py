"""The namespaces of the graph, and the IRIs of its nodes."""

import re
from hashlib import blake2b
from urllib.parse import quote

from pyoxigraph import NamedNode

from kgbuild.errors import InputError

PK = "https://w3id.org/kgbuild/ontology#"
DEFAULT_BASE = "https://w3id.org/kgbuild/data/"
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


def slug(label: str) -> str:
    """Turn a label into the end of an IRI. Different labels give different slugs.

    >>> slug("water vapor"), slug("water-vapor"), slug("CO₂")
    ('water-vapor', 'water_vapor', 'CO%E2%82%82')
    """
    escaped = re.sub(r"[._~]", lambda mark: f"%{ord(mark[0]):02X}", quote(label, safe=" "))
    return escaped.replace("-", "_").replace(" ", "-")


def digest(*parts: str) -> str:
    """Name a node by its content."""
    return blake2b("\0".join(parts).encode(), digest_size=8).hexdigest()
