"""Plays a recording to a listener, as the microphone would."""

import wave
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soxr

from voice_tp.errors import UserError
from voice_tp.host.listening import Expectation, Utterance
from voice_tp.speech.hearing.decoders import RATE
from voice_tp.speech.hearing.listener import Listener

BLOCK_BYTES = 640  # 20 ms


def read_wav(path: Path) -> bytes:
    """A WAV file as the listener takes it."""
    try:
        with wave.open(str(path)) as wav:
            samples = np.frombuffer(wav.readframes(wav.getnframes()), "<i2")
            mono = samples.reshape(-1, wav.getnchannels()).mean(axis=1)
            return bytes(soxr.resample(mono, wav.getframerate(), RATE).clip(-32768, 32767).astype("<i2"))
    except (OSError, EOFError, wave.Error) as error:
        raise UserError(f"cannot read {path}: {error}") from error


def utterances(listener: Listener, expectation: Expectation, audio: bytes) -> Iterator[Utterance]:
    """Everything the listener takes from audio that starts as the microphone opens."""
    listener.open(expectation)
    for start in range(0, len(audio), BLOCK_BYTES):
        if utterance := listener.feed(audio[start : start + BLOCK_BYTES]):
            yield utterance
    if utterance := listener.flush():
        yield utterance
