"""A sentence as the parser is shown it.

The parser learned from news, so it misreads rare names ("Sintering converts powder" as one noun
phrase) and glossary entries. It is shown a common word in the name's place, and in that of any
noun that no dictionary has.
"""

import re
from dataclasses import dataclass, replace

from kgbuild.corpus.names import WORD, is_mostly_verb, verb_forms
from kgbuild.corpus.naming import Form, find_namings
from kgbuild.corpus.words import word_list
from kgbuild.lexicon import wordnet
from kgbuild.roles.strange_words import with_common_nouns

_COMMON_NAME = "erosion"
_GLOSSARY = re.compile(r"(?: \([^()]*\))?(?::| [–—-]) (?=(\w+))")
_NEXT_WORD = re.compile(r" (?:(?:also|often|then|[a-z]+ly) )?([a-z]+)\b")
_BEFORE_NOUN = re.compile(r"\b(?:during|called|termed|as|of|by|through|via|in|from) $|^$", re.I)
_BEFORE_CLAUSE = re.compile(r"(?:\b(?:whereas|while|but|because|when|although)|;) $|^$", re.I)


@dataclass(frozen=True, slots=True)
class Rewording:
    """A text with one stretch replaced."""

    text: str
    start: int = 0
    end: int = 0
    replacement: str = ""
    plain: str = ""
    """The text with common nouns in place of strange ones, if it has any."""

    @property
    def shown(self) -> str:
        """Give the text to parse."""
        text = self.plain or self.text
        return text[: self.start] + self.replacement + text[self.end :]

    def strange_word(self, start: int, end: int) -> str:
        """Give the word at a place in the text, if a common noun is shown for it."""
        word = self.text[start:end]
        is_shown = self.plain and not self.start <= start < self.end
        return word if is_shown and word != self.plain[start:end] else ""

    def restore(self, start: int, end: int) -> tuple[int, int]:
        """Give the place in the text of a word that is shown."""
        after = self.start + len(self.replacement)
        if start >= after:
            return start + self.end - after, end + self.end - after
        if start == self.start:
            return start, self.end
        return (start, end) if start < self.start else (self.end, self.end)


def reword(text: str, process: str) -> Rewording:
    """Prepare a sentence about a process for the parser."""
    plain = with_common_nouns(text, process)
    return replace(_rename(text, process), plain=plain if plain != text else "")


def _rename(text: str, process: str) -> Rewording:
    """Replace the name where it is surely a noun, and make a glossary entry a sentence."""
    namings = [n for n in find_namings(text, process) if n.form in (Form.NAME, Form.SHORT)]
    if not namings:
        return Rewording(text)
    start, end = namings[0].stretch(text)
    name = WORD.findall(text, start, end)[-1].lower()
    if text[start - 1 : start] == "-" or text[end : end + 1] == "-":
        return Rewording(text)
    if not start and (entry := _GLOSSARY.match(text, end)):
        verb = "is" if entry[1].lower() in word_list("function") else "is the"
        return Rewording(text, 0, entry.end() - 1, f"{_COMMON_NAME.title()} {verb}")
    following = match[1] if (match := _NEXT_WORD.match(text, end)) else ""
    is_plural = wordnet.base_form(name, "n") not in (name, None)
    opens_clause = _BEFORE_CLAUSE.search(text, 0, start)
    if opens_clause and not is_plural and following.endswith("s") and is_mostly_verb(following):
        return Rewording(text, start, end, "it" if start else "It")
    if text[:start] in ("In ", "During ", "Through ") and text[end : end + 1] == ",":
        return Rewording(text, start, end, "it")  # or the next noun joins it in a list
    stands_alone = not following or following in word_list("function") - {"the", "a", "an"}
    if is_plural or (
        name in verb_forms(process) and not (stands_alone and _BEFORE_NOUN.search(text, 0, start))
    ):
        return Rewording(text)
    return Rewording(text, start, end, _COMMON_NAME if start else _COMMON_NAME.title())
