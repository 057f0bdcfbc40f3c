"""Renders sentences ahead of need, on a thread of its own, and keeps the most recent."""

import re
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from voice_tp.english.saying.aloud import spoken_form
from voice_tp.host.lines import troubles
from voice_tp.host.messages import Say
from voice_tp.speech.audio.clip import Clip
from voice_tp.speech.synthesis.voices import VoiceFailed, VoiceProcess

CACHE_BYTES = 8_000_000  # about a minute and a half of speech
REST_SECONDS = 30.0  # before the last voice, having failed, is tried again
_LONGEST_SENTENCE = 300  # letters; longer ones are rendered in parts
_SENTENCE_BREAK = re.compile(r"(?<=[^\sA-Z][.?!])\s+")


class Sentence(NamedTuple):
    text: str
    speed: int  # percent


def sentences_of(line: Say, speed: int) -> list[Sentence]:
    """Sentences recur far more often than whole lines do, and the first can play while the next renders."""
    sentences = _SENTENCE_BREAK.split(spoken_form(line.spoken or line.text))
    parts = (part for text in sentences for part in re.findall(rf"\S.{{,{_LONGEST_SENTENCE}}}(?!\S)", text))
    return [Sentence(part, speed) for part in parts if any(letter.isalnum() for letter in part)]


class Renderer:
    def __init__(
        self, voices: Sequence[VoiceProcess], warn: Callable[[str], None], cache_bytes: int = CACHE_BYTES
    ) -> None:
        """When a voice keeps failing, the next one takes over."""
        self._voices = list(voices)
        self._warn = warn
        self._cache_bytes = cache_bytes
        self._cache: OrderedDict[Sentence, Clip] = OrderedDict()
        self._wanted: list[Sentence] = []
        self._changed = threading.Condition()
        self._closed = False
        self._failed_at: float | None = None
        threading.Thread(target=self._work, name="renderer", daemon=True).start()

    def plan(self, sentences: Iterable[Sentence]) -> None:
        """Replace the list of what to render, most urgent first."""
        with self._changed:
            self._wanted = list(sentences)
            for sentence in [sentence for sentence, clip in self._cache.items() if not clip.seconds]:
                del self._cache[sentence]  # a failure is tried afresh
            self._changed.notify_all()

    def clip(self, sentence: Sentence, cancelled: threading.Event) -> Clip | None:
        """Waits for the sentence to be rendered, ahead of anything else. None if cancelled."""
        with self._changed:
            while sentence not in self._cache:
                if cancelled.is_set() or self._closed:
                    return None
                if self._wanted[:1] != [sentence]:
                    self._wanted.insert(0, sentence)
                    self._changed.notify_all()
                self._changed.wait(0.05)
            self._cache.move_to_end(sentence)
            return self._cache[sentence]

    def ready(self, sentence: Sentence) -> Clip | None:
        with self._changed:
            return self._cache.get(sentence)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _work(self) -> None:
        while sentence := self._next_sentence():
            clip = self._render(sentence)
            with self._changed:
                self._cache[sentence] = clip
                self._wanted = [other for other in self._wanted if other != sentence]
                size = sum(kept.samples.nbytes for kept in self._cache.values())
                while size > self._cache_bytes and len(self._cache) > 1:
                    size -= self._cache.popitem(last=False)[1].samples.nbytes
                self._changed.notify_all()
        for voice in self._voices:
            voice.close()

    def _next_sentence(self) -> Sentence | None:
        with self._changed:
            while not self._closed:
                self._wanted = [sentence for sentence in self._wanted if sentence not in self._cache]
                if self._wanted:
                    return self._wanted[0]
                self._changed.wait()
        return None

    def _render(self, sentence: Sentence) -> Clip:
        while self._failed_at is None or time.monotonic() - self._failed_at >= REST_SECONDS:
            try:
                clip = self._voices[0].render(sentence.text, sentence.speed / 100)
            except VoiceFailed as failure:
                if len(self._voices) > 1:
                    self._voices.pop(0)
                    self._warn(troubles.voice_changed(str(failure)))
                    continue
                if self._failed_at is None:
                    self._warn(troubles.NO_VOICE)
                self._failed_at = time.monotonic()
                break
            self._failed_at = None
            return clip
        return Clip.silence(0)
