"""How a store keeps wiki pages. Talking to a wiki is tested with the client."""

import pytest

from kgbuild.building.build import build
from kgbuild.building.remove import remove
from kgbuild.corpus.passage import Passage
from kgbuild.corpus.wiki.pages import Page, Wiki
from kgbuild.errors import InputError

WIKI = "http://127.0.0.1:9/api.php"
RIVER = Page("River", "http://wiki.example/River", 7, (Passage("Rivers cause erosion."),))


@pytest.fixture
def searches(monkeypatch):
    searches = []

    def gather(wiki, name):
        searches.append(name)
        text = Passage(f"Heat causes {name} on day {len(searches)}.")
        return [Page(name.title(), f"http://wiki.example/{name}", len(searches), (text,)), RIVER]

    monkeypatch.setattr(Wiki, "gather", gather)
    return searches


def test_pages_stay_and_only_the_option_asks_the_wiki(searches, store, triples):
    build(processes="erosion", wikipedia=WIKI, store=store)
    build(processes="melting", wikipedia=WIKI, store=store)
    report = build(processes="boiling", store=store)
    assert (report.starter, report.documents, searches) == (False, 3, ["erosion", "melting"])
    assert "<http://wiki.example/River>" in triples(store)


def test_asking_again_replaces_pages_by_their_new_revisions(searches, store, triples):
    build(processes="erosion", wikipedia=WIKI, store=store)
    assert build(wikipedia=WIKI, store=store).read == ("http://wiki.example/erosion",)
    assert "day 2" in triples(store)
    assert "day 1" not in triples(store)


def test_pages_go_by_url_with_their_process_or_all_at_once(searches, store):
    build(processes=["erosion", "melting", "boiling"], wikipedia=WIKI, store=store)
    assert remove(processes="melting", store=store).removed == ("http://wiki.example/melting",)
    assert remove(RIVER.url, store=store).documents == 2
    assert remove(wikipedia=True, store=store).documents == 0


def test_a_wiki_needs_a_name(searches, store):
    with pytest.raises(InputError, match="-p evaporation"):
        build(wikipedia=WIKI, store=store)
