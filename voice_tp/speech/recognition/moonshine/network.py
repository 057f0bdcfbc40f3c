"""Everything that touches Moonshine, a small speech model that writes a piece of a word at a time."""

import json
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from voice_tp.errors import UserError
from voice_tp.models.onnx import open_session
from voice_tp.models.rewriting import lean_moonshine
from voice_tp.speech.recognition.vosk.decoders import Pcm

START, END = 1, 2

Past = dict[str, np.ndarray]  # the decoder's work so far, with a row for each text

_SPACE = "▁"
_HEADS, _HEAD_SIZE = 8, 52
_PEAK = 0.7


class Moonshine:
    def __init__(self, folder: Path) -> None:
        lean = lean_moonshine(folder)
        self._encoder = open_session(lean / "encoder.onnx")
        self._decoder = open_session(lean / "decoder.onnx")
        try:
            self._ids = _vocabulary((folder / "tokenizer.json").read_text("utf-8"))
        except (OSError, ValueError, LookupError) as error:
            raise UserError(f"{folder} is damaged. Delete it, and run: voice-tp models") from error
        self._pieces = sorted(self._ids, key=self._ids.__getitem__)
        self.endings = [END, *(self._ids[mark] for mark in ".?!")]
        self._pasts = [each.name for each in self._decoder.get_inputs() if each.name.startswith("past")]
        self._audio: Pcm | None = None
        self._sound = np.zeros(0)

    def encode(self, audio: Pcm) -> np.ndarray:
        """Encodes the audio as it is. Padding it with silence makes the model hear nothing at all."""
        if audio is not self._audio:
            samples = audio * np.float32(_PEAK / max(abs(audio).max(), 1))
            self._sound = self._encoder.run(None, {"input_values": samples[np.newaxis]})[0]
            self._audio = audio
        return self._sound

    def tokens(self, text: str) -> list[int]:
        """Byte-pair encoding: of the neighbours that make a known piece, the commonest are joined first."""
        pieces = [letter for letter in f" {text}".replace(" ", _SPACE) if letter in self._ids]
        while joins := [
            (self._ids[a + b], at) for at, (a, b) in enumerate(pairwise(pieces)) if a + b in self._ids
        ]:
            at = min(joins)[1]
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
        return [self._ids[piece] for piece in pieces]

    def text(self, tokens: Iterable[int]) -> str:
        pieces = (self._pieces[token] for token in tokens if token < len(self._pieces))
        return "".join(piece for piece in pieces if not piece.startswith("<")).replace(_SPACE, " ").strip()

    def step(
        self, sound: np.ndarray, latest: Sequence[int], past: Past, parents: Sequence[int]
    ) -> tuple[np.ndarray, Past]:
        """The log chances of the next token of several texts, given the last token of each.

        `parents` has each text's row at the step before. The first step has no past, and one text: `START`.
        """
        own = {name: rows[list(parents)] for name, rows in past.items() if ".decoder." in name}
        nothing = dict.fromkeys(self._pasts, np.zeros((1, _HEADS, 0, _HEAD_SIZE), np.float32))
        given = {
            "input_ids": np.array(latest)[:, np.newaxis],
            "encoder_hidden_states": sound,
            "use_cache_branch": np.array([bool(past)]),
        }
        logits, *present = self._decoder.run(None, given | nothing | past | own)
        # The decoder returns its cache of the encoded sound only on the first step, so that part is kept.
        # It has one row, which all the texts share.
        fresh = zip(self._pasts, present, strict=True)
        return _log_softmax(logits[:, -1]), past | {
            name: each for name, each in fresh if not past or name in own
        }


def _vocabulary(tokenizer: str) -> dict[str, int]:
    """Parsing the whole file would hold up the other threads for long enough to break the greeting."""
    return dict(
        json.JSONDecoder().raw_decode(tokenizer, tokenizer.index("{", tokenizer.index('"vocab":')))[0]
    )


def _log_softmax(logits: np.ndarray) -> np.ndarray:
    """In place, since they run to megabytes."""
    logits -= logits.max(axis=-1, keepdims=True)
    logits -= np.log(np.exp(logits).sum(axis=-1, keepdims=True))
    return logits
