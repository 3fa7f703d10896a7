from kgbuild.corpus.passage import Passage


def column(*lines, top=700, size=10):
    return [(60, top - 12 * n, size, text) for n, text in enumerate(lines)]


def test_broken_words_are_mended_and_compounds_kept(texts, write):
    page = column(
        "The water evapo-", "rates in the light-", "dependent, two-", "and three-step way."
    )
    assert texts("a.pdf", write.pages([page])) == [
        "The water evaporates in the light-dependent, two- and three-step way."
    ]


def test_a_paragraph_runs_past_a_footnote_and_a_caption(read, write):
    first = column("Heat flows into the ice from all of", "the warm air around it, so that the")
    note = column("This note is at the foot of the page.", top=80, size=7)
    caption = column("Figure 2: Ice lies in a dish.", top=720)
    second = column("ice melts.", top=600)
    assert read("a.pdf", write.pages([first + note, caption + second])) == [
        Passage(
            "Heat flows into the ice from all of the warm air around it, so that the ice melts.",
            "pages 1–2",
        ),
        Passage("This note is at the foot of the page.", "page 1"),
        Passage("Ice lies in a dish.", "page 2"),
    ]


def test_raised_citations_and_watermarks_are_dropped(texts, write):
    page = [(60, 700, 10, "Ice melts."), (120, 704, 6, "12"), (132, 700, 10, "It drips.")]
    mark = "BT /F 40 Tf .7 .7 -.7 .7 100 600 Tm (a draft) Tj ET"
    assert texts("a.pdf", write.pages([[*page, mark]])) == ["Ice melts. It drips."]


def test_a_page_set_sideways(texts, write):
    page = [
        "BT /F 10 Tf 0 1 -1 0 100 100 Tm (Ice melts in the warm) Tj ET",
        "BT /F 10 Tf 0 1 -1 0 112 100 Tm (air of spring.) Tj ET",
    ]
    assert texts("a.pdf", write.pages([page])) == ["Ice melts in the warm air of spring."]


def test_the_reference_list_is_dropped(texts, write):
    lines = column("Ice melts in spring.", "References", "1. The melting of ice. Cold Press, 2001.")
    assert texts("a.pdf", write.pages([lines])) == ["Ice melts in spring."]


def test_glossary_entries_stay_apart(texts, write):
    entries = ["melting: the change of a solid to a liquid", "latent heat: the heat that it needs"]
    assert texts("a.pdf", write.pages([column(*entries)])) == entries


def test_a_last_column_of_one_line(texts, write):
    page = [*column(*["The ice melts in the sun and"] * 6), (320, 700, 10, "drips.")]
    assert texts("a.pdf", write.pages([page])) == ["The ice melts in the sun and " * 6 + "drips."]


def test_pages_that_open_alike_lose_nothing(texts, write):
    pages = [column(f"Sample {n} of the ice melts in the dish.") for n in (1, 2, 3)]
    assert len(texts("a.pdf", write.pages(pages))) == 3
