"""Reading a request's parameters and body strictly, so that no byte is guessed at."""

import codecs
from contextlib import suppress
from email.message import Message
from urllib.parse import parse_qsl

from starlette.datastructures import ImmutableMultiDict
from starlette.exceptions import HTTPException
from starlette.requests import Request

from kgbuild.errors import InputError

Parameters = ImmutableMultiDict[str, str]
FORM = "application/x-www-form-urlencoded"
LARGEST_BODY = 4 << 20
MOST_PARAMETERS = 2000
_CHARSETS = ("utf-8", "ascii", "iso8859-1", "cp1252")  # Java's clients still label forms Latin-1


def url_parameters(request: Request) -> Parameters:
    """Give the parameters in the address."""
    return _parse(request.scope["query_string"], "utf-8")


async def posted(request: Request, *allowed: str) -> tuple[Parameters, str | None]:
    """Give a POST's parameters, from its address and its form, and its text if it is no form."""
    media_type, charset = _content_type(request)
    if media_type not in allowed:
        raise HTTPException(415, f"Set the Content-Type of a POST to {' or '.join(allowed)}.")
    body, parameters = await _body(request), url_parameters(request)
    if media_type == FORM:
        return Parameters(parameters.multi_items() + _parse(body, charset).multi_items()), None
    try:
        return parameters, body.decode(charset).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise _undecodable(charset) from error


def single(parameters: Parameters, name: str) -> str | None:
    """Give the value of a parameter that may come at most once."""
    values = parameters.getlist(name)
    if len(values) > 1:
        raise InputError(f"The parameter {name} is given {len(values)} times. Give it once.")
    return values[0] if values else None


def _content_type(request: Request) -> tuple[str, str]:
    header = Message()
    header["Content-Type"] = request.headers.get("Content-Type", "")
    with suppress(LookupError, ValueError):
        if (charset := codecs.lookup(header.get_content_charset("utf-8")).name) in _CHARSETS:
            return header.get_content_type(), charset
    raise HTTPException(415, "That charset is not supported. Send UTF-8.")


async def _body(request: Request) -> bytes:
    body = bytearray()
    if int(request.headers.get("Content-Length", 0)) <= LARGEST_BODY:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY:
                break
        else:
            return bytes(body)
    raise HTTPException(413, f"The request is over {LARGEST_BODY >> 20} MB. Split it up.")


def _parse(encoded: bytes, charset: str) -> Parameters:
    try:
        text = encoded.decode(charset)
        pairs = parse_qsl(text, True, False, charset, "strict", MOST_PARAMETERS)
    except UnicodeDecodeError as error:
        raise _undecodable(charset) from error
    except ValueError as error:
        raise InputError(f"There are over {MOST_PARAMETERS:,} parameters. Send fewer.") from error
    return Parameters(pairs)


def _undecodable(charset: str) -> InputError:
    return InputError(f"The request is not valid {charset.upper()}. Encode it as UTF-8.")
