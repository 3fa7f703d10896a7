"""Sentence embeddings from all-MiniLM-L6-v2, which is fetched once."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import blake2b
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from kgbuild.errors import ModelError

WIDTH = 384
QUANTIZED, EXACT = "onnx/model_quantized.onnx", "onnx/model.onnx"
_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_SETTING = "KGBUILD_SENTENCE_MODEL"
_REMEDY = (
    f"Connect to the internet and run this again, or set {_SETTING} to a folder that holds "
    f"tokenizer.json and {QUANTIZED} from {_REPOSITORY} on Hugging Face."
)
_WORTH_THREADS = 16


class Encoder:
    """Turns texts into unit vectors. It reads a text's first 128 word pieces."""

    def __init__(self, weights: str = QUANTIZED) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        vocabulary, network = _locate("tokenizer.json"), _locate(weights)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            tokenizer = Tokenizer.from_file(str(vocabulary))
            tokenizer.padding = None
            self.tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        except Exception as error:  # neither library has a base class for its errors
            raise ModelError(
                f"Cannot load the sentence model in {vocabulary.parent}. "
                f"If that copy is damaged, delete it. {_REMEDY}"
            ) from error
        self.fingerprint = blake2b(self._encode("fingerprint").tobytes(), digest_size=6).hexdigest()
        """Differs between models, so that their embeddings are never mixed."""

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Give a row for each text."""
        if len(texts) < _WORTH_THREADS:
            rows = list(map(self._encode, texts))
        else:
            with ThreadPoolExecutor(os.cpu_count()) as threads:
                rows = list(threads.map(self._encode, texts))
        return np.array(rows, dtype=np.float32).reshape(len(texts), WIDTH)

    def _encode(self, text: str) -> NDArray[np.float32]:
        # One text at a time: in a batch, quantisation would let each depend on the others.
        pieces = self.tokenizer.encode(text.encode(errors="replace").decode()).ids
        ids = np.array([pieces], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean))


def _locate(name: str) -> Path:
    if named := os.environ.get(_SETTING):
        return Path(named, name)
    folder = user_cache_path("kgbuild") / "all-MiniLM-L6-v2"
    if not (folder / name).is_file():
        from huggingface_hub import hf_hub_download

        try:
            hf_hub_download(_REPOSITORY, name, local_dir=folder)
        except Exception as error:  # the hub's and its HTTP client's errors share no base class
            cause = type(error).__name__
            raise ModelError(f"Cannot fetch the sentence model ({cause}). {_REMEDY}") from error
    return folder / name
