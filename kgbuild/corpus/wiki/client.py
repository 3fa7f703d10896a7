"""A polite client of the MediaWiki Action API: identified, serial, and willing to wait."""

import json
import os
import time
from collections.abc import Iterator
from email.utils import mktime_tz, parsedate_tz
from typing import Any
from urllib.parse import quote

import httpx

from kgbuild import __version__
from kgbuild.errors import InputError

CONTACT_VARIABLE = "KGBUILD_CONTACT"
_COMMON = {"format": "json", "formatversion": "2", "maxlag": "5"}
_ATTEMPTS = 5
_USUAL_WAIT, _LONGEST_WAIT = 5, 120
_MOST_BATCHES = 10
_LARGEST_ANSWER = 50_000_000
_BUSY_STATUSES = frozenset({429, 502, 503, 504})
_BUSY_CODES = frozenset({"maxlag", "ratelimited", "cirrussearch-too-busy-error"})
_GONE_CODES = frozenset({"nosuchrevid", "missingtitle", "missingcontent"})

Answer = dict[str, Any]


class Client:
    """Sends requests to one wiki's ``api.php``."""

    def __init__(self, api_url: str) -> None:
        self.api_url = api_url
        contact = quote(os.environ.get(CONTACT_VARIABLE, ""), safe="@:/ +")
        about = "; ".join(filter(None, ["reads pages on science processes", contact]))
        agent = f"kgbuild/{__version__} ({about}) httpx/{httpx.__version__}"
        self._http = httpx.Client(headers={"User-Agent": agent}, timeout=30, follow_redirects=True)

    def close(self) -> None:
        """Close the connection."""
        self._http.close()

    def query(self, **parameters: str) -> Iterator[Answer]:
        """Yield each batch of a query's results, asking for the next only when it is wanted."""
        resume: dict[str, str] = {}
        for _ in range(_MOST_BATCHES):
            answer = self.request(action="query", **parameters, **resume)
            if answer.keys().isdisjoint({"query", "batchcomplete", "continue"}):
                raise self.not_an_api("its JSON has another shape")
            yield answer.get("query", {})
            if not (resume := answer.get("continue", {})):
                return

    def request(self, **parameters: str) -> Answer:
        """Give the wiki's answer, which is empty for a page that has gone."""
        for attempt in range(1, _ATTEMPTS + 1):
            response, answer = self._send({**_COMMON, **parameters})
            error = answer.get("error") if isinstance(answer, dict) else None
            code = error.get("code") if isinstance(error, dict) else None
            if response.status_code in _BUSY_STATUSES or code in _BUSY_CODES:
                wait = _seconds(response.headers.get("Retry-After", ""), _USUAL_WAIT * attempt)
                if attempt == _ATTEMPTS or wait > _LONGEST_WAIT:
                    break
                time.sleep(wait)
            elif code in _GONE_CODES:
                return {}
            elif isinstance(error, dict):
                raise InputError(
                    f"{self.api_url} refused the request: {error.get('info', code)} "
                    "Name a wiki that anyone may read and search."
                )
            elif response.status_code == httpx.codes.FORBIDDEN:
                raise InputError(
                    f"{self.api_url} refused the request (HTTP 403). "
                    f"Set {CONTACT_VARIABLE} to your email address, as Wikimedia asks."
                )
            elif response.is_error or not isinstance(answer, dict):
                raise self.not_an_api(f"HTTP {response.status_code}")
            else:
                return answer
        raise InputError(f"{self.api_url} is busy and asks us to wait. Build again later.")

    def not_an_api(self, sign: object) -> InputError:
        """Make the error for an answer that no MediaWiki would give."""
        return InputError(
            f"{self.api_url} does not answer as a MediaWiki API ({sign}). "
            "Give the address of the wiki's api.php."
        )

    def _send(self, parameters: dict[str, str]) -> tuple[httpx.Response, object]:
        body = bytearray()
        try:
            with self._http.stream("GET", self.api_url, params=parameters) as response:
                for part in response.iter_bytes():
                    body += part
                    if len(body) > _LARGEST_ANSWER:
                        raise self.not_an_api("an answer of over 50 MB")
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise InputError(
                f"Cannot reach {self.api_url}: {error}. Check the address and your connection."
            ) from error
        try:
            return response, json.loads(body)
        except (ValueError, RecursionError):
            return response, None


def _seconds(retry_after: str, otherwise: float) -> float:
    """Read a Retry-After header, which holds either seconds or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    date = parsedate_tz(retry_after)
    return max(0.0, mktime_tz(date) - time.time()) if date else otherwise
