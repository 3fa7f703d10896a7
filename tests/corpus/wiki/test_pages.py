import json
import os
import threading
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.wiki.pages import Page, Wiki
from kgbuild.errors import InputError

PAGES = {
    "Melting": "<h2>Cause</h2><p>Ice melts.<sup class='reference'>[1]</sup></p>",
    "Glacier": "<p>Melting occurs when the sun shines.</p>",
    "Snow": "<p>Melting occurs when spring comes.</p><h2>References</h2><p>A book.</p>",
}


class MockWiki(BaseHTTPRequestHandler):
    """Gives one search hit a batch, after any answers that a test has queued."""

    def do_GET(self):
        asked = dict(parse_qsl(urlsplit(self.path).query))
        self.server.requests.append({**asked, "agent": self.headers["User-Agent"]})
        queued = self.server.queued
        status, headers, body = queued.pop(0) if queued else (200, {}, self.answer(asked))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value.replace("{path}", self.path))
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def answer(self, asked):
        if asked["action"] == "parse":
            titles = {str(revision): title for title, revision in self.server.revisions.items()}
            return {"parse": {"text": PAGES[titles[asked["oldid"]]]}}
        if "titles" in asked:
            moved = {"Thawing": "Melting"} if "redirects" in asked else {}
            title = asked["titles"].capitalize()
            return {"query": {"pages": [self.describe(moved.get(title, title))]}}
        hits = [t for t in PAGES if asked["gsrsearch"].strip('"') in PAGES[t].lower()]
        offset = int(asked.get("gsroffset", 0))
        answer = (
            {"query": {"pages": [self.describe(hits[offset])]}} if hits else {"batchcomplete": True}
        )
        more = {"continue": {"gsroffset": offset + 1, "continue": "gsroffset||"}}
        return answer | more if offset + 1 < len(hits) else answer

    def describe(self, title):
        if title not in PAGES:
            return {"title": title, "missing": True}
        url = f"http://wiki.example/{title}"
        return {"title": title, "fullurl": url, "lastrevid": self.server.revisions[title]}

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), MockWiki) as server:
        server.requests, server.queued = [], []
        server.revisions = {"Melting": 1, "Glacier": 2, "Snow": 3}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def gather(server, tmp_path):
    def gather(name):
        with Wiki(f"http://127.0.0.1:{server.server_port}/api.php", cache=tmp_path) as wiki:
            return wiki.gather(name)

    return gather


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr("kgbuild.corpus.wiki.client.time.sleep", waits.append)
    return waits


def test_the_article_and_all_batches_of_search_hits(gather):
    glacier, melting, snow = gather("melting")
    assert melting == Page(
        "Melting", "http://wiki.example/Melting", 1, (Passage("Ice melts.", "Cause"),)
    )
    assert glacier.title == "Glacier"
    assert snow.passages == (Passage("Melting occurs when spring comes."),)


def test_redirects_of_pages_and_of_the_api(gather, server):
    server.queued.append((301, {"Location": "/w{path}"}, ""))
    assert [page.title for page in gather("thawing")] == ["Melting"]


def test_an_unknown_name_gives_nothing_and_stays_text(gather, server):
    assert gather('zorb" OR x|Melting') == []
    assert server.requests[0]["titles"] == "zorb OR x Melting"


def test_every_request_is_identified_and_yields_to_lag(gather, server, monkeypatch):
    monkeypatch.setenv("KGBUILD_CONTACT", "me@school.example")
    gather("melting")
    for request in server.requests:
        assert request["maxlag"] == "5"
        assert request["agent"].startswith("kgbuild/") and "me@school.example" in request["agent"]


def test_a_second_gathering_asks_nothing(gather, server):
    first = gather("melting")
    server.requests.clear()
    assert gather("melting") == first
    assert server.requests == []


def test_an_old_search_is_repeated_and_only_new_revisions_fetched(gather, server, tmp_path):
    gather("melting")
    for file in tmp_path.iterdir():
        os.utime(file, (0, 0))
    server.revisions["Snow"] = 9
    server.requests.clear()
    assert gather("melting")[-1].revision == 9
    assert [request["oldid"] for request in server.requests if "oldid" in request] == ["9"]


def test_a_damaged_cache_is_fetched_again(gather, tmp_path):
    first = gather("melting")
    for file in tmp_path.iterdir():
        file.write_text("[[")
    assert gather("melting") == first


def test_it_waits_as_long_as_it_is_told(gather, server, waits):
    server.queued += [
        (200, {"Retry-After": "7"}, {"error": {"code": "maxlag"}}),
        (429, {"Retry-After": formatdate(0)}, "Slow down"),
        (503, {}, ""),
    ]
    assert len(gather("melting")) == 3
    assert waits == [7, 0, 15]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((503, {}, ""), "busy"),
        ((429, {"Retry-After": "9999"}, ""), "busy"),
        ((403, {}, ""), "KGBUILD_CONTACT"),
        ((404, {}, "Not here"), "api.php"),
        ((200, {}, "<html>"), "does not answer as a MediaWiki"),
        ((200, {}, {"query": 3}), "does not answer as a MediaWiki"),
        ((200, {}, {"status": "ok"}), "does not answer as a MediaWiki"),
        ((200, {}, {"error": {"code": "readapidenied", "info": "Log in."}}), "Log in"),
    ],
)
def test_failures_name_their_cause(gather, server, waits, answer, cause):
    server.queued += [answer] * 9
    with pytest.raises(InputError, match=cause):
        gather("melting")
    assert sum(waits) < 60


def test_an_address_that_is_no_url(tmp_path):
    with Wiki("not a url", cache=tmp_path) as wiki, pytest.raises(InputError, match="Cannot reach"):
        wiki.gather("melting")
