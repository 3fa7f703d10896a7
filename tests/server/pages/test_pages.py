import csv
from urllib.parse import quote

import pytest
import rdflib
from bs4 import BeautifulSoup

from kgbuild.server.pages.editor import MOST_ROWS


def read(server, path, status=200, **parameters):
    response = server.get(path, params=parameters or None)
    assert response.status_code == status, path
    return BeautifulSoup(response.text, "lxml")


def texts(page, selector):
    return [" ".join(node.text.split()) for node in page.select(selector)]


def test_the_diagram_shows_typical_fillers_with_confidence(server):
    page = read(server, "/process/Evaporate")
    assert texts(page, "h1") == ["Evaporation"]
    assert texts(page, ".diagram a > :first-child") == ["water", "sunlight", "turns", "water vapor"]
    assert texts(page, ".diagram .gauge") == ["90%"] * 4
    assert texts(page, ".rest > summary") == ["Less typical: puddle"]


def test_evidence_is_highlighted_and_its_source_named(server):
    fact = read(server, "/process/freezing").select_one("#enabler-1")
    marks = [(mark.text, *mark["class"]) for mark in fact.select("mark")]
    assert marks[:2] == [("water", "undergoer"), ("cold air", "enabler", "cited")]
    assert texts(fact, "cite") == ["Freezing · Changes of state"]
    assert fact.select_one("cite a")["href"] == "https://wiki.example/Freezing"


@pytest.mark.parametrize(
    ("text", "processes", "things"),
    [
        (" EVAPORATE ", ["Evaporation"], []),
        ("condensaton", ["Condensation"], []),
        ("water", [], ["water 3 facts", "water vapor 2 facts"]),
        ("zebra", [], []),
    ],
)
def test_search(server, text, processes, things):
    page = read(server, "/search", q=text)
    assert (texts(page, ".cards strong"), texts(page, ".chips a")) == (processes, things)


@pytest.mark.parametrize("path", ["/process/frezing", "/filler/frezing", "/flows?process=frezing"])
def test_an_unknown_name_gets_suggestions(server, path):
    assert texts(read(server, path, 404), ".cards strong") == ["Freezing"]


def test_a_filler_shows_what_makes_and_uses_it(server):
    page = read(server, "/filler/water")
    assert texts(page, ".branch.in a") == ["condensation"]
    assert texts(page, ".branch.out a") == ["evaporation", "freezing"]
    assert texts(read(server, "/filler/liquid"), ".chips a") == ["water"]


def test_the_picture_agrees_with_the_feeds_template(server):
    rows = server.get("/api/templates/feeds").json()["results"]["bindings"]
    assert texts(read(server, "/flows"), ".after") == [f"All {len(rows)} links as a table."]


def test_a_cycle_and_a_chain(server):
    ring = texts(read(server, "/flows"), ".ring a")
    assert ring == ["condensation", "water", "evaporation", "water vapor"]
    chain = read(server, "/flows", process="freezing")
    assert texts(chain, ".chain a") == ["water", "condensation", "freezing", "ice"]


def test_recognition_gives_reasons(starter_server):
    page = read(starter_server, "/recognize", question="ice turns to water", options="melting; x y")
    assert texts(page, ".guesses h3") == ["Melting", "X y"]
    assert "ice" in texts(page, ".reasons mark")
    assert "no words" in read(starter_server, "/recognize", 400, question="?").text


@pytest.mark.parametrize(
    ("query", "tally", "cells"),
    [
        ("ASK {}", "1 row", ["true"]),
        ("SELECT * {}", "1 row", []),
        ("SELECT ?x ?y { VALUES ?x { 0 } }", "1 row", ["0", ""]),
        ("SELECT ?x { VALUES ?x { UNDEF 'a' } }", "2 rows", ["", "a"]),
        ("CONSTRUCT { <urn:a> <urn:b> 1 } {}", "1 row", ["urn:a", "urn:b", "1"]),
        (
            "SELECT (1 AS ?x) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }",
            f"The first {MOST_ROWS} rows",
            ["1"] * MOST_ROWS,
        ),
    ],
)
def test_the_editor_shows_any_form_of_answer(server, query, tally, cells):
    page = read(server, "/query", query=query)
    assert (texts(page, ".tally strong"), texts(page, "td")) == ([tally], cells)


def test_the_editor_keeps_a_query_that_failed(server, markup):
    page = read(server, "/query", 400, query=markup)
    assert page.textarea.text.strip() == markup
    assert "not valid SPARQL" in page.select_one("[role=alert]").text


def test_a_download_is_safe_in_a_spreadsheet(server):
    page = read(server, "/query", template="by-filler", filler="=1+1")
    response = server.get(page.find("a", string="CSV")["href"])
    assert response.headers["Content-Disposition"] == "attachment"
    assert [row["filler"] for row in csv.DictReader(response.text.splitlines())] == ["'=1+1"]


def test_the_whole_graph_downloads(server, run):
    exported = run("export", "--store", server.store).stdout
    assert server.get("/download/graph.ttl").text == exported
    assert len(rdflib.Graph().parse(data=server.get("/download/ontology.ttl").text)) > 50
    assert server.get("/download/graph.exe").status_code == 404


def test_every_link_works_and_markup_stays_text(server, markup):
    odd = quote(markup + "\x00\x1b", safe="")
    waiting = ["/", f"/search?q={odd}", f"/query?template=by-filler&filler={odd}"]
    seen, shown = set(waiting), 0
    while waiting:
        response = server.get(path := waiting.pop())
        # The examples name processes that this small graph lacks.
        assert response.status_code == 200 or path.startswith("/api/templates/"), path
        if "html" not in response.headers["Content-Type"]:
            continue
        page = BeautifulSoup(response.text, "lxml")
        assert not page.select("[onerror], [style], main img, script:not([src])"), path
        assert not set(response.text) & set("\x00\x1b"), path
        shown += markup in page.text
        for node in page.select("[href], [src]"):
            link = (node.get("href") or node["src"]).partition("#")[0]
            assert link[:1] in "/" or link.startswith("https://wiki.example"), link
            if link[:1] == "/" and link not in seen and "recognize?q" not in link:
                seen.add(link)
                waiting.append(link)
    assert len(seen) > 80
    assert shown > 8
