"""Learn which sentences are worth parsing, from the words around a process's name."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from kgbuild.corpus.names import normal_words
from kgbuild.corpus.naming import find_namings
from kgbuild.corpus.promise import WEIGHTS, cues
from kgbuild.roles.spans import Sentence


def train_promise(sentences: Sequence[Sentence]) -> None:
    """Fit the share of the first three roles that a sentence states."""
    named = [(s, namings[0]) for s in sentences if (namings := find_namings(s.text, s.process))]
    rows = [cues(normal_words(sentence.text), naming) for sentence, naming in named]
    counts = Counter(cue for row in rows for cue in row)
    shares = [min(len({span.role for span in s.spans or ()}), 3) / 3 for s, _ in named]
    kept = [{cue: 1.0 for cue in row if counts[cue] >= 5} for row in rows]
    write_logistic_weights(WEIGHTS, kept, shares, strength=0.1)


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
