"""From documents' text to process profiles, doing only the work that the cache lacks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby

from msgspec import msgpack

from kgbuild.building import tasks
from kgbuild.building.cache import Cache, key_of
from kgbuild.building.fingerprint import fingerprint
from kgbuild.building.record import Reading
from kgbuild.building.workers import Workers
from kgbuild.corpus.process import Mention, Process
from kgbuild.inference.modes import Inference
from kgbuild.knowledge.profile import Profile
from kgbuild.roles.spans import Sentence

# Rough seconds an item. They only order tasks, and decide whether workers are worth starting.
_SEARCH_SENTENCE, _CHOOSE_BYTE, _PARSE_SENTENCE, _INFER_SENTENCE = 4e-5, 5e-8, 3e-3, 4e-4
_BATCH = 64
_MENTIONS_HELD = 2000
"""How many of a process's mentions may pile up before they are cut down to a shortlist."""


@dataclass
class Extraction:
    """The stages of one build."""

    cache: Cache
    workers: Workers
    model: tasks.ModelFiles = field(default_factory=tasks.ModelFiles)
    inference: Inference = Inference.CROSS
    from_scratch: bool = False
    """Whether there will surely be parsing, so that the parser is worth loading early."""
    parsed: int = 0
    """The number of distinct sentences that this build had to parse."""

    def discover(self, documents: Sequence[Reading]) -> list[str]:
        """Find the names of the processes that documents speak of."""
        from kgbuild.corpus.discovery.choice import discover

        total: Counter[str] = Counter()
        for counts in self._search("Discovering processes", tasks.tally, documents):
            total.update(msgpack.decode(counts))
        return discover(total)

    def profiles(
        self, processes: Sequence[Process], documents: Mapping[str, Reading]
    ) -> tuple[list[Profile], dict[str, int]]:
        """Give each process's profile, and the number of sentences that it was learnt from."""
        selections = self._choose(processes, self._mentions(processes, documents))
        chosen = [msgpack.encode(selection.chosen) for selection in selections]
        sentences = [[Sentence(m.process, m.text) for m in s.chosen] for s in selections]
        scored = self._score(sentences)
        keys = [
            self._key("profile", p, m, self.inference)
            for p, m in zip(processes, chosen, strict=True)
        ]
        costs = [len(own) * _INFER_SENTENCE for own in sentences]

        def arguments(i: int) -> tuple[object, ...]:
            own = [self.cache[key] for key in scored[i]]
            return processes[i], chosen[i], own, self.model, self.inference

        encoded = self._compute("Inferring roles", tasks.profile, keys, costs, arguments)
        # Recognition uses the whole shortlist, which changes more often than what is parsed.
        profiles = [
            replace(msgpack.decode(profile, type=Profile), sentences=selection.shortlisted)
            for profile, selection in zip(encoded, selections, strict=True)
        ]
        return profiles, {p.label: len(own) for p, own in zip(processes, sentences, strict=True)}

    def _mentions(
        self, processes: Sequence[Process], documents: Mapping[str, Reading]
    ) -> dict[str, list[Mention]]:
        from kgbuild.corpus.selection import shortlist

        preload = partial(tasks.warm_up, self.model) if self.from_scratch else None
        names, readings = msgpack.encode(processes), list(documents.values())
        found = self._search("Finding sentences", tasks.find, readings, names, preload=preload)
        mentions: dict[str, list[Mention]] = defaultdict(list)
        for name, encoded in zip(documents, found, strict=True):
            for mention in msgpack.decode(encoded, type=list[Mention]):
                object.__setattr__(mention, "document", name)  # far cheaper than a copy
                own = mentions[mention.process]
                own.append(mention)
                if len(own) > _MENTIONS_HELD:
                    own[:] = shortlist(own)
        return mentions

    def _choose(
        self, processes: Sequence[Process], mentions: Mapping[str, list[Mention]]
    ) -> list[tasks.Selection]:
        encoded = [msgpack.encode(mentions.get(process.label, [])) for process in processes]
        keys = [key_of(fingerprint(), "chosen", own) for own in encoded]
        costs = [len(own) * _CHOOSE_BYTE for own in encoded]
        stage = "Choosing sentences"
        selections = self._compute(stage, tasks.choose, keys, costs, lambda i: (encoded[i],))
        return [msgpack.decode(selection, type=tasks.Selection) for selection in selections]

    def _score(self, sentences: Sequence[Sequence[Sentence]]) -> list[list[str]]:
        """Give each sentence's key in the cache. Processes that share a text share its parse."""
        keys = {s: self._key("scored", s.process, s.text) for own in sentences for s in own}
        missing = [sentence for sentence, key in keys.items() if not self.cache.holds(key)]
        missing.sort(key=lambda sentence: (len(sentence.text), sentence.text))
        texts = [list(same) for _, same in groupby(missing, lambda sentence: sentence.text)]
        self.parsed += len(texts)
        batches = [
            [sentence for same in texts[start : start + _BATCH] for sentence in same]
            for start in range(0, len(texts), _BATCH)
        ]
        costs = {i: len(batch) * _PARSE_SENTENCE for i, batch in enumerate(batches)}
        results = self.workers.run(
            "Parsing", tasks.score, costs, lambda i: (batches[i], self.model)
        )
        for i, scored in results:
            self.cache.update(zip(map(keys.__getitem__, batches[i]), scored, strict=True))
        return [[keys[sentence] for sentence in own] for own in sentences]

    def _search(
        self,
        stage: str,
        task: Callable[..., bytes],
        documents: Sequence[Reading],
        *extra: bytes,
        preload: Callable[[], None] | None = None,
    ) -> Iterator[bytes]:
        common = key_of(fingerprint(), stage, extra)
        keys = [key_of(common, document.text) for document in documents]
        costs = [document.sentences * _SEARCH_SENTENCE for document in documents]
        return self._compute(
            stage, task, keys, costs, lambda i: (self.cache[documents[i].text], *extra), preload
        )

    def _compute(
        self,
        stage: str,
        task: Callable[..., bytes],
        keys: Sequence[str],
        costs: Sequence[float],
        arguments: Callable[[int], tuple[object, ...]],
        preload: Callable[[], None] | None = None,
    ) -> Iterator[bytes]:
        """Give each key's entry, computing the missing ones from their arguments."""
        missing = {key: i for i, key in enumerate(keys) if not self.cache.holds(key)}
        pending = {i: costs[i] for i in missing.values()}
        for i, result in self.workers.run(stage, task, pending, arguments, preload):
            self.cache.update([(keys[i], result)])
        return map(self.cache.__getitem__, keys)

    def _key(self, *inputs: object) -> str:
        """Key work that depends on the models."""
        return key_of(fingerprint(), self.model.digest, inputs)
