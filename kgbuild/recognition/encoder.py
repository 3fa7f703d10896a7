"""Sentence embeddings from all-MiniLM-L6-v2, which is fetched once."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
WIDTH = 384


def locate(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(_REPOSITORY, name))


class Encoder:
    def __init__(self, name: str = "onnx/model.onnx") -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(locate("tokenizer.json")))
        tokenizer.padding = None
        self.tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(locate(name), options)

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        tokens = [self.tokenizer.encode(text).ids for text in texts]
        rows = np.zeros((len(texts), WIDTH), dtype=np.float32)
        by_length = sorted(range(len(texts)), key=lambda n: len(tokens[n]))
        for length, group in groupby(by_length, key=lambda n: len(tokens[n])):
            places, size = list(group), 1 + 512 // length
            for batch in (places[n : n + size] for n in range(0, len(places), size)):
                ids = np.array([tokens[n] for n in batch], dtype=np.int64)
                inputs = {
                    "input_ids": ids,
                    "attention_mask": np.ones_like(ids),
                    "token_type_ids": np.zeros_like(ids),
                }
                rows[batch] = self._session.run(None, inputs)[0].mean(axis=1)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        return rows
