"""Changes that make a spaCy pipeline faster and leave its parses alone."""

import threading
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.matcher import Matcher
from spacy.pipeline import AttributeRuler, Lemmatizer
from spacy.tokens import Doc, Token
from thinc.api import Model, NumpyOps

_Match = tuple[int, int, int, int]
_ATTRIBUTES: list[int | str] = ["LOWER", "TAG", "DEP", "IS_SPACE"]
_batch = threading.local()


def speed_up(pipeline: Language) -> None:
    """Multiply with NumPy's BLAS, and apply rules once for each kind of token."""
    for _, component in pipeline.pipeline:
        if isinstance(component, AttributeRuler):
            component.match = _RememberingMatcher(component)  # type: ignore[method-assign]
        if isinstance(component, Lemmatizer) and component.mode == "rule":
            component.lemmatize = _remembering(component.lemmatize)  # type: ignore[assignment]
        model = getattr(component, "model", None)
        if isinstance(model, Model) and isinstance(model.ops, NumpyOps):
            for layer in model.walk():
                layer.ops = _DocumentOps()
                if layer.name.startswith("with_array") and layer.attrs["pad"]:
                    # A document sees all but the last row of its padding. Share none of those.
                    layer.attrs["pad"] = 2 * max(layer.attrs["pad"] - 1, 1)


def _remembering(lemmatize: Callable[[Token], list[str]]) -> Callable[[Token], list[str]]:
    """spaCy remembers only the inflected words, and works out all the others every time."""
    lemmas: dict[tuple[int, int, int], list[str]] = {}

    def remembered(token: Token) -> list[str]:
        key = (token.orth, token.pos, hash(token.morph))
        return lemmas.get(key) or lemmas.setdefault(key, lemmatize(token))

    return remembered


class _DocumentOps(NumpyOps):  # type: ignore[misc]
    """Multiplies with NumPy's BLAS, one document at a time.

    spaCy's own BLIS falls back on a slow kernel on many processors. NumPy's BLAS does not, but it
    rounds a row according to its place, so one product a batch would let neighbours sway a parse.
    """

    def flatten(self, X: Sequence[Any], dtype: Any = None, pad: int = 0, **options: Any) -> Any:
        rows = super().flatten(X, dtype, pad, **options)
        sizes = (len(document) + pad for document in X if len(document))
        _batch.cuts = [0, *accumulate(sizes, initial=pad // 2), len(rows)]
        return rows

    def gemm(
        self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False
    ) -> Any:
        cuts = getattr(_batch, "cuts", [-1])
        if trans1 or cuts[-1] != len(x):
            return super().gemm(x, y, out=out, trans1=trans1, trans2=trans2)
        weights = np.ascontiguousarray(y.T if trans2 else y)
        if out is None:
            out = np.empty((len(x), weights.shape[1]), dtype=x.dtype)
        for start, end in pairwise(cuts):
            np.matmul(x[start:end], weights, out=out[start:end])
        return out


class _RememberingMatcher:
    """Stands in for `AttributeRuler.match`, which tries some 180 patterns on every token."""

    def __init__(self, ruler: AttributeRuler) -> None:
        self._strings = ruler.vocab.strings
        self._plain, self._others = Matcher(ruler.vocab), Matcher(ruler.vocab)
        self._words: set[int] = set()
        self._rules: dict[tuple[int, ...], list[tuple[int, int]]] = {}
        for number, rule in enumerate(ruler.patterns):
            patterns: Any = rule["patterns"]
            for pattern in patterns:
                words = _plain_words(pattern)
                (self._others if words is None else self._plain).add(str(number), [pattern])
                self._words.update(self._strings.add(word) for word in words or ())

    def __call__(self, doc: Doc) -> list[_Match]:
        found = self._others(doc, allow_missing=True)
        matches = [(int(self._strings[key]), key, start, end) for key, start, end in found]
        for i, (word, *labels) in enumerate(doc.to_array(_ATTRIBUTES).tolist()):
            kind = (word if word in self._words else 0, *labels)
            if kind not in self._rules:
                found = self._plain(doc[i : i + 1], allow_missing=True)
                self._rules[kind] = [(int(self._strings[key]), key) for key, _, _ in found]
            matches += [(number, key, i, i + 1) for number, key in self._rules[kind]]
        return sorted(matches)


def _plain_words(pattern: list[dict[str, Any]]) -> list[str] | None:
    """Give the words that a pattern names, or None if it looks at more than a token's kind."""
    if len(pattern) != 1 or not pattern[0].keys() <= set(_ATTRIBUTES):
        return None
    word = pattern[0].get("LOWER", {"IN": []})
    if isinstance(word, str):
        return [word]
    return list(word["IN"]) if word.keys() == {"IN"} else None
