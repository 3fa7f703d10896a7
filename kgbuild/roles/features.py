"""The role classifier's features: the four groups of Louvan et al. (2016), section 3.3."""

from functools import lru_cache
from itertools import pairwise

from kgbuild.corpus.names import verb_of
from kgbuild.corpus.words import word_list
from kgbuild.lexicon import framenet, wordnet
from kgbuild.roles.anchor import Anchor
from kgbuild.roles.candidates import Phrase
from kgbuild.roles.folding import NOUNS, FoldedTree
from kgbuild.roles.wording import wording_features

_TELLING = frozenset({"prep", "neg", "aux"})
"""Dependents whose word says more than their relation."""
_DISTANCES = (0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 8)


class Features:
    """Describes the phrases of one sentence with regard to one process."""

    def __init__(self, tree: FoldedTree, anchor: Anchor) -> None:
        self.tree, self.anchor = tree, anchor
        self.lemmas = [
            "NAME" if word == anchor.head and anchor.kind != "absent" else lemma
            for word, lemma in enumerate(tree.lemmas)
        ]
        self._shared = self._sentence()
        self._routes: dict[int, tuple[list[int], int, list[int]]] = {}

    def of(self, phrase: Phrase) -> list[str]:
        """List the features of a phrase. They never depend on the other phrases."""
        place = self.tree.stand_in(phrase.head)
        return [
            *self._shared,
            *self._lexical(phrase.head, place),
            *self._path(phrase.head, place),
            *self._order(phrase.head),
            *self._arguments(phrase.head, place),
            *self._frames(phrase.head, place),
            *self._patterns(phrase.head, place),
            *wording_features(self.tree, self.anchor, phrase),
        ]

    def route(self, word: int) -> tuple[list[int], int, list[int]]:
        """Give a word's path to the process, which several groups of features use."""
        if word not in self._routes:
            self._routes[word] = self.anchor.route(self.tree, word)
        return self._routes[word]

    def _sentence(self) -> list[str]:
        tree, anchor = self.tree, self.anchor
        place = tree.stand_in(anchor.head)
        return [
            f"anchor {anchor.kind}",
            f"anchor as {tree.relations[place]}",
            f"anchor as {tree.relations[place]} of {self.lemmas[tree.governors[place]]}",
            f"anchor linked {tree.links[anchor.head]}",
            f"anchor narrowed {anchor.narrowed}",
            f"anchor before {' '.join(tree.lower[anchor.head + 1 : anchor.head + 2])}",
        ]

    def _lexical(self, head: int, place: int) -> list[str]:
        tree = self.tree
        governor, relation = tree.governors[place], tree.relations[place]
        lemma, kind = self.lemmas[head], tree.classes[head]
        below = [w for w in range(len(tree)) if tree.governors[w] == head and w != head]
        beside = [w for w in tree.children[governor] if w != place and tree.deps[w] != "punct"]
        siblings = [(tree.lower if tree.deps[w] in _TELLING else tree.deps)[w] for w in beside]
        edge = f"{relation} of {self.lemmas[governor]}"
        return [
            f"head {lemma} {kind}",
            f"tag {tree.tags[head]}",
            f"relation {relation} {kind}",
            f"link {tree.links[head]} {kind}",
            f"alias {head in self.anchor.aliases} {kind} {self.anchor.kind}",
            f"governor {self.lemmas[governor]}",
            edge,
            f"{edge} {tree.classes[governor]} as {tree.relations[tree.stand_in(governor)]}",
            f"{relation} under {tree.relations[tree.stand_in(governor)]}",
            *_word_classes(tree.lemmas[head], kind),
            *(
                f"{relation} of {c}"
                for c in _word_classes(tree.lemmas[governor], tree.classes[governor])[:2]
            ),
            *(f"{kind} has {tree.links[w] or tree.relations[w]}" for w in below),
            *(
                f"{kind} has {tree.lower[w]}"
                for w in below
                if tree.deps[w] in {"det", "aux", "neg"}
            ),
            *(f"{relation} beside {name}" for name in siblings),
        ]

    def _steps(self, word: int) -> list[str]:
        up, _, down = self.route(word)
        tree = self.tree
        climbed = [f"{tree.relations[w]}↑" for w in up if not tree.links[w]]
        return climbed + [f"↓{tree.relations[w]}" for w in down if not tree.links[w]]

    def _path(self, head: int, place: int) -> list[str]:
        tree, anchor = self.tree, self.anchor
        up, top, down = self.route(head)
        end = down[-1] if down else top
        reached = anchor.kind if end == anchor.head else "alias"
        steps, kind = self._steps(head), tree.classes[head] in NOUNS
        route = " ".join(steps)
        inner = [w for w in [*up[1:], top, *down[:-1]] if w not in (head, end)]
        features = [
            f"steps {min(len(steps), 6)} {kind}",
            f"climbs {min(len(up), 4)} descends {min(len(down), 4)}",
            f"top {self.lemmas[top]} {steps[-1:]}",
            f"ends {steps[:1]} {steps[-1:]}",
            f"rest {steps[1:4]} {kind}",
            f"reaches {steps[-1:]} {reached} {min(len(steps), 3)}",
            f"edge {tree.relations[place]} {self.lemmas[tree.governors[place]]} {steps[-1:]}",
            *(f"step {step}" for step in steps),
            *(f"pair {a} {b}" for a, b in pairwise(steps)),
            *(f"via {self.lemmas[w]}" for w in inner),
            *(
                f"via {c}"
                for w in inner
                for c in _word_classes(tree.lemmas[w], tree.classes[w])[:2]
            ),
            *(
                f"crosses {tree.links[w]} {tree.classes[w]} {w in up}"
                for w in up + down
                if tree.links[w]
            ),
            *(
                f"crosses subject {w in up}"
                for w in up + down
                if w != head and tree.deps[w] == "conj" and tree.child(w, "nsubj", "nsubjpass")
            ),
            *("negated" for w in [*inner, head, end] if tree.child(w, "neg")),
        ]
        if len(steps) <= 4:
            features += [
                f"path {route} {kind}",
                f"path {route} {reached}",
                f"path {route} top {self.lemmas[top]}",
                f"path {route} via {[self.lemmas[w] for w in inner if tree.classes[w] == 'VERB']}",
            ]
        return features

    def _order(self, head: int) -> list[str]:
        tree, name = self.tree, self.anchor.head
        side = f"{head > name} {tree.classes[head] in NOUNS}"
        between = range(min(head, name) + 1, max(head, name))
        skeleton = [
            self.lemmas[w]
            for w in between
            if tree.classes[w] in {"VERB", "AUX", "ADP", "SCONJ", "PUNCT", "CCONJ", "PART"}
        ]
        nearest = skeleton[:2] if head > name else skeleton[-2:]
        verbs = sum(tree.classes[w] == "VERB" for w in between)
        return [
            f"side {side} {_DISTANCES[min(len(between), len(_DISTANCES) - 1)]}",
            f"verbs between {side} {min(verbs, 3)}",
            f"nouns between {side} {min(sum(tree.classes[w] in NOUNS for w in between), 4)}",
            f"skeleton {side} {skeleton[:5]}",
            f"next to name {side} {nearest}",
            *(f"between {head > name} {lemma}" for lemma in skeleton[:12]),
        ]

    def _arguments(self, head: int, place: int) -> list[str]:
        tree = self.tree
        features = []
        for argument in tree.arguments[head] or tree.arguments[place]:
            role, verb = f"{argument.role} {argument.preposition}", argument.verb
            features += [
                f"argument {role}",
                f"argument {role} of {self.lemmas[verb]}",
                f"argument {role} at {self._steps(verb)[:3]}",
                *(f"argument {role} in {frame}" for frame in self._evoked(verb)),
            ]
            for own in (a for alias in self.anchor.aliases for a in tree.arguments[alias]):
                if own.verb == verb:
                    pair = f"argument {role} with name as {own.role} {own.preposition}"
                    features += [pair, f"{pair} of {self.lemmas[verb]}"]
        for own in (a for alias in self.anchor.aliases for a in tree.arguments[alias]):
            if own.verb == head:
                features.append(f"verb of name as {own.role} {own.preposition}")
        return features

    def _frames(self, head: int, place: int) -> list[str]:
        relation, governor = self.tree.relations[place], self.tree.governors[place]
        return [
            *(f"evokes {frame}" for frame in self._evoked(head)),
            *(f"{relation} in {frame}" for frame in self._evoked(governor)),
        ]

    def _patterns(self, head: int, place: int) -> list[str]:
        where = f"{head > self.anchor.head} {self.tree.relations[place]}"
        return [f"pattern {pattern} {where}" for pattern in self.anchor.patterns]

    def _evoked(self, word: int) -> tuple[str, ...]:
        return frames_of(self.tree.lemmas[word], self.tree.classes[word])


@lru_cache(maxsize=50_000)
def frames_of(lemma: str, word_class: str) -> tuple[str, ...]:
    """Give the commonest FrameNet frames that a word evokes."""
    return framenet.frames(lemma, {"VERB": "v", "ADJ": "a"}.get(word_class, "n"))[:2]


@lru_cache(maxsize=50_000)
def _word_classes(lemma: str, word_class: str) -> tuple[str, ...]:
    """Generalise a word, so that what is learned of it carries over to words never seen."""
    senses = wordnet.senses(lemma, "v" if word_class == "VERB" else "n")
    is_event = word_class in NOUNS and verb_of(lemma) not in ("", lemma)
    return (
        f"category {senses[0].category if senses else 'unknown'}",
        f"event noun {is_event or lemma.endswith('sis')}",
        f"ending {lemma[-3:]}",
        *(f"may be {sense.category}" for sense in senses[1:3]),
        *(f"kind of {kind.id}" for sense in senses[:1] for kind in sense.ancestors()[-6:-2]),
        *(name for name in ("empty-nouns", "transparent-nouns") if lemma in word_list(name)),
    )
