"""Renders sentences ahead of need, on a thread of its own, and keeps the most recent."""

import re
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from voice_tp.host.messages import Say
from voice_tp.judge.spoken import spoken_form
from voice_tp.speech.clip import Clip
from voice_tp.speech.voices import NO_VOICE, VoiceFailed, VoiceProcess

CACHE_BYTES = 24_000_000  # about four and a half minutes of speech
REST_SECONDS = 30.0  # before the last voice, having failed, is tried again
_LONGEST_SENTENCE = 300  # letters; longer ones are rendered in parts
_SENTENCE_BREAK = re.compile(r"(?<=[^\sA-Z][.?!])\s+")


class Take(NamedTuple):
    sentence: str
    speed: int  # percent


def takes_for(line: Say, speed: int) -> list[Take]:
    """Sentences recur far more often than whole lines do, and the first can play while the next renders."""
    sentences = _SENTENCE_BREAK.split(spoken_form(line.spoken or line.text))
    parts = (part for text in sentences for part in re.findall(rf"\S.{{,{_LONGEST_SENTENCE}}}(?!\S)", text))
    return [Take(part, speed) for part in parts if any(letter.isalnum() for letter in part)]


class Studio:
    def __init__(
        self, voices: Sequence[VoiceProcess], warn: Callable[[str], None], cache_bytes: int = CACHE_BYTES
    ) -> None:
        """When a voice keeps failing, the next one takes over."""
        self._voices = list(voices)
        self._warn = warn
        self._cache_bytes = cache_bytes
        self._cache: OrderedDict[Take, Clip] = OrderedDict()
        self._wanted: list[Take] = []
        self._changed = threading.Condition()
        self._closed = False
        self._failed_at: float | None = None
        threading.Thread(target=self._work, name="studio", daemon=True).start()

    def plan(self, takes: Iterable[Take]) -> None:
        """Replace the list of what to render, most urgent first."""
        with self._changed:
            self._wanted = list(takes)
            for take in [take for take, clip in self._cache.items() if not clip.seconds]:
                del self._cache[take]  # a failure is tried afresh
            self._changed.notify_all()

    def clip(self, take: Take, cancelled: threading.Event) -> Clip | None:
        """Waits for the take to be rendered, ahead of anything else. None if cancelled."""
        with self._changed:
            while take not in self._cache:
                if cancelled.is_set() or self._closed:
                    return None
                if self._wanted[:1] != [take]:
                    self._wanted.insert(0, take)
                    self._changed.notify_all()
                self._changed.wait(0.05)
            self._cache.move_to_end(take)
            return self._cache[take]

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _work(self) -> None:
        while take := self._next_take():
            clip = self._render(take)
            with self._changed:
                self._cache[take] = clip
                self._wanted = [other for other in self._wanted if other != take]
                size = sum(kept.samples.nbytes for kept in self._cache.values())
                while size > self._cache_bytes and len(self._cache) > 1:
                    size -= self._cache.popitem(last=False)[1].samples.nbytes
                self._changed.notify_all()
        for voice in self._voices:
            voice.close()

    def _next_take(self) -> Take | None:
        with self._changed:
            while not self._closed:
                self._wanted = [take for take in self._wanted if take not in self._cache]
                if self._wanted:
                    return self._wanted[0]
                self._changed.wait()
        return None

    def _render(self, take: Take) -> Clip:
        while self._failed_at is None or time.monotonic() - self._failed_at >= REST_SECONDS:
            try:
                clip = self._voices[0].render(take.sentence, take.speed / 100)
            except VoiceFailed as failure:
                if len(self._voices) > 1:
                    self._voices.pop(0)
                    self._warn(f"The {failure} voice keeps failing, so I've changed to another.")
                    continue
                if self._failed_at is None:
                    self._warn(NO_VOICE)
                self._failed_at = time.monotonic()
                break
            self._failed_at = None
            return clip
        return Clip.silence(0)
