"""How often a corpus uses each term with each cue."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from kgbuild.corpus.discovery.cues import cued_terms, heading_terms
from kgbuild.corpus.passage import Passage
from kgbuild.corpus.sentences import split_sentences

Usage = Mapping[str, Counter[str]]
"""How often each term was seen with each cue."""

MOST_COUNTS = 400_000
"""The size at which a tally forgets its rarest entries. A whole textbook has under 100,000."""
_LONGEST_SENTENCE = 2000


def tally(passages: Iterable[Passage]) -> Counter[str]:
    """Count the cues around a document's terms. Tallies of several documents can be summed."""
    counts: Counter[str] = Counter()
    locator = ""
    for passage in passages:
        sentences = (text[:_LONGEST_SENTENCE] for text in split_sentences(passage.text))
        found = [term for sentence in sentences for term in cued_terms(sentence)]
        if passage.locator != locator:
            locator = passage.locator
            found += heading_terms(locator[:_LONGEST_SENTENCE])
        counts.update([f"{term}\t{cue}" for term, cues in found for cue in cues])
        if len(counts) > MOST_COUNTS:
            counts = Counter(dict(counts.most_common(MOST_COUNTS // 2)))
    return counts


def by_term(total: Counter[str]) -> Usage:
    """Group a tally's counts by term."""
    usage: dict[str, Counter[str]] = defaultdict(Counter)
    for key, count in total.items():
        term, _, cue = key.partition("\t")
        usage[term][cue] = count
    return dict(usage)
