"""The words of a parsed sentence that stand for its process."""

from dataclasses import dataclass

from kgbuild.corpus.naming import Form, find_namings
from kgbuild.corpus.patterns import matching_patterns
from kgbuild.corpus.words import word_list
from kgbuild.roles.folding import NAMING_VERBS, NOUNS, FoldedTree

_SUBJECTS = ("nsubj", "nsubjpass", "csubj")
_EQUATING_VERBS = NAMING_VERBS | {"be", "define", "describe", "mean"}


@dataclass(frozen=True, slots=True)
class Anchor:
    """Where and how a sentence refers to its process."""

    head: int
    words: frozenset[int]
    """Every word of every noun that names the process; these fill no role."""
    kind: str
    aliases: tuple[int, ...]
    """The head, other namings, and words equated with it ("X is a *reaction* that...")."""
    patterns: tuple[str, ...]
    narrowed: bool
    """Whether a modifier narrows the name here: "lactic acid fermentation"."""

    def route(self, tree: FoldedTree, word: int) -> tuple[list[int], int, list[int]]:
        """Give the shortest path from a word to something that stands for the process."""
        paths = (tree.path(word, alias) for alias in self.aliases)
        return min(paths, key=lambda path: len(path[0]) + len(path[2]))


def find_anchor(tree: FoldedTree, process: str) -> Anchor:
    """Find a process in a sentence. One that never names it is taken to define it."""
    namings = find_namings(tree.text, process)
    if not namings:
        root = tree.lines[0][0]
        return Anchor(root, frozenset(), "absent", (root,), (), narrowed=False)
    stretches = [naming.stretch(tree.text) for naming in namings]
    covered = [tree.covering(*stretch) for stretch in stretches]
    heads = [words[-1] for words in covered]
    head, before = heads[0], covered[0][0] - 1
    nouns = [
        w
        for n, words in zip(namings, covered, strict=True)
        if n.form is not Form.VERB
        for w in words
    ]
    narrowed = before >= 0 and tree.deps[before] in {"amod", "compound"}
    return Anchor(
        head,
        frozenset(nouns),
        _kind(tree, head, namings[0].form),
        tuple(dict.fromkeys(alias for word in heads for alias in _aliases(tree, word))),
        matching_patterns(tree.text, *stretches[0]),
        narrowed and namings[0].form is not Form.VERB,
    )


def _kind(tree: FoldedTree, head: int, form: Form) -> str:
    if tree.deps[head] in {"compound", "amod", "nmod"}:
        if tree.lemmas[tree.heads[head]] not in word_list("process-nouns"):
            return f"{form} modifier"
    elif tree.classes[head] == "VERB":
        passive = tree.tags[head] == "VBN"
        return (
            "passive" if passive else "transitive" if tree.child(head, "dobj") else "intransitive"
        )
    elif form is Form.VERB:
        return "verb as noun"
    return str(form)


def _aliases(tree: FoldedTree, head: int) -> list[int]:
    aliases = [head]
    for word in aliases:
        if len(aliases) < 6:
            aliases += [other for other in _equated(tree, word) if other not in aliases]
    return aliases


def _equated(tree: FoldedTree, word: int) -> list[int]:
    governor, relation = tree.governors[word], tree.relations[word]
    equated = [
        child
        for child in range(word + 1, len(tree))
        if tree.governors[child] == word and tree.relations[child] in {"appos", "called"}
    ]
    general = tree.lemmas[governor] in word_list("process-nouns")
    if relation in {"appos", "called"} or (general and relation in {"of", "compound", "amod"}):
        equated.append(governor)
    elif tree.lemmas[governor] in _EQUATING_VERBS:
        sides = {*_SUBJECTS, "attr", "oprd", "as", "to"}
        if relation in sides:
            equated += [
                other
                for other in range(len(tree))
                if tree.governors[other] == governor
                and tree.relations[other] in sides
                and tree.classes[other] in {*NOUNS, "VERB"}
            ]
    return equated
