"""Reduce WordNet 3.0 and FrameNet 1.7 to data/lexicon/lexicon.sqlite.

    python -m scripts.make_lexicon CORPORA

CORPORA holds ``wordnet/`` and ``framenet_v17/``, as NLTK's data does (conda-forge: nltk_data).
Debian's WordNet will not do: its patches move synsets from Princeton's offsets, which are our ids.
"""

import re
import sqlite3
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from kgbuild.lexicon.tables import TABLES, lemma_key
from kgbuild.lexicon.wordnet import sense_key

FILES = {"n": "noun", "v": "verb", "a": "adj"}
# INTEGER affinity stores a list of one offset, the usual case, in four bytes.
SCHEMA = """
CREATE TABLE words (lemma, pos, senses INTEGER, PRIMARY KEY (lemma, pos)) WITHOUT ROWID;
CREATE TABLE senses (
    id INTEGER PRIMARY KEY, lemmas, category, instance, hypernyms INTEGER, substances INTEGER);
CREATE TABLE categories (id INTEGER PRIMARY KEY, name);
CREATE TABLE exceptions (form, pos, lemma, PRIMARY KEY (form, pos, lemma)) WITHOUT ROWID;
CREATE INDEX forms ON exceptions (lemma);
CREATE TABLE links (key PRIMARY KEY, targets) WITHOUT ROWID;
CREATE TABLE frames (lemma, pos, frames, PRIMARY KEY (lemma, pos)) WITHOUT ROWID;
"""

Row = tuple[str | int, ...]
Place = tuple[int, str]
"""A synset's offset and part of speech."""


@dataclass(frozen=True)
class Pointer:
    symbol: str
    target: Place
    source_word: int
    """Counted from 1; 0 stands for the whole synset."""
    target_word: int


@dataclass(frozen=True)
class Synset:
    category: int
    lemmas: list[str]
    pointers: list[Pointer]

    def offsets(self, *symbols: str) -> str:
        return " ".join(str(p.target[0]) for p in self.pointers if p.symbol in symbols)


def read_fields(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):  # the licence is indented
            yield line.partition(" | ")[0].split()


def spell(word: str) -> str:
    return re.sub(r"\(\w+\)$", "", word).replace("_", " ")


def read_synsets(folder: Path) -> Iterator[tuple[Place, Synset]]:
    for pos, name in FILES.items():
        for fields in read_fields(folder / f"data.{name}"):
            end = 4 + 2 * int(fields[3], 16)
            links = (fields[end + 1 + 4 * n : end + 5 + 4 * n] for n in range(int(fields[end])))
            pointers = [
                Pointer(symbol, (int(offset), to), int(words[:2], 16), int(words[2:], 16))
                for symbol, offset, to, words in links
                if to in FILES
            ]
            lemmas = [spell(word) for word in fields[4:end:2]]
            yield (int(fields[0]), pos), Synset(int(fields[1]), lemmas, pointers)


def read_words(folder: Path) -> dict[tuple[str, str], dict[int, int]]:
    """Give each lemma's offsets in order of frequency, with their tag counts."""
    words: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    entries = sorted(read_fields(folder / "index.sense"), key=lambda fields: int(fields[2]))
    for key, offset, _, count in entries:
        lemma, _, kind = key.partition("%")
        if pos := {"1": "n", "2": "v", "3": "a", "5": "a"}.get(kind[0]):
            words[spell(lemma), pos][int(offset)] = int(count)
    return words


def link_rows(
    words: dict[tuple[str, str], dict[int, int]], synsets: dict[Place, Synset]
) -> Iterator[Row]:
    """Lift derivations, pertainyms and antonyms from senses to lemmas."""
    links: dict[str, dict[str, None]] = defaultdict(dict)
    backward = []
    for (lemma, pos), offsets in words.items():
        for synset in (synsets[offset, pos] for offset in offsets):
            for pointer in synset.pointers:
                if pointer.symbol not in ("+", "\\", "<", "!") or not pointer.source_word:
                    continue
                if synset.lemmas[pointer.source_word - 1].lower() != lemma:
                    continue
                target = synsets[pointer.target].lemmas[pointer.target_word - 1].lower()
                to = pointer.target[1]
                links[pos + ("!" if pointer.symbol == "!" else to) + lemma][target] = None
                if pointer.symbol != "!":
                    backward.append((to + pos + target, lemma))
    for key, lemma in backward:
        links[key][lemma] = None
    return ((key, "|".join(targets)) for key, targets in links.items())


def frame_rows(folder: Path) -> Iterator[Row]:
    frames: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for unit in ElementTree.parse(folder / "luIndex.xml").iterfind("{*}lu"):
        lemma, _, pos = unit.attrib["name"].rpartition(".")
        if pos in FILES and unit.get("status") != "Problem":
            key = lemma_key(re.sub(r"[(\[].*[)\]]", "", lemma).replace("_", " ")), pos
            frames[key][unit.attrib["frameName"]] += int(unit.get("numAnnotInstances", 0))
    for key, counts in frames.items():
        yield *key, " ".join(sorted(counts, key=lambda frame: (-counts[frame], frame)))


def make_tables(corpora: Path) -> dict[str, list[Row]]:
    wordnet = corpora / "wordnet"
    words, synsets = read_words(wordnet), dict(read_synsets(wordnet))
    return {
        "words": [
            (*key, " ".join(f"{offset}:{n}" if n else str(offset) for offset, n in counts.items()))
            for key, counts in words.items()
        ],
        "senses": [
            (
                sense_key(*place),
                "|".join(synset.lemmas),
                synset.category,
                bool(synset.offsets("@i")),
                synset.offsets("@", "@i"),
                synset.offsets("%s"),
            )
            for place, synset in synsets.items()
        ],
        "categories": [(int(row[0]), row[1]) for row in read_fields(wordnet / "lexnames")],
        "exceptions": [
            (spell(form), pos, spell(lemma))
            for pos, name in FILES.items()
            for form, *lemmas in read_fields(wordnet / f"{name}.exc")
            for lemma in lemmas
        ],
        "links": list(link_rows(words, synsets)),
        "frames": list(frame_rows(corpora / "framenet_v17")),
    }


def main(corpora: Path) -> None:
    tables = make_tables(corpora)
    TABLES.unlink(missing_ok=True)
    with closing(sqlite3.connect(TABLES)) as database:
        database.executescript(SCHEMA)
        for name, rows in tables.items():
            marks = ", ".join("?" * len(rows[0]))
            database.executemany(f"INSERT INTO {name} VALUES ({marks})", sorted(set(rows)))
        database.commit()
        database.execute("VACUUM")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
