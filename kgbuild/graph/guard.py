"""Refusing the queries that would reach the network or overflow Oxigraph's stack."""

import re
from itertools import accumulate

from pyoxigraph import Store

from kgbuild.graph.formats import printable
from kgbuild.graph.parameters import tokens
from kgbuild.graph.requests import BadQueryError
from kgbuild.graph.vocabulary import DEFAULT_BASE, PREFIXES

LONGEST_QUERY = 1_000_000
DEEPEST_QUERY = 100
_UPDATES = {"INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "COPY", "MOVE", "ADD", "WITH"}
_ESCAPED_LETTER = re.compile(r"\\(?:u|U0000)00([46][1-9A-Fa-f]|[57][0-9Aa])")
_SERVICE = re.compile(r"(?<=ser)v(?=ice)", re.IGNORECASE)
_CHARACTER_CLASS = re.compile(r""", \[(?:_|(?:'(?:\\u\{\w+\}|\\?.)'|[ |.=])+)\]""")
_NO_SERVICE = "SERVICE is not allowed, because a query may not make requests. Remove that clause."


def check(query: str) -> None:
    """Raise `BadQueryError` unless the query is safe to hand to Oxigraph."""
    if len(query) > LONGEST_QUERY:
        raise BadQueryError(f"The query is over {LONGEST_QUERY:,} characters long. Split it up.")
    if sum(map(query.count, "{([")) > DEEPEST_QUERY:
        steps = ((token in "{([") - (token in "})]") for token in tokens(query))
        if max(accumulate(steps, initial=0)) > DEEPEST_QUERY:
            raise BadQueryError(f"The query nests over {DEEPEST_QUERY} brackets deep. Flatten it.")
    plain = _ESCAPED_LETTER.sub(lambda escape: chr(int(escape[1], 16)), query)
    if _SERVICE.search(plain):
        # Oxigraph has no switch for SERVICE, and only its parser knows where a keyword starts.
        # Misspelt everywhere, the word still does as a name or a string but not as a keyword.
        try:
            Store().query(_misspelt(plain), base_iri=DEFAULT_BASE, prefixes=PREFIXES)
        except SyntaxError as error:
            if any(token.upper().strip("0123456789") == "SERVICE" for token in tokens(plain)):
                raise BadQueryError(_NO_SERVICE) from error
            raise explained(query, error) from error


def explained(query: str, error: SyntaxError) -> BadQueryError:
    """Turn the parser's complaint into a message."""
    if _UPDATES.intersection(token.upper() for token in tokens(query)):
        return BadQueryError(
            "This is a SPARQL update, and queries only read the graph. "
            "Add triples with `kgbuild load`, or change facts with a corrections file."
        )
    # The parser lists every class of characters that could come next, which helps nobody.
    complaint = _CHARACTER_CLASS.sub("", " ".join(str(error).split()))
    if place := re.match(r"error at (\d+):(\d+)", complaint):
        line = "".join(query.split("\n")[int(place[1]) - 1 : int(place[1])])
        near = printable(line[max(0, int(place[2]) - 40) : int(place[2])]).strip()
        complaint += f", near `{near}`" if near else ""
    complaint = complaint if len(complaint) < 300 else f"{complaint[:300]}..."
    return BadQueryError(f"The query is not valid SPARQL: {complaint}. Correct it and try again.")


def _misspelt(query: str) -> str:
    """Misspell every "service" in a way that makes no two names the same."""
    lowered = query.lower()
    letter = next((c for c in "zqxjkwybfghm" if f"ser{c}ice" not in lowered), None)
    if letter is None:
        raise BadQueryError(_NO_SERVICE)
    return _SERVICE.sub(lambda v: letter.upper() if v[0] == "V" else letter, query)
