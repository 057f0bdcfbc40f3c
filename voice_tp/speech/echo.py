"""Keeps the host's echo out of the recognizer, however late the speaker is.

The chime comes last in everything that the host says. So whatever the microphone hears before the
chime is the host, and whatever it hears afterwards is the table.
"""

from enum import Enum, auto

import numpy as np

from voice_tp.speech.streams import LISTENING_RATE
from voice_tp.speech.tunes import CHIME_HERTZ

_LONGEST_DELAY = round(1.2 * LISTENING_RATE)
_WINDOW = round(0.02 * LISTENING_RATE)
_PROOF = round(0.04 * LISTENING_RATE)  # of unbroken tone
_SHARE_OF_ENERGY = 0.6
_TONE = np.exp(-2j * np.pi * CHIME_HERTZ * np.arange(_WINDOW) / LISTENING_RATE)


class Heard(Enum):
    ROOM = auto()
    CHIME = auto()
    CHIME_ARRIVING = auto()  # all that came before was echo


class ChimeWatch:
    def __init__(self) -> None:
        self._watch_for = 0
        self._tone_for = 0
        self._arrived = False
        self._recent = np.zeros(_WINDOW)

    def expect(self) -> None:
        """The chime has just been sent to the speaker."""
        self._watch_for, self._tone_for, self._arrived = _LONGEST_DELAY, 0, False

    def hear(self, block: bytes) -> Heard:
        if self._watch_for <= 0:
            return Heard.ROOM
        samples = np.frombuffer(block, "<i2")
        self._watch_for -= len(samples)
        self._recent = np.concatenate([self._recent, samples])[-_WINDOW:]
        in_tone = 2 * abs(self._recent @ _TONE) ** 2 / _WINDOW
        if in_tone <= _SHARE_OF_ENERGY * (self._recent @ self._recent):
            self._tone_for = 0
            return Heard.ROOM
        self._tone_for += len(samples)
        if self._arrived or self._tone_for < _PROOF:
            return Heard.CHIME
        self._arrived = True
        return Heard.CHIME_ARRIVING
