"""The one thread that owns the recognizer. It hears nothing while the host talks."""

import queue
import threading
import time
from collections.abc import Callable

import numpy as np

from voice_tp.host.listening import Expectation, Utterance
from voice_tp.speech.echo import ChimeWatch, Heard
from voice_tp.speech.hearing.listener import Listener
from voice_tp.speech.streams import Microphone

_QUIETEST_DB = -60


class Ears:
    """Any thread may call the public methods; they take effect in order, between blocks of audio."""

    def __init__(
        self, microphone: Microphone, listener: Listener, report: Callable[[int, Utterance], None]
    ) -> None:
        """`report` gets each utterance with the id of the prompt that was open when it began."""
        self.microphone = microphone
        self.level = 0.0  # from 0 to 1
        self._listener = listener
        self._report = report
        self._chime = ChimeWatch()
        self._orders: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._open: tuple[int, Expectation] | None = None
        self._opened_at = 0.0
        self._running = True
        self._thread = threading.Thread(target=self._work, name="ears", daemon=True)
        self._thread.start()

    @property
    def speaking(self) -> bool:
        return self._open is not None and self._listener.speaking

    def prepare(self, expectation: Expectation) -> None:
        self.shut()
        self._orders.put(lambda: self._listener.prepare(expectation))

    def expect_chime(self) -> None:
        self._orders.put(self._chime.expect)

    def open(self, prompt_id: int, expectation: Expectation) -> None:
        """Audio from this moment on counts, even if the thread is still busy preparing."""
        now = time.monotonic()

        def open_now() -> None:
            self._listener.open(expectation)
            self._open, self._opened_at = (prompt_id, expectation), now

        self._orders.put(open_now)

    def shut(self, *, take_last_words: bool = False) -> None:
        def shut_now() -> None:
            if take_last_words and self._open:
                self._pass_on(self._listener.flush())
            self._open = None

        self._orders.put(shut_now)

    def close(self) -> None:
        self._running = False
        self._thread.join(2)

    def _work(self) -> None:
        while self._running:
            arrival = self.microphone.read(timeout=0.1)
            while not self._orders.empty():
                self._orders.get()()
            if arrival and arrival[1]:
                self._hear(*arrival)

    def _hear(self, arrived: float, block: bytes) -> None:
        self.level = max(loudness(block), self.level - 0.02)
        heard = self._chime.hear(block)
        if self._open is None or arrived < self._opened_at:
            return
        if heard is Heard.CHIME_ARRIVING:
            self._listener.open(self._open[1])
        elif heard is Heard.ROOM:
            self._pass_on(self._listener.feed(block))

    def _pass_on(self, utterance: Utterance | None) -> None:
        if utterance is not None and self._open:
            self._report(self._open[0], utterance)


def loudness(block: bytes) -> float:
    """Decibels mapped onto 0 to 1, for a meter."""
    rms = float(np.frombuffer(block, "<i2").std()) / 32768
    return max(0.0, 1 - 20 * float(np.log10(rms + 1e-9)) / _QUIETEST_DB)
