import socket

import pytest

from kgbuild.errors import InputError
from kgbuild.server.inputs import LARGEST_BODY
from kgbuild.server.safety import LONGEST_ADDRESS, checked_host, checked_origin

ASK = "/sparql?query=ASK{}"
DIRECT = {"Content-Type": "application/sparql-query"}
SITE = "https://school.example"


def test_it_listens_on_loopback_only(server):
    listening = [c for c in server.process.net_connections() if c.status == "LISTEN"]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]


@pytest.mark.parametrize("path", [ASK, "/", "/api/processes", "/static/base.css"])
@pytest.mark.parametrize(
    "host", ["school.example", "localhost.example:80", "127.0.0.1.example", "a@localhost", ""]
)
def test_a_foreign_host_header_is_refused(server, path, host):
    response = server.get(path, headers={"Host": host})
    assert (response.status_code, "--allow-host" in response.text) == (403, True)


@pytest.mark.parametrize("host", ["localhost", "LocalHost:8000", "[::1]:8000", "127.0.0.1"])
def test_loopback_has_several_names(server, host):
    assert server.get("/sparql", headers={"Host": host}).status_code == 200


def test_no_cors_by_default(server):
    headers = {"Origin": SITE, "Access-Control-Request-Method": "POST"}
    for method in ("GET", "OPTIONS"):
        response = server.request(method, ASK, headers=headers)
        assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize(
    ("site", "destination", "status"),
    [
        ("cross-site", "image", 403),
        ("same-site", "empty", 403),
        ("cross-site", "iframe", 403),
        ("cross-site", "document", 200),
        ("same-origin", "empty", 200),
    ],
)
def test_other_sites_may_only_link_here(server, site, destination, status):
    headers = {"Sec-Fetch-Site": site, "Sec-Fetch-Dest": destination}
    assert server.get(ASK, headers=headers).status_code == status


def test_named_origins_and_hosts_are_let_in(start):
    with start("--cors", f"{SITE}/", "--allow-host", "KG.example:443") as server:
        script = {"Origin": SITE, "Sec-Fetch-Site": "cross-site"}
        asking = {
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "accept",
        }
        for response, status in (
            (server.options(ASK, headers=script | asking), 200),
            (server.get(ASK, headers=script), 200),
            (server.get("/sparql?query=no", headers=script), 400),
        ):
            assert response.status_code == status
            assert response.headers["Access-Control-Allow-Origin"] == SITE
        other = server.get(ASK, headers={"Origin": "https://other.example"})
        assert "Access-Control-Allow-Origin" not in other.headers
        assert server.get(ASK, headers={"Host": "kg.example"}).status_code == 200
        assert server.get(ASK, headers={"Host": "other.example"}).status_code == 403


@pytest.mark.parametrize(
    ("check", "text"),
    [(checked_origin, "example.org"), (checked_origin, f"{SITE}/page"), (checked_host, SITE)],
)
def test_a_malformed_origin_or_host_is_refused(check, text):
    with pytest.raises(InputError, match="Write it like"):
        check(text)


@pytest.mark.parametrize("path", ["/", ASK, "/nothing", "/api/processes", "/static/icon.svg"])
def test_every_response_is_hardened(server, path):
    headers = server.get(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("path", ["/static/..%2Fapp.py", "/static/%00", "/static/" + "x" * 300])
def test_only_the_static_files_are_served(server, path):
    assert server.get(path).status_code == 404


def test_a_body_may_not_be_too_large(server):
    body = b" " * (LARGEST_BODY + 1)
    for content in (body, iter([body])):
        assert server.post("/sparql", content=content, headers=DIRECT).status_code == 413
    assert server.post("/sparql", content=b"ASK{}" + body[:900_000], headers=DIRECT).is_success


def test_an_address_may_not_be_too_long(server):
    with socket.create_connection((server.base_url.host, server.base_url.port)) as connection:
        request = f"GET {ASK}{'+' * LONGEST_ADDRESS} HTTP/1.1\r\nHost: localhost\r\n\r\n"
        connection.sendall(request.encode())
        assert connection.recv(12) == b"HTTP/1.1 414"


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "SELECT * { ?a ?b 1SERVICE<URL>{ ?s ?p ?o } }",
        "PREFIX : <URL> SELECT * { service:x{ ?s ?p ?o } }",
        "LOAD <URL>",
        "SELECT * FROM <URL> { ?s ?p ?o }",
    ],
)
def test_no_route_lets_a_query_make_a_request(server, query):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        for path in ("/sparql", "/query", "/download/answer.csv"):
            response = server.get(path, params={"query": query.replace("URL", url)})
            assert response.status_code == (200 if "FROM" in query else 400)
        server.ask("ASK { ?s ?p ?o }", **{"default-graph-uri": url, "named-graph-uri": url})
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_no_query_reads_a_file(server, tmp_path):
    (file := tmp_path / "private.ttl").write_text("<urn:a> <urn:b> <urn:c> .")
    by_query = server.ask(f"ASK FROM <{file.as_uri()}> {{ ?s ?p ?o }}")
    by_parameter = server.ask("ASK { ?s ?p ?o }", **{"default-graph-uri": file.as_uri()})
    assert [by_query.json()["boolean"], by_parameter.json()["boolean"]] == [False, False]
    (file := tmp_path / "private.rq").write_text("ASK {}")
    assert server.get("/query", params={"query": str(file)}).status_code == 400
