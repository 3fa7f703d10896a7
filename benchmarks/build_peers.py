"""What a build is timed against. Each peer shares a JSON list of texts among its processes.

python -m benchmarks.build_peers textacy|spacy TEXTS JOBS
"""

import json
import os
import sys
from collections.abc import Sequence
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from kgbuild.syntax.locating import locate_pipeline


def work(peer: str, texts: Sequence[str]) -> int:
    """Count textacy's subject-verb-object triples, or only parse and count tokens."""
    import spacy

    docs = spacy.load(locate_pipeline(), exclude=["ner"]).pipe(texts, batch_size=64)
    if peer == "spacy":
        return sum(map(len, docs))
    from textacy.extract.triples import subject_verb_object_triples

    return sum(1 for doc in docs for _ in subject_verb_object_triples(doc))


def main(peer: str, file: str, jobs: str) -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    texts, count = json.loads(Path(file).read_bytes()), int(jobs)
    with Pool(count) as pool:
        print(sum(pool.map(partial(work, peer), [texts[i::count] for i in range(count)])))


if __name__ == "__main__":
    main(*sys.argv[1:])
