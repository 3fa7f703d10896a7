import gzip
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kgbuild import files
from kgbuild.corpus.readers import SUFFIXES, read_passages, source
from kgbuild.errors import InputError

CHAPTER = ["## Melting", "Ice melts in the warm air of spring."]
PASSWORD = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<00><00>]"
IMAGE = "q 500 0 0 700 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
LOCKED = {"META-INF/encryption.xml": '<e><CipherReference URI="b/part%201.xhtml"/></e>'}


@pytest.mark.parametrize("suffix", sorted(SUFFIXES))
@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "empty"), (b" \r\n", "empty"), (bytes(range(256)), "binary|corrupt")]
)
def test_empty_and_binary_files(read, suffix, data, cause):
    with pytest.raises(InputError, match=rf"a\{suffix} is .*({cause})"):
        read(f"a{suffix}", data)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda write: write.pdf(CHAPTER)[:90], "corrupt"),
        ("a.pdf", lambda write: write.pages([[]], PASSWORD), "encrypted"),
        ("a.pdf", lambda write: write.pages([[IMAGE]]), "scanned"),
        ("a.pdf", lambda write: write.pages([[IMAGE, (9, 9, 9, "a stamp")]]), "scanned"),
        ("a.docx", lambda write: write.docx(CHAPTER)[:900], "corrupt"),
        ("a.docx", lambda write: write.zip({"a": "b"}), "corrupt"),
        ("a.docx", lambda write: b"\xd0\xcf\x11\xe0" + bytes(99), "encrypted"),
        ("a.docx", lambda write: write.docx(CHAPTER[:1]), "no prose"),
        ("a.epub", lambda write: write.epub(["x"], **LOCKED), "encrypted"),
        ("a.epub", lambda write: write.zip({"a": "b"}), "corrupt"),
        ("a.xlsx", lambda write: write.zip({"a": "b"}), "zip archive"),
        ("a.txt.gz", lambda write: gzip.compress(b"Ice melts.")[:-9], "corrupt"),
        ("a.xml", lambda write: "<article><p>Ice</article>", "corrupt"),
        ("a.xml", lambda write: "<svg/>", "neither JATS nor CNXML"),
        ("a.xml", lambda write: "<article>" * 5000 + "</article>" * 5000, "depth"),
        ("a.html", lambda write: "<div>" * 5000 + "Ice melts.", "too deeply"),
        ("a.jsonl", lambda write: '{"text": "Ice melts."}\n{"text"', "jsonl:2 is not JSON"),
        ("a.jsonl", lambda write: '{"words": "Ice melts."}', 'no record with a "text"'),
        ("a.csv", lambda write: 'id,text\n1,"Ice melts.\n2,It drips.', "quote"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(read, write, name, make, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(name, make(write))
    assert name in str(refusal.value)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        list(read_passages(tmp_path / "a.txt"))
    with pytest.raises(InputError, match="not a regular file"):
        list(read_passages(tmp_path))


@pytest.mark.parametrize(
    "text",
    [
        "Bei der Verdunstung geht Wasser in den gasförmigen Zustand über, weil die Sonne es wärmt.",
        "La condensation est le passage de la vapeur à l'état liquide lorsque la "
        "température baisse dans les nuages et sur les surfaces froides.",
        "La evaporación es el proceso por el cual el agua pasa del estado líquido al gaseoso "
        "cuando recibe calor del sol.",
        "Verdamping is het proces waarbij water door de warmte van de zon in damp verandert "
        "en naar de wolken stijgt.",
        "Лёд тает.",
        "冰在温暖的空气中融化。",
    ],
)
@pytest.mark.parametrize("copies", [1, 3000])
def test_other_languages(read, text, copies):
    with pytest.raises(InputError, match="not English"):
        read("a.txt", f"{text}\n\n" * copies)


@pytest.mark.parametrize(
    "text",
    [
        "Ice melts.",
        "Ice (固体状态的水在零度以下) melts.",
        "Hexokinase phosphorylates glucose.",
        "Phosphofructokinase converts fructose-6-phosphate. Aldolase cleaves hexose bisphosphates. "
        "Enolase dehydrates phosphoglycerate. Pyruvate kinase yields ATP. NADH feeds complex I.",
        "Das Eis schmilzt, wenn die Sonne scheint.\n\n" * 99 + "The ice melts in the sun. " * 99,
    ],
)
def test_short_technical_and_partly_english_text_is_read(read, text):
    assert read("a.txt", text)


def test_size_limits(read, write, monkeypatch):
    monkeypatch.setattr(source, "LARGEST_MARKUP", 10_000)
    monkeypatch.setattr(source, "LARGEST_FILE", 100_000)
    monkeypatch.setattr(files, "LONGEST_LINE", 100)
    monkeypatch.setattr(files, "_BLOCK", 100)
    for name, data, cause in [
        ("a.txt", "Ice melts.\n" * 10_000, "size limit"),
        ("a.txt", "Ice melts. " * 100, "a line of over"),
        ("a.txt.gz", gzip.compress(b"\n" * 99_000), "unpacks past"),
        ("a.docx", write.zip({"word/document.xml": " " * 99_000}), "unpacks past"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(name, data)


def test_xml_entities_are_neither_fetched_nor_expanded(texts, tmp_path):
    (other := tmp_path / "other.txt").write_text("more words")
    entities = f'<!ENTITY a SYSTEM "{other.as_uri()}"><!ENTITY b "x"><!ENTITY c "&b;&b;">'
    article = f"<!DOCTYPE article [{entities}]><article><p>Ice melts&a;&c;.</p></article>"
    assert texts("a.xml", article) == ["Ice melts."]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.sampled_from(["pdf", "docx", "epub", "html"]), st.floats(0, 1), st.binary(max_size=9))
def test_damage_gives_clean_text_or_a_message(texts, write, kind, place, junk):
    whole = getattr(write, kind)(CHAPTER)
    whole = whole if isinstance(whole, bytes) else whole.encode()
    cut = int(place * len(whole))
    with suppress(InputError):
        found = texts(f"a.{kind}", whole[:cut] + junk + whole[cut + len(junk) :])
        assert all(text == " ".join(text.split()) and "\0" not in text for text in found)
