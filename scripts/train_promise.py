"""Learn which sentences are worth parsing, from the words around a process's name."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from kgbuild.corpus.names import normal_words, verb_forms
from kgbuild.corpus.naming import find_namings
from kgbuild.corpus.promise import PROMISE, cues
from kgbuild.role import Role
from kgbuild.roles.spans import Sentence


def train_promise(sentences: Sequence[Sentence]) -> None:
    """Fit how much a sentence says of its process."""
    named = [(s, namings[0]) for s in sentences if (namings := find_namings(s.text, s.process))]
    rows = [cues(normal_words(sentence.text), naming) for sentence, naming in named]
    counts = Counter(cue for row in rows for cue in row)
    shares = [_worth(sentence) for sentence, _ in named]
    kept = [{cue: 1.0 for cue in row if counts[cue] >= 5} for row in rows]
    write_logistic_weights(PROMISE.path, kept, shares, strength=0.1)


def _worth(sentence: Sentence) -> float:
    """Count the roles stated, the rarer ones for more, and the process's own verb for nothing."""
    own = verb_forms(sentence.process)
    roles = {s.role for s in sentence.spans or () if sentence.text[s.start : s.end] not in own}
    return min(1.0, sum(0.25 if role in (Role.UNDERGOER, Role.ACTION) else 0.4 for role in roles))


def write_logistic_weights(
    path: Path, rows: Sequence[Mapping[str, float]], shares: Sequence[float], *, strength: float
) -> None:
    """Fit a logistic regression to targets between 0 and 1, and write a weight a feature."""
    vectorizer = DictVectorizer()
    model = LogisticRegression(C=strength, fit_intercept=False, max_iter=1000)
    model.fit(
        vectorizer.fit_transform([*rows, *rows]),
        [1] * len(rows) + [0] * len(rows),
        sample_weight=[*shares, *(1 - share for share in shares)],
    )
    weights = zip(vectorizer.feature_names_, model.coef_[0].round(3).tolist(), strict=True)
    path.write_text(json.dumps({name: w for name, w in weights if w}, indent=0) + "\n", "utf-8")
