"""The rewritten models give what the published ones do."""

import numpy as np
import pytest

from voice_tp.models import catalogue, folders
from voice_tp.models.onnx import open_session
from voice_tp.models.rewriting import lean_moonshine, lean_sentence_encoder, voice_stages
from voice_tp.speech.synthesis.voice_worker import _InWindows


def folder_of(model):
    return folders.find(model) or pytest.skip(f"{model.name} is not set up")


WITHOUT_NOISE = np.array([0, 1, 0], np.float32)
PHONES = {"input": np.arange(10, 70)[np.newaxis], "input_lengths": np.array([60]), "scales": WITHOUT_NOISE}


def test_the_voice_in_windows_is_the_same_sound():
    to_frames, to_sound = map(open_session, voice_stages(folder_of(catalogue.VOICE)))
    (whole,) = to_sound.run(None, {to_sound.get_inputs()[0].name: to_frames.run(None, PHONES)[0]})
    (joined,) = _InWindows(to_frames, to_sound).run(None, PHONES)
    assert len(joined) > 1.5 * 22050
    assert joined == pytest.approx(whole.ravel(), abs=1e-4)


def test_the_voice_s_rounded_weights_change_its_spectrum_by_less_than_a_hundredth():
    def spectra(sound):
        return abs(np.fft.rfft(sound.reshape(-1, 256) * np.hanning(256)))

    folder = folder_of(catalogue.VOICE)
    published = spectra(open_session(folder / "voice.onnx").run(None, PHONES)[0])
    lean = spectra(_InWindows(*map(open_session, voice_stages(folder))).run(None, PHONES)[0])
    assert 0 < np.std(lean - published) < 0.01 * np.std(published)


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


def test_whoever_may_read_a_lean_model_may_read_its_weights():
    model = lean_sentence_encoder(folder_of(catalogue.SENTENCE_ENCODER))
    assert model.with_suffix(".weights").stat().st_mode == model.stat().st_mode


def test_a_lean_folder_that_lacks_a_file_is_made_again(tmp_path):
    (tmp_path / "model.onnx").symlink_to(folder_of(catalogue.SENTENCE_ENCODER) / "model.onnx")
    lean_sentence_encoder(tmp_path).with_suffix(".weights").unlink()
    assert open_session(lean_sentence_encoder(tmp_path)).get_inputs()
