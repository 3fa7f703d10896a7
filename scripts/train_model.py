"""Rebuild everything in data/model: python -m scripts.train_model TEXTBOOKS_FOLDER"""

import argparse
from pathlib import Path

from kgbuild.inference.joint import Settings
from kgbuild.labelling.model import Model, parse_all
from kgbuild.resources import DATA
from kgbuild.roles.labelled import project_sentences
from scripts.textbooks import BOOKS
from scripts.train_confidence import train_confidence
from scripts.train_promise import train_promise

SETTINGS = Settings(consensus=3.0, repeat_cost=1.4, none_cost=1.3)
"""Generous with roles: a weak span costs little, because each filler is weighed again."""


def main() -> None:
    """Train the sentence chooser, the role and alignment classifiers, and the confidence."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("textbooks", type=Path, help=f"a folder that holds {', '.join(BOOKS)}")
    textbooks = parser.parse_args().textbooks
    if missing := [book for book in BOOKS if not (textbooks / book).is_dir()]:
        parser.error(f"{textbooks} lacks {', '.join(missing)}")
    sentences = project_sentences(textbooks)
    print(f"Learning from {len(sentences)} sentences")
    train_promise(sentences)
    readings = parse_all(sentences)
    Model.fit(readings, SETTINGS).save(DATA / "model")
    train_confidence(readings, Model.load(), textbooks)


if __name__ == "__main__":
    main()
