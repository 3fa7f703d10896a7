"""Train the argument identifier: ``python -m scripts.train_arguments SHARED_DATA_FOLDER``.

Needs ``torch``, which kgbuild itself does not, and about six minutes of one core. The network
learns from ewt-train, labels textbook sentences, and goes on learning from ewt-train and from
coordinations made out of both.
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from kgbuild.corpus.readers import read_passages
from kgbuild.corpus.sentences import split_sentences
from kgbuild.files import read_records
from kgbuild.lexicon import vectors
from kgbuild.syntax import network
from kgbuild.syntax.features import ROLES, Vocabulary
from kgbuild.syntax.measures import Tally
from kgbuild.syntax.pipeline import keep_tokens, parse
from scripts.textbooks import BOOKS
from scripts.train_arguments.coordinations import coordinate
from scripts.train_arguments.trainee import Example, Settings, Trainee, train

_BOOK_SENTENCES = 24_000
_COORDINATIONS = 2_500
_EPOCHS = (8, 22)
_CERTAIN = {str(role): [0.0, *(float(other is role) for other in ROLES)] for role in ROLES}


def read_treebank(path: Path) -> list[Example]:
    """Parse labelled sentences, keeping their tokens."""
    records = [record for _, record in read_records(path)]
    docs = parse([keep_tokens(record["tokens"]) for record in records])
    return [
        Example.from_doc(
            doc,
            {(a["verb"], a["head"]): _CERTAIN[a["role"]] for a in record["arguments"]},
        )
        for doc, record in zip(docs, records, strict=True)
    ]


def read_books(folder: Path) -> list[Example]:
    """Parse a sample of the textbooks' sentences."""
    chapters = (path for book in BOOKS for path in (folder / book).glob("*.md"))
    passages = (passage for path in chapters for passage in read_passages(path))
    sentences = {text for passage in passages for text in split_sentences(passage.text)}
    usable = sorted(text for text in sentences if 6 <= len(text.split()) <= 45)
    random.Random(0).shuffle(usable)
    return [Example.from_doc(doc, {}) for doc in parse(usable[:_BOOK_SENTENCES])]


def list_names(examples: Sequence[Example]) -> Vocabulary:
    """Number the lexicon's words, the examples' commonest others, and the parser's labels."""
    counts = Counter(word for example in examples for word in example.tree.words)
    common = {word for word, n in counts.items() if n >= 20 and not any(map(str.isdigit, word))}
    names = {
        "words": common | set(filter(str.isalpha, vectors.WORDS.read_text("ascii").split())),
        "tags": {tag for example in examples for tag in example.tree.tags},
        "deps": {dep for example in examples for dep in example.tree.deps},
    }
    return {kind: {name: i for i, name in enumerate(["", *sorted(names[kind])])} for kind in names}


def start(gold: Sequence[Example], books: Sequence[Example], vocabulary: Vocabulary) -> Trainee:
    """Make an untrained network, in which common words and the books' verbs have own vectors."""
    counts = Counter(word for example in gold for word in example.tree.words)
    tagged = (pair for e in books for pair in zip(e.tree.words, e.tree.tags, strict=True))
    counts |= Counter(word for word, tag in tagged if tag[:1] == "V")
    words = list(vocabulary["words"])
    frequent = np.array([counts[word] >= 5 for word in words])
    return Trainee(vectors.embed(words) * np.float32(6), frequent, Settings())


def fit(
    trainee: Trainee,
    examples: Sequence[Example],
    dev: Sequence[Example],
    vocabulary: Vocabulary,
    epochs: int,
) -> None:
    """Train a network, printing its F1 on the tuning set as it goes."""

    def arguments(labelled: Sequence[Example]) -> set[Any]:
        return {
            (id(example.tree), pair, role)
            for example in labelled
            for pair, chances in example.roles.items()
            for role, chance in enumerate(chances[1:])
            if chance > 0.5
        }

    for epoch in train(trainee, examples, vocabulary, epochs):
        tally = Tally.from_sets(arguments(dev), arguments(trainee.label(dev, vocabulary)))
        print(f"Epoch {epoch}: F1 {tally.f1:.4f}", flush=True)


@torch.no_grad()
def save(trainee: Trainee, examples: Sequence[Example], vocabulary: Vocabulary, path: Path) -> None:
    """Write the weights as `kgbuild.syntax.network` reads them."""
    coarse = 8 * network.STEP  # the largest table shrinks by half, at no cost in accuracy
    words = trainee.embed(torch.arange(len(vocabulary["words"])))
    weights = {
        "word": (words / coarse).round() * coarse,
        "tag_means": torch.from_numpy(_tag_means(examples, vocabulary)),
        "token_features": trainee.token_features.weight,
        "pair_features": trainee.pair_features.weight,
    }
    for name, layer in trainee.named_children():
        if isinstance(layer, torch.nn.Linear) and layer is not trainee.reduce:
            weights |= {f"{name}.weight": layer.weight.T, f"{name}.bias": layer.bias}
    halves = torch.tensor([0.5, 0.5, 1.0, 0.5]).repeat_interleave(trainee.settings.state)
    for number in range(2):
        both: Any = trainee.lstms[2 * number : 2 * number + 2]
        parts = {
            "input": [lstm.weight_ih_l0.T for lstm in both],
            "state": [lstm.weight_hh_l0.T for lstm in both],
            "bias": [(lstm.bias_ih_l0 + lstm.bias_hh_l0)[None] for lstm in both],
        }
        weights |= {f"lstm{number}.{name}": torch.stack(parts[name]) * halves for name in parts}
    arrays: dict[str, Any] = {
        name: (value / network.STEP).round().contiguous().numpy().astype(np.int16)
        for name, value in weights.items()
    }
    for kind, names in vocabulary.items():
        arrays[kind] = np.frombuffer("\n".join(names).encode(), dtype=np.uint8)
    np.savez_compressed(path, format=network.FORMAT, **arrays)


def _tag_means(examples: Sequence[Example], vocabulary: Vocabulary) -> Any:
    tags = np.array([vocabulary["tags"].get(tag, 0) for e in examples for tag in e.tree.tags])
    rows = np.concatenate([example.tensor for example in examples])
    numbers = vocabulary["tags"].values()
    return np.stack([rows[tags == n].sum(axis=0) / max((tags == n).sum(), 1) for n in numbers])


def main() -> None:
    """Train, and overwrite the shipped weights."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    random.seed(0)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    gold, dev = (read_treebank(data / f"arguments/ewt-{part}.jsonl") for part in ("train", "dev"))
    vocabulary = list_names(gold)
    books = read_books(data / "textbooks")
    trainee = start(gold, books, vocabulary)
    fit(trainee, gold, dev, vocabulary, _EPOCHS[0])
    made_up = coordinate(gold + trainee.label(books, vocabulary), _COORDINATIONS)
    fit(trainee, gold + made_up, dev, vocabulary, _EPOCHS[1])
    save(trainee, gold, vocabulary, network.WEIGHTS)


if __name__ == "__main__":
    main()
