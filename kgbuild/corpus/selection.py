"""Which of a process's sentences to parse. This bounds a build's parsing, whatever it reads."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from kgbuild.corpus.process import Mention
from kgbuild.corpus.senses import main_sense
from kgbuild.corpus.sentences import letters_and_digits

SHORTLIST = 200
PARSED = 40
ALWAYS_PARSED = 15
LEAST_PROMISE = 0.12


def shortlist(mentions: Iterable[Mention]) -> list[Mention]:
    """Keep each process's most promising distinct sentences, whatever order they come in."""
    kept: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        own = kept[mention.process]
        own.append(mention)
        if len(own) > 4 * SHORTLIST:
            own[:] = _best(own)
    return [mention for process in sorted(kept) for mention in _best(kept[process])]


def choose(shortlisted: Sequence[Mention]) -> list[Mention]:
    """Choose, from one process's shortlist, the sentences in its main sense worth parsing."""
    best = _best(main_sense(_best(shortlisted)))[:PARSED]
    return best[:ALWAYS_PARSED] + [m for m in best[ALWAYS_PARSED:] if m.promise >= LEAST_PROMISE]


def _best(mentions: Iterable[Mention]) -> list[Mention]:
    distinct: dict[str, Mention] = {}
    for mention in sorted(
        mentions, key=lambda m: (-m.promise, m.text, m.document, m.locator, m.topic)
    ):
        distinct.setdefault(letters_and_digits(mention.text), mention)
    return list(distinct.values())[:SHORTLIST]
