"""Pages about a process from Wikipedia or any other MediaWiki, found by the query patterns."""

import hashlib
import json
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, Self

from kgbuild import __version__
from kgbuild.corpus.passage import Passage
from kgbuild.corpus.patterns import search_phrases
from kgbuild.corpus.readers.html import content, parse_html
from kgbuild.corpus.readers.prose import prose
from kgbuild.corpus.wiki.client import Client
from kgbuild.errors import StoreError

WIKIPEDIA = "https://en.wikipedia.org/w/api.php"
HITS_PER_PATTERN = 5
PAGES_PER_PROCESS = 12
SEARCH_LIFETIME = 7 * 24 * 3600
_DESCRIBE = {"prop": "info|pageprops", "inprop": "url", "ppprop": "disambiguation"}
_SYNTAX = re.compile(r"[^\w\s'’-]")


@dataclass(frozen=True, slots=True)
class Page:
    """One revision of a wiki's page."""

    title: str
    url: str
    revision: int
    passages: tuple[Passage, ...] = ()


class Wiki:
    """A wiki, and a folder that caches what it has said."""

    def __init__(self, api_url: str = WIKIPEDIA, *, cache: Path) -> None:
        self._client = Client(api_url)
        self._cache = cache

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._client.close()

    def gather(self, name: str) -> list[Page]:
        """Give a process's own article and the pages that fit most query patterns, by title."""
        try:
            found = self._cached(f"search {name}", lambda: self._search(name), SEARCH_LIFETIME)
            pages = [self._read(Page(*fields)) for fields in found]
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise self._client.not_an_api("its JSON has another shape") from error
        return sorted((page for page in pages if page.passages), key=lambda page: page.title)

    def _search(self, name: str) -> list[tuple[str, str, int]]:
        name = " ".join(_SYNTAX.sub(" ", name).split())
        own = list(self._pages(titles=name, redirects="1"))
        votes: Counter[Page] = Counter()
        for phrase in search_phrases(name):
            hits = self._pages(
                generator="search",
                gsrsearch=f'"{phrase}"',
                gsrwhat="text",
                gsrnamespace="0",
                gsrlimit=str(HITS_PER_PATTERN),
            )
            votes.update(islice(hits, HITS_PER_PATTERN))
        best = list(dict.fromkeys([*own, *(page for page, _ in votes.most_common())]))
        return [(page.title, page.url, page.revision) for page in best[:PAGES_PER_PROCESS]]

    def _pages(self, **selection: str) -> Iterator[Page]:
        for batch in self._client.query(**_DESCRIBE, **selection):
            for page in sorted(batch.get("pages", []), key=lambda page: page.get("index", 0)):
                is_article = "redirect" not in page and "disambiguation" not in page.get(
                    "pageprops", {}
                )
                if "lastrevid" in page and is_article:
                    yield Page(str(page["title"]), str(page["fullurl"]), int(page["lastrevid"]))

    def _read(self, page: Page) -> Page:
        passages = self._cached(f"revision {page.revision}", lambda: self._passages(page))
        return replace(page, passages=tuple(Passage(*fields) for fields in passages))

    def _passages(self, page: Page) -> list[tuple[str, ...]]:
        answer = self._client.request(
            action="parse", oldid=str(page.revision), prop="text", disableeditsection="1"
        )
        markup = f"<body>{answer['parse']['text'] if answer else ''}</body>"
        root = parse_html(markup.encode(errors="replace"), page.url)
        return [astuple(passage) for passage in prose(content(root))]

    def _cached(self, key: str, fetch: Callable[[], Any], lifetime: float = float("inf")) -> Any:
        digest = hashlib.sha256(ascii((__version__, self._client.api_url, key)).encode())
        file = self._cache / f"{digest.hexdigest()[:32]}.json"
        with suppress(OSError, ValueError):  # a file cut short by a crash is fetched again
            if time.time() - file.stat().st_mtime < lifetime:
                return json.loads(file.read_bytes())
        value = fetch()
        try:
            self._cache.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(value), "utf-8")
        except OSError as error:
            raise StoreError(
                f"Cannot write to {self._cache}: {error.strerror}. Check the disk."
            ) from error
        return value
