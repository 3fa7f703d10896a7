import numpy as np
import pytest

from kgbuild.errors import ModelError
from kgbuild.recognition import embeddings
from kgbuild.recognition.embeddings import embed_sentences
from kgbuild.recognition.encoder import Encoder

TEXTS = ["Ice melts.", "Snow thaws in the spring.", "Ice melts.", "A judge reads a contract."]


@pytest.fixture(scope="module")
def encoder():
    return Encoder()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(embeddings, "user_cache_path", lambda *_, **__: tmp_path)
    return tmp_path


def test_a_text_gets_the_same_vector_in_any_company(encoder):
    rows = encoder.encode(TEXTS * 5)
    assert np.array_equal(rows[1], encoder.encode(TEXTS[1:2])[0])
    assert rows[0] @ rows[1] > rows[0] @ rows[3]


def test_a_second_request_computes_nothing(encoder, cache, monkeypatch):
    first = embed_sentences(encoder, TEXTS)
    monkeypatch.setattr(encoder, "encode", None)
    assert np.array_equal(embed_sentences(encoder, TEXTS), first)


def test_a_damaged_cache_changes_no_answer(encoder, cache):
    first = embed_sentences(encoder, TEXTS)
    [file] = cache.iterdir()
    file.write_bytes(b"not a database" * 100)
    assert np.array_equal(embed_sentences(encoder, TEXTS), first)


def test_a_missing_model_is_reported_with_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setenv("KGBUILD_SENTENCE_MODEL", str(tmp_path))
    with pytest.raises(ModelError, match="KGBUILD_SENTENCE_MODEL"):
        Encoder()
