"""Keeping other web sites away from a server that has no passwords."""

import re
from collections.abc import Collection
from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kgbuild.errors import InputError

LONGEST_ADDRESS = 128 << 10
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]
_HOST = r"(?P<name>[a-z0-9._-]+|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?"


class Gate:
    """Refuses requests that a foreign page makes a browser send, and hardens every response.

    ``hosts`` are the names allowed besides loopback's, with ``*`` for any.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str], origins: Collection[str]) -> None:
        self._app, self._hosts, self._origins = app, hosts, origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def hardened(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, hardened)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        # A site can point its own name at this machine, and then read it as its own origin.
        host = re.fullmatch(_HOST, headers.get("Host", "localhost").lower())
        if not host or not (is_loopback(host["name"]) or _among(host["name"], self._hosts)):
            return _refuse(403, "That Host is not this server's. Name it with --allow-host.")
        # CORS hides an answer from another site, but would still let it run queries and time them.
        foreign = headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        link = headers.get("Sec-Fetch-Dest") == "document" and scope["method"] == "GET"
        if foreign and not link and not _among(headers.get("Origin", ""), self._origins):
            return _refuse(403, "Other sites may not call this server. Name one with --cors.")
        if len(scope["query_string"]) + len(scope["path"]) > LONGEST_ADDRESS:
            return _refuse(414, f"The address is over {LONGEST_ADDRESS >> 10} kB. Use POST.")
        return None


def is_loopback(name: str) -> bool:
    """Tell whether a host name or address can only mean this machine.

    >>> is_loopback("[::1]"), is_loopback("127.0.0.1.example.org")
    (True, False)
    """
    try:
        return name == "localhost" or ip_address(name.strip("[]")).is_loopback
    except ValueError:
        return False


def checked_host(text: str) -> str:
    """Give a host's name as requests are compared with it."""
    if host := re.fullmatch(_HOST, text.lower()):
        return host["name"]
    if text != "*":
        raise InputError(f"{text!r} is not a host name. Write it like kg.example.org.")
    return text


def checked_origin(text: str) -> str:
    """Give an origin as browsers send it.

    >>> checked_origin("HTTPS://Example.org:443/")
    'https://example.org'
    """
    if origin := re.fullmatch(f"(https?)://{_HOST}/?", text.lower()):
        usual = origin["port"] in (None, {"http": "80", "https": "443"}[origin[1]])
        return f"{origin[1]}://{origin['name']}" + ("" if usual else f":{origin['port']}")
    if text != "*":
        raise InputError(f"{text!r} is not an origin. Write it like https://example.org:8080.")
    return text


def _among(value: str, allowed: Collection[str]) -> bool:
    return value in allowed or "*" in allowed


def _refuse(status: int, message: str) -> PlainTextResponse:
    return PlainTextResponse(f"{message}\n", status)
