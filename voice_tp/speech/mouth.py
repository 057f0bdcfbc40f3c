"""Performs a script's lines and sounds in order, on a thread of its own, and can be cut short."""

import queue
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from voice_tp.host.messages import Cue, Say, Sound
from voice_tp.host.preferences import Preferences
from voice_tp.speech.clip import Clip
from voice_tp.speech.streams import Speaker
from voice_tp.speech.studio import Studio, Take, takes_for
from voice_tp.speech.tunes import tune

_BREATH = Clip.silence(0.22)
_BEFORE_CHIME = Clip.silence(0.03)
_REOPENING_SECONDS = 3.0  # any longer, and the sound server is frozen


@dataclass(eq=False)
class Performance:
    parts: Sequence[Say | Sound]
    preferences: Preferences
    on_start: Callable[[int], None]  # gets the index of the part
    on_end: Callable[[], None]
    skipped: threading.Event = field(default_factory=threading.Event)  # jump to the closing chime
    dropped: threading.Event = field(default_factory=threading.Event)  # play nothing more

    def drop(self) -> None:
        self.dropped.set()
        self.skipped.set()


class Mouth:
    def __init__(self, speaker: Speaker, studio: Studio) -> None:
        self.speaker = speaker
        self._studio = studio
        self._waiting: queue.SimpleQueue[Performance | None] = queue.SimpleQueue()
        self._takes: list[Take] = []
        threading.Thread(target=self._work, name="mouth", daemon=True).start()

    def perform(
        self,
        parts: Sequence[Say | Sound],
        preferences: Preferences,
        on_start: Callable[[int], None],
        on_end: Callable[[], None],
    ) -> Performance:
        performance, speed = Performance(parts, preferences, on_start, on_end), preferences.speed
        self._takes = [
            take for part in performance.parts if isinstance(part, Say) for take in takes_for(part, speed)
        ]
        self._studio.plan(self._takes)
        self._waiting.put(performance)
        return performance

    def rehearse(self, lines: Iterable[Say], speed: int) -> None:
        """Render these once the current script is done."""
        self._studio.plan([*self._takes, *(take for line in lines for take in takes_for(line, speed))])

    def close(self) -> None:
        self._waiting.put(None)
        self._studio.close()

    def _work(self) -> None:
        while performance := self._waiting.get():
            held = self.speaker.in_use.acquire(timeout=_REOPENING_SECONDS)
            self._perform(performance)
            if held:
                self.speaker.in_use.release()
            performance.on_end()

    def _perform(self, performance: Performance) -> None:
        gain = (performance.preferences.volume / 100) ** 2  # nearer to how loudness is heard
        after_speech = False
        for index, part in enumerate(performance.parts):
            chime = part == Sound(Cue.CHIME)
            stop = performance.dropped if chime else performance.skipped
            begun = False
            for source in (
                [part.cue] if isinstance(part, Sound) else takes_for(part, performance.preferences.speed)
            ):
                if stop.is_set() or not self.speaker.alive:
                    break
                if after_speech:
                    self.speaker.play(_BEFORE_CHIME if chime else _BREATH, gain, stop)
                clip = tune(source) if isinstance(source, Cue) else self._studio.clip(source, stop)
                if clip is None or stop.is_set():
                    break
                if not begun:
                    performance.on_start(index)
                    begun = True
                self.speaker.play(clip, gain, stop)
                after_speech = isinstance(part, Say)
            # A line that went unspoken is still shown, so that a skipped question can be read.
            if not begun and isinstance(part, Say) and not performance.dropped.is_set():
                performance.on_start(index)
        if after_speech:  # closing the stream would discard the last word, which is still in the device
            self.speaker.play(_BREATH, gain, performance.skipped)
