import pytest

from kgbuild.corpus.readers.citations import drop_citations, is_reference


@pytest.mark.parametrize(
    "marked",
    [
        "Ice melts [1].",
        "Ice [2, 5–7] melts.[3][citation needed]",
        "Ice melts [1]–[3].",
        "Ice melts (Li 2001).",
        "Ice melts (e.g., van Loon & Müller, 1999a, b; Li et al. 2001, p. 4).",
        "Ice melts (Li (2001); Wu and Day (2003)).",
        "Ice melts [Li et al., 2001, Wu, 2003].",
    ],
)
def test_marks_are_dropped(marked):
    assert drop_citations(marked) == "Ice melts."


@pytest.mark.parametrize(
    "text",
    [
        "It melted (in 1998).",
        "It melted (March 2010).",
        "Newton (1643–1727) saw it.",
        "Iron is [Ar]3d6, and x lies in [0, 1].",
    ],
)
def test_other_brackets_stay(text):
    assert drop_citations(text) == text


def test_words_beside_a_citation_stay():
    assert drop_citations("Ice (frozen water; Li 2001) melts.") == "Ice (frozen water) melts."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Li, A. B., & Wu, C. (2001). The melting of ice. Cold, 3, 1–9.", True),
        ("4. Li AB, Wu C. The melting of ice. Cold. 2001;3:1-9.", True),
        ("Vitamin A, Vitamin C, and iron were measured in 2001.", False),
        ("Li et al. (2001) found that ice melts.", False),
    ],
)
def test_entries_of_reference_lists(text, expected):
    assert is_reference(text) is expected


def test_text_goes_on_after_a_reference_list(texts):
    later = "When the sun is on it, the ice melts in the dish. " * 5
    text = f"Ice melts.\n\nReferences\n\nA book of ice, 2001.\n\n{later}\n\nIt drips."
    assert texts("a.txt", text) == ["Ice melts.", later.strip(), "It drips."]
