"""Whose turn it is to talk: when the microphone is open, and how long the table has."""

import math
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from voice_tp.host.messages import Silence, TimeUp
from voice_tp.host.prompt import Kind, Prompt
from voice_tp.ui.display import Activity, Control, Status

if TYPE_CHECKING:
    from voice_tp.speech.ears import Ears

SILENCE_SECONDS = 90.0
_LEAST_SECONDS = 3.0  # after the host has spoken
_GRACE_SECONDS = 4.0  # to finish an answer begun as the clock runs out


class Floor:
    def __init__(
        self,
        ears: "Ears | None",
        microphone_works: Callable[[], bool],
        *,
        push_to_talk: bool,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.push_to_talk = push_to_talk
        self.muted = False
        self._ears = ears
        self._microphone_works = microphone_works
        self._clock = clock
        self._talking = False
        self._open: tuple[int, Prompt] | None = None
        self._deadline: float | None = None
        self._time_left: float | None = None  # while the host talks, the clock is stopped
        self._timed_question = ""
        self._in_aside = False
        self._last_sound = clock()

    @property
    def is_open(self) -> bool:
        return self._open is not None

    @property
    def status(self) -> Status:
        level = round(self._ears.level, 1) if self._ears and not self.muted else 0.0
        left = None if self._deadline is None else max(0, math.ceil(self._deadline - self._clock()))
        return Status(self._activity, level, left)

    def take(self, prompt_id: int, coming: Prompt, *, keep_clock: bool = False) -> None:
        """The host is about to speak. `keep_clock`: it will come back to the same question."""
        self._open, self._talking = None, False
        # A pause, or a "do you want to quit?", holds the clock too.
        keep_clock |= self._in_aside and coming.question == self._timed_question
        self._in_aside = coming.kind is Kind.CONFIRM
        if not (keep_clock or self._in_aside):
            self._time_left = None
        elif self._deadline is not None:
            self._time_left = max(self._deadline - self._clock(), _LEAST_SECONDS)
        self._deadline = None
        if self._ears:
            open_microphone = not (self.muted or self.push_to_talk)
            self._ears.prepare(prompt_id, coming.expectation, allow_interruption=open_microphone)

    def give(self, prompt_id: int, prompt: Prompt) -> None:
        """The host has finished."""
        self._open, self._last_sound = (prompt_id, prompt), self._clock()
        if prompt.seconds:
            self._timed_question = prompt.question
            self._deadline = self._clock() + (self._time_left or prompt.seconds)
        self._set_microphone()

    def expect_chime(self) -> None:
        if self._ears:
            self._ears.expect_chime()

    def press(self, key: Control) -> None:
        was_listening = self._activity is Activity.LISTENING
        if key is Control.MUTE:
            self.muted = not self.muted
        else:
            self._talking = not self._talking if key is Control.TALK else key is Control.TALK_START
        if self._ears and was_listening and key is not Control.MUTE and not self._talking:
            self._ears.shut(take_last_words=True)
        elif was_listening and not self.muted:
            return
        self._set_microphone()

    def expiry(self) -> TimeUp | Silence | None:
        if self._open is None:
            return None
        (prompt_id, prompt), now = self._open, self._clock()
        speaking = bool(self._ears and self._ears.speaking)
        if speaking or self._activity is not Activity.LISTENING:
            self._last_sound = now
        if self._deadline is not None:
            return TimeUp(prompt_id) if now >= self._deadline + speaking * _GRACE_SECONDS else None
        return Silence(prompt_id) if not prompt.idle and now - self._last_sound > SILENCE_SECONDS else None

    @property
    def _activity(self) -> Activity:
        if self._open is None:
            return Activity.SPEAKING
        if self._ears is None or not self._microphone_works():
            return Activity.NO_MICROPHONE
        if self.muted:
            return Activity.MUTED
        return Activity.AWAITING_TALK_KEY if self.push_to_talk and not self._talking else Activity.LISTENING

    def _set_microphone(self) -> None:
        if self._ears and self._open and self._activity is Activity.LISTENING:
            self._ears.open(self._open[0], self._open[1].expectation)
        elif self._ears:
            self._ears.shut()
