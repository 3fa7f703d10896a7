"""The data of Louvan et al. (2016) as their repository lays it out: ``fold-N/test/*.json``."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kgbuild.errors import InputError
from kgbuild.files import read_text
from kgbuild.role import LABELS

_LABELLED, _IN_TABLES = "test.srlout.json", "test.srlpredict.json"
_ROLES = dict(zip(("A0", "A1", "A2", "A3", "NONE"), LABELS, strict=True))
_BRACKET = re.compile(r"-[LR][RSC]B-")
_TOKEN = re.compile(r"\w+(?:-\w+)*|\S")


def authors_records(folder: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each sentence as a labelled record, after its place.

    ``in_paper_table`` marks the sentences that the paper's tables count.
    """
    paths = sorted(folder.glob(f"**/fold-*/test/{_LABELLED}"))
    if not paths:
        raise InputError(
            f"{folder} is a folder with no fold-N/test/{_LABELLED} in it. "
            "Name a JSON Lines file, or the dataset folder of Louvan et al. (2016)."
        )
    for path in paths:
        try:
            tabled = path.with_name(_IN_TABLES)
            counted = {name for name, _, _ in _sentences(tabled if tabled.exists() else path)}
            for number, (name, process, sentence) in enumerate(_sentences(path), start=1):
                text = sentence["text"]
                yield (
                    f"{path}:{number}",
                    {
                        "id": name,
                        "process": process,
                        "text": text,
                        "fold": path.parts[-3].removeprefix("fold-"),
                        "in_paper_table": name in counted,
                        "spans": [_span(text, span) for span in sentence["annotatedArgumentSpan"]],
                    },
                )
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path.parent} is not as Louvan et al. published it ({error!r}). Fetch it again."
            ) from error


def _sentences(path: Path) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for entry in json.loads(read_text(path)):
        for sentence in entry["sentences"]:
            name = f"{entry['process']}-{sentence['sentenceId']}"
            yield name, entry["process"].replace("_", " "), sentence


def _span(text: str, span: dict[str, Any]) -> dict[str, Any]:
    """Find a span by its letters, since its token numbers are those of another tokeniser."""
    letters = filter(str.isalnum, _BRACKET.sub("", span["text"]))
    pattern = r"[\W_]*".join(letters) or re.escape(span["text"])
    starts = [token.start() for token in _TOKEN.finditer(text)]
    expected = starts[min(span["startIdx"], len(starts)) - 1]
    found = [match.span(1) for match in re.finditer(f"(?=({pattern}))", text, re.IGNORECASE)]
    if not found:
        raise ValueError(f"{span['text']!r} is not in its sentence")
    start, end = min(found, key=lambda place: abs(place[0] - expected))
    return {"start": start, "end": end, "role": _ROLES[span["annotatedRole"]]}
