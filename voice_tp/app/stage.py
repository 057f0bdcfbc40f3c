"""Follows one script at a time through the speaker, or through print when there is none."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from voice_tp.app.inbox import Inbox
from voice_tp.host.messages import Cue, Say, Sound
from voice_tp.host.preferences import Preferences

if TYPE_CHECKING:
    from voice_tp.speech.mouth import Mouth, Performance


class Stage:
    """`on_part` and `on_end` are called on the game's thread, and never from within these methods."""

    def __init__(
        self,
        mouth: "Mouth | None",
        inbox: Inbox,
        on_part: Callable[[Say | Sound], None],
        on_chime: Callable[[], None],
        on_end: Callable[[], None],
    ) -> None:
        self.asked = False  # the table has begun to hear the prompt
        self._mouth = mouth
        self._inbox = inbox
        self._on_part = on_part
        self._on_chime = on_chime
        self._on_end = on_end
        self._performance: Performance | None = None
        self._parts: Sequence[Say | Sound] = ()
        self._reached = 0
        self._serial = 0  # reports about an earlier performance carry an earlier number

    def perform(self, parts: Sequence[Say | Sound], preferences: Preferences) -> None:
        self.halt()
        self._parts, self._reached = parts, 0
        serial, post = self._serial, self._inbox.post

        def on_start(index: int) -> None:
            if parts[index] == Sound(Cue.CHIME):
                self._on_chime()  # at once, as the echo can be quicker than the inbox
            post(partial(self._started, serial, index, parts[index]))

        on_end = partial(post, partial(self._ended, serial))
        if self._mouth:
            self._performance = self._mouth.perform(parts, preferences, on_start, on_end)
        else:
            for index in range(len(parts)):
                on_start(index)
            on_end()

    def skip(self) -> None:
        """Jump to the chime."""
        if self._performance:
            self._performance.skipped.set()

    def halt(self) -> None:
        """Fall silent, without ending the script."""
        self._serial += 1
        if self._performance:
            self._performance.drop()

    def carry_on(self, preferences: Preferences) -> None:
        """After a halt: take up the line that was cut, unless the table has already heard the prompt."""
        self.perform([Sound(Cue.CHIME)] if self.asked else self._parts[self._reached :], preferences)

    def _started(self, serial: int, index: int, part: Say | Sound) -> None:
        if serial == self._serial:
            self._reached = index
            self.asked |= isinstance(part, Say) and part.asks
        self._on_part(part)

    def _ended(self, serial: int) -> None:
        if serial == self._serial:
            self.asked = True
            self._on_end()
