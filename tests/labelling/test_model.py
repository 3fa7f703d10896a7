import json
import subprocess
import sys
from dataclasses import replace

import pytest

from kgbuild.errors import InputError, ModelError
from kgbuild.inference.joint import PaperSettings, Settings
from kgbuild.inference.modes import Inference, Objective
from kgbuild.labelling.advice import training_warnings
from kgbuild.labelling.evaluation import evaluate
from kgbuild.labelling.model import Model
from kgbuild.roles.spans import Sentence, Span


def roles(labelling):
    return [[span.role for span in spans] for spans in labelling.spans]


@pytest.mark.parametrize("mode", Inference)
def test_a_model_labels_a_process_that_it_never_saw(model, sentences, mode):
    assert evaluate(model, sentences[-12:], mode).scores.overall.f1 > 95


def test_training_twice_gives_one_model(model, sentences):
    again = Model.train(sentences[:-12])
    assert again.label(sentences) == model.label(sentences)


def test_a_saved_model_labels_alike_and_other_files_stay(model, sentences, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    model.save(tmp_path)
    loaded = Model.load(tmp_path)
    assert (loaded.aligner, loaded.settings) == (model.aligner, model.settings)
    assert roles(loaded.label(sentences)) == roles(model.label(sentences))
    assert {path.name for path in tmp_path.iterdir()} == {"model.json", "notes.txt", "roles.npz"}


def test_a_folder_may_be_given_as_text(model, tmp_path):
    model.save(str(tmp_path))
    assert Model.load(str(tmp_path)).aligner == model.aligner


def test_the_papers_objective_is_tuned_and_kept(sentences, tmp_path):
    Model.train(sentences, Objective.PAPER).save(tmp_path)
    loaded = Model.load(tmp_path)
    assert loaded.settings == PaperSettings(role_weight=0.99)
    assert evaluate(loaded, sentences).scores.overall.f1 > 95


def test_given_settings_are_not_tuned(sentences):
    assert Model.train(sentences, Settings(consensus=1.25)).settings == Settings(consensus=1.25)


def test_without_inference_a_span_is_labelled_alike_alone(model, sentences):
    whole = sentences[-1]
    alone = [replace(whole, spans=(span,)) for span in whole.spans]
    among = model.label([whole], Inference.NONE).spans[0]
    assert tuple(spans[0] for spans in model.label(alone, Inference.NONE).spans) == among
    assert tuple(spans[0] for spans in model.label(alone, Inference.WITHIN).spans) == among


def test_complete_sentences_teach_a_model_to_find_spans(sentences):
    complete = [replace(s, spans=s.spans[:4], complete=True) for s in sentences]
    found = Model.train(complete[:-12], Settings())
    assert evaluate(found, complete[-12:]).scores.overall.f1 > 80
    [spans] = found.label([replace(complete[-1], spans=None)]).spans
    assert spans
    assert "none" not in [span.role for span in spans]


@pytest.mark.parametrize("complete", [False, True])
def test_one_sentence_with_one_role_trains_and_is_warned_about(complete):
    tiny = [Sentence("melting", "Ice melts.", (Span(0, 3, "undergoer"),), complete=complete)]
    assert roles(Model.train(tiny).label(tiny)) == [["undergoer"]]
    assert "enabler or action or result" in next(training_warnings(tiny))


def test_nothing_to_learn_is_refused():
    with pytest.raises(InputError, match="role"):
        Model.train([Sentence("melting", "Ice melts.", (Span(0, 3),))])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("model.json", json.dumps({"format": 99, "new": 1}), "Upgrade kgbuild"),
        ("model.json", "{", "damaged"),
        ("model.json", json.dumps({"format": 1, "aligner": {"weights": 3}}), "damaged"),
        ("model.json", None, "holds no model"),
        ("roles.npz", "PK\x03\x04 cut short", "damaged"),
        ("roles.npz", "", "damaged"),
        ("roles.npz", None, "damaged"),
    ],
)
def test_an_unusable_model_is_refused_with_a_remedy(model, tmp_path, name, content, message):
    model.save(tmp_path)
    if content is None:
        (tmp_path / name).unlink()
    else:
        (tmp_path / name).write_text(content)
    with pytest.raises(ModelError, match=message):
        Model.load(tmp_path)


def test_loading_imports_nothing_slow():
    code = (
        "import sys; from kgbuild.labelling.model import Model; Model.load();"
        "print(*{'spacy', 'sklearn', 'scipy', 'pulp'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
