from base64 import b64encode

import pytest

from kgbuild.errors import InputError, StoreError
from kgbuild.graph.push import PASSWORD, TOKEN, USER


def test_one_named_graph_is_replaced(sample, listener):
    assert sample.push(f"{listener.url}store?key=1", "x:g") == len(sample.generation().store)
    [request] = listener.requests
    assert (request.command, request.path) == ("PUT", "/store?key=1&graph=x%3Ag")
    assert request.body == sample.generation().triples.read_bytes()


@pytest.mark.parametrize(
    ("challenge", "expected"),
    [
        ('Basic realm="r"', "Basic " + b64encode(b"ann:secret").decode()),
        ('Digest realm="r", nonce="n", qop="auth"', 'Digest username="ann"'),
    ],
)
def test_the_scheme_that_the_server_asks_for_is_used(
    sample, listener, monkeypatch, challenge, expected
):
    monkeypatch.setenv(USER, "ann")
    monkeypatch.setenv(PASSWORD, "secret")
    refusal = 401, {"WWW-Authenticate": challenge}
    listener.respond = lambda r: (201, {}) if "Authorization" in r.headers else refusal
    sample.push(listener.url)
    [put] = [request for request in listener.requests if request.command == "PUT"]
    assert put.headers["Authorization"].startswith(expected)


def test_a_token_is_sent_as_a_bearer(sample, listener, monkeypatch):
    monkeypatch.setenv(TOKEN, "abc\n")
    sample.push(listener.url)
    assert listener.requests[0].headers["Authorization"] == "Bearer abc"


@pytest.mark.parametrize(("status", "message"), [(401, USER), (404, "/store"), (307, "redirects")])
def test_a_refusal_is_explained(sample, listener, status, message):
    listener.respond = lambda request: (status, {"Location": "/elsewhere"})
    with pytest.raises(StoreError, match=message):
        sample.push(listener.url)
    assert len(listener.requests) == 1


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("http://HOST/store?default", "names a graph"),
        ("http://ann:secret@HOST/store", "Keep credentials out"),
        ("HOST/store", "not an http"),
    ],
)
def test_an_unsafe_address_is_refused(sample, listener, url, message):
    with pytest.raises(InputError, match=message):
        sample.push(url.replace("HOST", f"127.0.0.1:{listener.server_port}"))
    assert not listener.requests


def test_digest_is_used_when_only_writing_needs_it(sample, listener, monkeypatch):
    def respond(request):
        allowed = request.command == "HEAD" or "Digest" in request.headers.get("Authorization", "")
        return (204, {}) if allowed else (401, {"WWW-Authenticate": 'Digest realm="r", nonce="n"'})

    monkeypatch.setenv(USER, "ann")
    listener.respond = respond
    assert sample.push(listener.url)
