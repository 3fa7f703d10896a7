"""Citation marks, entries of reference lists and the sections that hold no science."""

import re

from kgbuild.corpus.words import word_list

GAP = "\ufffc"
"""What a reader leaves in place of a citation or cross-reference that its markup identifies."""

_NUMBERS = r"[1-9]\d{0,2}(?: ?[,;–−-] ?\d{1,3}){0,30}"
_NUMBERED = re.compile(rf"\[(?:{_NUMBERS}|citation needed|note \d+|edit)\]")
_SUPERSCRIPT = re.compile(rf"{_NUMBERS},?|[*†‡§]+")
# Exponents follow numbers, symbols and short units; citations follow words and punctuation.
_BEFORE_CITATION = re.compile(r"""(?:[a-z]{4}|[A-Z]{3}s?|[.,;:”"]|[A-Za-z]{2}\)|\bal)$""")
_YEAR = r"(?:1[6-9]|20)\d\d[a-z]?"
_PARTICLE = r"(?:(?:van|von|de[lnr]?|d[aiu]|l[ae]) ){0,2}"
_NAME = rf"{_PARTICLE}[A-ZÀ-ÞĀ-Ž](?:[^\W\d]|['’.-]){{0,30}}+"
_AUTHORS = rf"(?P<first>{_NAME})(?:(?:,? (?:and|&) |,? ){_NAME}){{0,7}}(?:,? et\.? al\.?)?"
_LEAD_IN = (
    r"(?:(?:e\.g\.|cf\.|[Ss]ee|also|but|sensu|as|per|(?:reviewed|described|adapted) (?:in|by|from))"
    r",? ?){0,3}"
)
_CITATION = re.compile(
    rf"{_LEAD_IN}{_AUTHORS},? {_YEAR}(?:, ?(?:{_YEAR}|[a-z]\b)){{0,6}}(?:(?:, pp?\.|:) ?[\d–-]+)?"
)
_WITH_YEAR = re.compile(rf"[(\[](?=[^()\[\]]{{0,600}}?{_YEAR})([^()\[\]]{{4,600}})[)\]]")
_NESTED = re.compile(rf"\(((?:[^()]{{2,80}}\({_YEAR}\)){{1,20}})\)")
_BETWEEN_CITATIONS = re.compile(rf" ?; ?|(?<=\d{{4}}), (?={_NAME})")
_GAPS = re.compile(rf"{GAP}(?:[ ,;–−-]{{0,3}}(?:and )?{GAP})+")
_BRACKETED_GAP = re.compile(
    rf"[(\[] ?{_LEAD_IN}(?:Fig\w*\.? ?|Table ?|refs?\. ?)?{GAP}[ ,;{GAP}]{{0,20}}\w? ?[)\]]"
)
_LOOSE_GAP = re.compile(rf"[;,]? ?{GAP}(?=[)\]])|(?<=\(){GAP}[;,]? ?| ?{GAP}(?![^\W_])")
_ENTRY = re.compile(
    rf"(?:\[?\d{{1,3}}[.\])]? ?)?{_NAME}(?: {_NAME})?,? (?:[A-Z]\.?[ -]?){{1,3}}"
    rf"(?:(?:,|,? ?and|,? ?&) ?{_NAME}(?: {_NAME})?,? [A-Z]{{1,3}}(?:[.,]| \()"
    rf"|,? ?et al\b|,? ?\({_YEAR}\)[.:,])"
)
_PUBLISHED = re.compile(rf"\({_YEAR}\)[.:,]|[.,] {_YEAR}[.;]|\d+[:,] ?\d+[–-]\d+|\bdoi\b")
_CREDIT = re.compile(
    rf"\b{_YEAR}\b|https?:|\b(?:thank|grateful|acknowledg|authors?\b|grants?\b|fund|manuscript)",
    re.IGNORECASE,
)
_LONGEST_ENTRY = 600
_SECTION_NUMBER = re.compile(r"^(?:[\d.]+|[IVX]+\.)\s*|\W+$|^\W+")


def drop_citations(text: str) -> str:
    """Remove citation marks, and the brackets and spaces that they leave behind.

    >>> drop_citations("Ice melts [3, 4] when warm (Li et al., 2001).")
    'Ice melts when warm.'
    """
    if "[" in text:
        text = _NUMBERED.sub(GAP, text)
    if "(" in text or "[" in text:
        text = _NESTED.sub(lambda found: "(" + re.sub("[()]", "", found[1]) + ")", text)
        text = _WITH_YEAR.sub(_without_authors, text)
    if GAP not in text:
        return text
    text = _GAPS.sub(GAP, _BRACKETED_GAP.sub(GAP, _GAPS.sub(GAP, text)))
    return " ".join(_LOOSE_GAP.sub("", text).replace(GAP, " ").split()).replace("al..", "al.")


def _without_authors(brackets: re.Match[str]) -> str:
    parts = _BETWEEN_CITATIONS.split(brackets[1])
    kept = [part for part in parts if part and not _is_citation(part)]
    if len(kept) == len(parts):
        return brackets[0]
    return f"{brackets[0][0]}{'; '.join(kept)}{brackets[0][-1]}" if kept else GAP


def _is_citation(text: str) -> bool:
    found = _CITATION.fullmatch(text.strip())
    return found is not None and found["first"].lower() not in word_list("not-authors")


def superscript(before: str, raised: str) -> str:
    """Give raised text as it should read after what precedes it, or a gap for a citation.

    >>> superscript("10", "3"), superscript("5 km", "2"), superscript("It melts.", "4,7") == GAP
    ('^3', '2', True)
    """
    if _SUPERSCRIPT.fullmatch(raised.strip()) and _BEFORE_CITATION.search(before[-5:]):
        return GAP + raised[len(raised.rstrip()) :]
    return f"^{raised}" if before[-1:].isdigit() and raised.strip()[-1:].isdigit() else raised


def is_reference(text: str) -> bool:
    """Tell whether a paragraph is an entry of a reference list, by its authors and date."""
    return len(text) < _LONGEST_ENTRY and bool(_ENTRY.match(text) and _PUBLISHED.search(text))


def is_credit(text: str) -> bool:
    """Tell whether a paragraph could belong under "References" or "Acknowledgements"."""
    words = text.split()
    grammar = sum(word in word_list("function") for word in words)
    is_sentence = len(words) >= 8 and grammar >= 0.3 * len(words) and text.endswith(".")
    return not is_sentence or bool(_CREDIT.search(text))


def is_back_matter(title: str) -> bool:
    """Tell whether a heading opens a reference list, acknowledgements or the like."""
    return _SECTION_NUMBER.sub("", title).lower() in word_list("back-matter")
