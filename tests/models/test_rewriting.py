"""The rewritten models give what the published ones do."""

import numpy as np
import pytest

from voice_tp.models import catalogue, folders
from voice_tp.models.onnx import open_session
from voice_tp.models.rewriting import lean_moonshine, lean_sentence_encoder, voice_stages
from voice_tp.speech.synthesis.voice_worker import _InWindows


def folder_of(model):
    return folders.find(model) or pytest.skip(f"{model.name} is not set up")


def test_the_voice_in_windows_is_the_same_sound():
    folder = folder_of(catalogue.VOICE)
    without_noise = np.array([0, 1, 0], np.float32)
    given = {"input": np.arange(10, 70)[np.newaxis], "input_lengths": np.array([60]), "scales": without_noise}
    (whole,) = open_session(folder / "voice.onnx").run(None, given)
    (joined,) = _InWindows(*map(open_session, voice_stages(folder))).run(None, given)
    assert len(joined) > 1.5 * 22050
    assert joined == pytest.approx(whole.ravel(), abs=1e-4)


def test_the_lean_decoder_gives_nearly_the_same_scores():
    folder = folder_of(catalogue.SECOND_OPINION)
    sound = np.random.default_rng(0).normal(0, 0.1, (1, 16000)).astype(np.float32)
    given = {"input_ids": np.array([[1, 450, 1234]]), "use_cache_branch": np.array([False])}
    given["encoder_hidden_states"] = open_session(folder / "encoder.onnx").run(None, {"input_values": sound})[
        0
    ]
    lean, published = map(open_session, (lean_moonshine(folder) / "decoder.onnx", folder / "decoder.onnx"))
    given |= {e.name: np.zeros((1, 8, 0, 52), np.float32) for e in lean.get_inputs() if e.name not in given}
    ours, theirs = (each.run(["logits"], given)[0] for each in (lean, published))
    assert 0 < np.std(ours - theirs) < 0.03 * np.std(theirs)


def test_a_model_that_cannot_be_rewritten_is_used_as_it_is(tmp_path):
    (tmp_path / "decoder.onnx").write_bytes(b"not a model")
    assert lean_moonshine(tmp_path) == tmp_path
    assert lean_sentence_encoder(tmp_path) == tmp_path / "model.onnx"
    assert voice_stages(tmp_path) == [tmp_path / "voice.onnx"]
    assert not (tmp_path / "lean").exists()
