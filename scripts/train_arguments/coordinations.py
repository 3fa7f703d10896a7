"""Made-up coordinations of verbs, for training.

Whether "roots absorb and store water" or "air rises and forms clouds" shares its object depends on
the first verb, and a treebank has only a few dozen such sentences. So a verb is put before the verb
of a labelled sentence: one seen elsewhere with the same object, or one seen with none.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kgbuild.syntax.pipeline import keep_tokens, parse
from kgbuild.syntax.rules import is_passive
from scripts.train_arguments.trainee import Example

_SUBJECT, _OBJECT = 1, 2
_COMPLEMENTS = ("ccomp", "xcomp", "acomp", "oprd", "attr", "prt", "conj")
_LONGEST = 20


class _Use(NamedTuple):
    example: Example
    verb: int
    object: str
    """The lemma of its object, or nothing if it is intransitive."""


def coordinate(examples: Sequence[Example], count: int) -> list[Example]:
    """Make that many sentences, a little over half of them with a shared object."""
    uses = [use for example in examples for use in _uses(example)]
    verbs = defaultdict(list)
    for example, verb, noun in uses:
        verbs[example.tree.tags[verb], noun].append(example.tree.words[verb])
    hosts = [use for use in uses if use.object and use.verb and len(use.example.tree) <= _LONGEST]
    sentences, labels = [], []
    while len(sentences) < count:
        example, verb, noun = random.choice(hosts)
        tag, shared = (
            example.tree.tags[verb],
            random.random() < 0.6 or is_passive(example.tree, verb),
        )
        others = [word for word in verbs[tag, noun * shared] if word != example.tree.words[verb]]
        if not others or (not shared and tag == "VBN"):
            continue
        word = random.choice(others)
        if shared or word not in verbs[tag, noun]:
            joint = random.choices(("and", "or"), (5, 1))[0]
            sentences.append([*example.words[:verb], word, joint, *example.words[verb:]])
            labels.append(_insert(example, verb, (_SUBJECT, _OBJECT) if shared else (_SUBJECT,)))
    docs = parse([keep_tokens(sentence) for sentence in sentences])
    return list(map(Example.from_doc, docs, labels))


def _uses(example: Example) -> Iterator[_Use]:
    tree = example.tree
    for verb in {verb for (verb, _), chances in example.roles.items() if chances[0] < 0.1}:
        odd = tree.lemmas[verb] in ("be", "have", "do") or tree.deps[verb] == "conj"
        if odd or tree.tags[verb][:1] != "V" or tree.find(verb, *_COMPLEMENTS):
            continue
        objects = {h: c[_OBJECT] for (v, h), c in example.roles.items() if v == verb}
        best = max(objects, key=objects.__getitem__)
        if objects[best] > 0.9:
            yield _Use(example, verb, tree.lemmas[best])
        elif objects[best] < 0.05 and not tree.find(verb, "dobj"):
            yield _Use(example, verb, "")


def _insert(
    example: Example, place: int, shared: Sequence[int]
) -> dict[tuple[int, int], list[float]]:
    """Make room for a verb and a conjunction, and give the verb those roles of the next one."""
    roles = {}
    for pair, chances in example.roles.items():
        verb, head = (token + 2 * (token >= place) for token in pair)
        roles[verb, head] = chances
        if pair[0] == place and any(chances[role] > 0.5 for role in shared):
            roles[place, head] = chances
    return roles
