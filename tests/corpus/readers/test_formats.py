import gzip
import json
from pathlib import Path

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kgbuild import files
from kgbuild.corpus.passage import Passage
from kgbuild.corpus.readers import is_document
from kgbuild.corpus.readers.prose import LONGEST_PASSAGE
from kgbuild.corpus.sentences import split_sentences
from kgbuild.resources import DATA

CHAPTER = (DATA / "starter" / "earth.md").read_text("utf-8").strip().split("\n\n")
PARAGRAPHS = [text for text in CHAPTER if not text.startswith("#")]
SAVED = {
    "a.txt": lambda write: write.text(CHAPTER),
    "lines.TXT": lambda write: "\n".join(text.removeprefix("## ") for text in CHAPTER),
    "a.md": lambda write: "\n\n".join(CHAPTER),
    "a.html": lambda write: write.html(CHAPTER),
    "a.docx": lambda write: write.docx(CHAPTER),
    "a.epub": lambda write: write.epub([f"<p>{text}</p>" for text in PARAGRAPHS]),
    "a.xml": lambda write: f"<article><p>{'</p><p>'.join(PARAGRAPHS)}</p></article>",
    "a.jsonl": lambda write: "\n".join(json.dumps({"text": text}) for text in PARAGRAPHS),
    "a.pdf": lambda write: write.pdf(CHAPTER),
    "columns.pdf": lambda write: write.pdf(CHAPTER, columns=2),
    "three.pdf": lambda write: write.pdf(CHAPTER, columns=3),
    "numbered.pdf": lambda write: write.pdf(CHAPTER, numbered=True),
}


def sentences(paragraphs):
    return [sentence for text in paragraphs for sentence in split_sentences(text)]


@pytest.mark.parametrize("name", SAVED)
def test_a_chapter_gives_the_same_sentences_in_every_format(texts, write, name):
    assert sentences(texts(name, SAVED[name](write))) == sentences(PARAGRAPHS)


@pytest.mark.parametrize("name", SAVED)
def test_a_format_is_recognised_gzipped_and_without_a_suffix(read, write, name):
    data = SAVED[name](write)
    packed = gzip.compress(data if isinstance(data, bytes) else data.encode())
    assert read("input", data) == read(f"{name}.gz", packed) == read(name, data)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.docx"])
def test_passages_name_their_section(read, write, name):
    assert read(name, SAVED[name](write))[0].locator == CHAPTER[0].removeprefix("## ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(texts, monkeypatch, encoding, ending):
    monkeypatch.setattr(files, "_BLOCK", 7)
    text = "Ice melts at 0 °C in the café’s\nwarm air.\n\nIt drips.\n".replace("\n", ending)
    assert texts("a.txt", text.encode(encoding)) == [
        "Ice melts at 0 °C in the café’s warm air.",
        "It drips.",
    ]


def test_wrapped_text_without_blank_lines(read):
    text = (
        "Drying\n======\nOn a warm day the water in a puddle slowly evapo-\n"
        "rates, and this uses the light-dependent heat of the\nSun.\nTwo things help:\n"
        "- dry air\n- a steady wind that carries the vapor off and\n  brings new air\n"
    )
    assert [(p.text, p.locator) for p in read("a.txt", text)] == [
        (
            "On a warm day the water in a puddle slowly evaporates, and this uses the "
            "light-dependent heat of the Sun.",
            "Drying",
        ),
        ("Two things help:", "Drying"),
        ("dry air", "Drying"),
        ("a steady wind that carries the vapor off and brings new air", "Drying"),
    ]


def test_short_sentences_without_full_stops_are_not_headings(texts):
    lines = ["Ice melts", "Heat causes melting", "Melting produces water"]
    assert texts("a.txt", "\n".join(lines)) == lines


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_very_long_line_is_cut_between_sentences(texts, name):
    found = texts(name, "The ice & the snow melt. " * 5000)
    assert max(map(len, found)) <= LONGEST_PASSAGE
    assert sentences(found) == ["The ice & the snow melt."] * 5000


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(30, 130), st.sampled_from(PARAGRAPHS))
def test_wrapping_at_any_width_changes_no_sentence(texts, write, width, paragraph):
    assert sentences(texts("a.txt", write.text([paragraph], width))) == sentences([paragraph])


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("**Ice** _melts_ in [warm air](http://a.example).", "Ice melts in warm air."),
        ("Ice melts.![A photo](a.png)", "Ice melts."),
        ("---\ntitle: T\nauthor: Some one\n---\nIce melts.", "Ice melts."),
        ("```{r a, cap='`'}\nx <- 1\n\nnot the text\n```\nIce melts.", "Ice melts."),
        ("<!-- not\n\nthe text -->\n\nIce melts.", "Ice melts."),
        ("Ice melts.\n\n    code(here)\n\n$$\nx = y\n$$", "Ice melts."),
        ("Ice melts [@li2001; @wu] (Figure \\@ref(fig:a)).^[A note.]", "Ice melts."),
        ("Ice melts.[^1]\n\n[^1]: A note here.", "Ice melts."),
        ('<div class="a">\n**Ice**{: .term} melts.\n</div>', "Ice melts."),
        ("H~2~O and $CO_2$ cost $5 or $6.", "H2O and CO2 cost $5 or $6."),
        ("> Ice &amp; snow\nmelt.", "Ice & snow melt."),
        ("melting\n: solid turns to liquid", "melting: solid turns to liquid"),
        ("| a | b |\n|---|---|\n| 1 | Ice melts fast. |", "Ice melts fast."),
        ("1. 42\n\n    Ice melts.", "Ice melts."),
    ],
)
def test_markdown(texts, markdown, expected):
    assert texts("a.Rmd", markdown) == [expected]


def test_html_keeps_only_the_main_text(texts):
    page = """<html><body><nav><p>Find your way.</p></nav><p>Join our club today.</p><main>
        <script>var a = "no text";</script><p style="display: none">This is hidden.</p>
        <p>Ice<!-- x --> melts<sup class="reference"><a href="#a">[a]</a></sup> to H<sub>2</sub>O
        in 10<sup>3</sup>&nbsp;s.</p>It drips.<br><br>It dries.
        <ul><li><a href="/b">The next page</a></li></ul><table><tr><td>Melting point</td></tr>
        </table><ol class="references"><li>A book on ice.</li></ol></main></body></html>"""
    assert texts("a.html", page) == ["Ice melts to H2O in 10^3 s.", "It drips.", "It dries."]


def test_jats(read):
    article = """<?xml version="1.0"?><!DOCTYPE article SYSTEM "jats.dtd"><article><front>
        <article-meta><title-group><article-title>Ice</article-title></title-group>
        <aff>The school of ice.</aff><abstract><p>Ice melts.</p></abstract></article-meta></front>
        <body><sec><title>Heat</title><p><italic>Heat</italic> melts &alpha;-ice
        [<xref ref-type="bibr">1</xref>, <xref ref-type="bibr">2</xref>].</p></sec></body>
        <back><ref-list><ref>A book on ice.</ref></ref-list></back></article>"""
    assert read("a.nxml", article) == [
        Passage("Ice melts.", "Ice"),
        Passage("Heat melts α-ice.", "Heat"),
    ]


def test_cnxml(read):
    module = """<document xmlns="http://cnx.rice.edu/cnxml"><title>Ice</title><content>
        <para><term>Melting</term> needs heat (see <link target-id="a"/>).</para>
        <exercise><problem><para>Ice burns.</para></problem></exercise></content><glossary>
        <definition><term>melting</term><meaning>ice to water</meaning></definition>
        </glossary></document>"""
    assert read("a.cnxml", module) == [
        Passage("Melting needs heat.", "Ice"),
        Passage("melting: ice to water", "Ice"),
    ]


def test_docx_changes_citations_and_tables(texts, write):
    def edit(document):
        paragraph = document.add_paragraph("Ice ")
        for change in (
            "<w:del {}><w:r><w:delText>burns</w:delText></w:r></w:del>",
            "<w:ins {}><w:r><w:t>melts.</w:t></w:r></w:ins>",
        ):
            paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
        paragraph.add_run("3,4").font.superscript = True
        label, cell = document.add_table(1, 2).rows[0].cells
        label.text, cell.text = "Step one", "The water drips."
        document.add_paragraph("References")
        document.add_paragraph("A book on ice, 2001.")

    assert texts("a.docx", write.docx([], edit)) == ["Ice melts.", "The water drips."]


def test_json_lines_keep_process_and_place(read):
    lines = '{"Text": "Ice melts.", "process": "melting"}\n\n{"id": 2}\n'
    lines += '{"abstract": "It\\ud800 drips.", "locator": "Drops", "process": null}'
    assert read("a.jsonl", lines) == [
        Passage("Ice melts.", "line 1", "melting"),
        Passage("It drips.", "Drops"),
    ]


@pytest.mark.parametrize("separator", ",;\t|")
def test_tables_by_header(read, separator):
    table = 'My notes\n\nId~Text~Process\n1~"Ice melts,\nslowly."~melting\n~~\n2~It drips.~\n'
    assert read("a.csv", table.replace("~", separator)) == [
        Passage("Ice melts, slowly.", "row 4", "melting"),
        Passage("It drips.", "row 6"),
    ]


@pytest.mark.parametrize(
    "table",
    [
        '1,cold,"Ice melts, and then it drips."',
        "id,text\n1,Ice melts, and then it drips.",
        "Ice melts, and then it drips.",
    ],
)
def test_tables_typed_by_hand(texts, table):
    assert texts("a.csv", table) == ["Ice melts, and then it drips."]


def test_html_and_colour_codes_left_in_a_field(texts):
    record = {"abstract": "<p><i>Ice</i> &amp; snow melt.</p><p>\x1b[32mThey drip.\x1b[0m</p>"}
    assert texts("a.jsonl", json.dumps(record)) == ["Ice & snow melt.", "They drip."]


def test_which_files_of_a_folder_are_documents():
    names = ["a.PDF", "a.txt.gz", "a.Rmd", "a.png", "a.tar.gz", "._a.pdf", "~$a.docx", "LICENSE"]
    assert [name for name in names if is_document(Path(name))] == names[:3]
