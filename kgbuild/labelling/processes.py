"""Sentences by process: the unit of inference, and of every split for testing."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from kgbuild.corpus.names import name_key
from kgbuild.inference.alignment import Aligner
from kgbuild.inference.joint import Labelling, PaperSettings, Settings, infer
from kgbuild.inference.modes import Inference
from kgbuild.roles.spans import ScoredSentence, Span


def by_process(names: Sequence[str]) -> list[list[int]]:
    """Give the places of each process's sentences. Variants of a name are one process."""
    keys = {name: name_key(name) for name in set(names)}
    places = defaultdict(list)
    for place, name in enumerate(names):
        places[keys[name]].append(place)
    return [places[key] for key in sorted(places)]


def assign_folds(names: Sequence[str], count: int) -> list[int]:
    """Put each sentence in one of ``count`` folds of like size, which never share a process.

    >>> assign_folds(["boiling", "erosion", "Boil", "melting"], 2)
    [0, 1, 0, 1]
    """
    folds, sizes = [0] * len(names), Counter[int]()
    for places in sorted(by_process(names), key=len, reverse=True):
        smallest = min(range(count), key=sizes.__getitem__)
        sizes[smallest] += len(places)
        for place in places:
            folds[place] = smallest
    return folds


def infer_all(
    sentences: Sequence[ScoredSentence],
    mode: Inference,
    aligner: Aligner,
    settings: Settings | PaperSettings,
) -> Labelling:
    """Label the candidates of sentences about any processes, one process at a time."""
    spans: list[tuple[Span, ...]] = [()] * len(sentences)
    proved = True
    for places in by_process([sentence.process for sentence in sentences]):
        labelling = infer([sentences[place] for place in places], mode, aligner, settings)
        proved &= labelling.proved
        for place, own in zip(places, labelling.spans, strict=True):
            spans[place] = own
    return Labelling(tuple(spans), proved)
