"""Reading an RDF file, or a table of facts, as triples for the store."""

import re
from collections.abc import Iterator, Set
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path

from pyoxigraph import RdfFormat

from kgbuild.errors import InputError
from kgbuild.files import read_text
from kgbuild.graph.pool import Answer, QueryPool
from kgbuild.graph.requests import NoWorkerError, QueryStoppedError
from kgbuild.graph.triples import describe, digest

LARGEST_FILE = 1 << 30
_XML = re.compile(r"\s*<(?:\?xml|!|[\w:]*RDF\s)")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"|\s*\[\s*\]\s*\Z')
_TABLE = re.compile(r"""(?i)["']?process["']?\s*[,;\t]""")
_BLANK = re.compile(rb"(?m)^_:\S+|(?<=> )_:[^\s\"]+(?= \.$)")
_OWN_BLANK = re.compile(rb"_:k[0-9a-f]{16}n[0-9]+")


def read_triples(path: Path, pool: QueryPool) -> Set[bytes]:
    """Give a file's triples as N-Triples lines. Those of named graphs join the rest."""
    with suppress(OSError):  # reading it will say what is wrong
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"{path} is over {LARGEST_FILE >> 30} GB. Load it in parts.")
    text = read_text(path)
    if path.suffix.lower() in (".csv", ".tsv") or _TABLE.match(text):
        from kgbuild.graph.fact_table import read_facts

        triples: Set[bytes] = describe(read_facts(text, str(path)))
    else:
        triples = _parse(text, path, pool)
    if not triples:
        raise InputError(f"{path} is empty: it holds no triples. Check that it is the right file.")
    return triples


def _parse(text: str, path: Path, pool: QueryPool) -> Set[bytes]:
    syntax = _syntax(text, path)
    if syntax == RdfFormat.RDF_XML:  # it is decoded, whatever encoding it declares
        text = re.sub(r"\A\s*<\?xml[^>]*>", "", text)
    name = "Turtle" if syntax == RdfFormat.TRIG else syntax.name
    try:
        answer = pool.parse(text, syntax.media_type)
        # Unlike a set, this keeps the file's order, which is often nearly sorted already.
        lines = dict.fromkeys(chain.from_iterable(_split(answer, text)))
    except InputError as error:
        raise InputError(f"{path} is not valid {name}: {error}. Nothing was loaded.") from error
    except NoWorkerError:
        raise
    except QueryStoppedError as error:
        raise InputError(
            f"{path} nests or expands too far to be read as {name}. Save it as N-Triples."
        ) from error
    return lines.keys()


def _syntax(text: str, path: Path) -> RdfFormat:
    """Go by the content, since a file's suffix is often wrong. TriG includes Turtle."""
    if _XML.match(text):
        return RdfFormat.RDF_XML
    if _JSON.match(text):
        return RdfFormat.JSON_LD
    return RdfFormat.N_QUADS if path.suffix.lower() == ".nq" else RdfFormat.TRIG


def _split(answer: Answer, source: str) -> Iterator[list[bytes]]:
    """Split N-Triples into lines as they arrive.

    Blank nodes are named after their file, so loading it twice adds nothing and exports are alike.
    """
    names: dict[bytes, bytes] = {}
    file = cache(lambda: digest(source))

    def rename(match: re.Match[bytes]) -> bytes:
        if _OWN_BLANK.fullmatch(match[0]):
            return match[0]
        return names.setdefault(match[0], f"_:k{file()}n{len(names)}".encode())

    rest = b""
    with answer:
        for chunk in answer:
            whole, ending, rest = (rest + chunk).rpartition(b"\n")
            block = whole + ending
            if b")>> .\n" in block:
                raise InputError("it has RDF-star triple terms, which RDF 1.1 lacks")
            yield (_BLANK.sub(rename, block) if b"_:" in block else block).splitlines(True)
