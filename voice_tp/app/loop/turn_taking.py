"""The one owner of who may talk. Nothing else starts or stops the host's voice, or opens the microphone.

| Turn        | The speaker       | The microphone                                 | Next                    |
|-------------|-------------------|------------------------------------------------|-------------------------|
| HOST        | plays the script  | shut; with `--interrupt`, open for commands    | TABLE, or INTERRUPTED   |
| INTERRUPTED | halted            | as in HOST                                     | HOST, where it left off |
| TABLE       | silent            | open, unless muted or waiting for the talk key | HOST                    |
| FAREWELL    | plays the goodbye | shut                                           | OVER                    |

A new script takes the turn from any of them. The answer clock and the count of silence run only in TABLE.
"""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from voice_tp.app.loop.answer_clock import AnswerClock
from voice_tp.app.loop.inbox import Interruption, PartBegan, ScriptEnded
from voice_tp.app.loop.playback import Playback
from voice_tp.host.lines import housekeeping
from voice_tp.host.messages import Chatter, Cue, ForgetVoice, Lapse, Say, Silence, Sound, TimeUp, VoiceLesson
from voice_tp.host.prompt import Prompt, PromptKind
from voice_tp.host.state.preferences import Preferences
from voice_tp.ui.display import Activity, Control, Status

if TYPE_CHECKING:
    from voice_tp.speech.recognition.ears import Ears

SILENCE_SECONDS = 90.0
CHATTER_SECONDS = 25.0  # twice as long for a team, which is meant to talk
LAPSE_SECONDS = 20.0
_STUCK_SECONDS = 60.0  # how long past the answer clock to wait for the ears to report
_PONDERING_SECONDS = 0.4  # after a longer silence, players would wonder whether they were heard
_SETTLING_SECONDS = 10.0  # long enough, too, for anyone who wakes the host straight away
_CHIME = Sound(Cue.CHIME)


class Turn(Enum):
    HOST = auto()
    INTERRUPTED = auto()
    TABLE = auto()
    FAREWELL = auto()
    OVER = auto()


class TurnTaking:
    """Only the game's thread may call these methods."""

    def __init__(
        self,
        playback: Playback,
        ears: "Ears | None",
        microphone_works: Callable[[], bool],
        *,
        push_to_talk: bool,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.turn = Turn.HOST
        self.prompt_is_read = False  # the host has begun to read the prompt out
        self.host_began_at = self._table_began_at = self._last_sound = self._listening_since = now()
        self._playback = playback
        self._ears = ears
        self._microphone_works = microphone_works
        self._push_to_talk = push_to_talk
        self._now = now
        self._clock = AnswerClock(now)
        self._muted = self._talk_key_down = self._has_called_time = False
        self._prompt_id, self._prompt = 0, Prompt(PromptKind.SETUP, "", ())
        self._preferences = Preferences()
        self._parts: Sequence[Say | Sound] = ()
        self._reached = 0
        self._talk_began: float | None = None  # since the table got the turn
        self._pondering_since = math.inf

    @property
    def status(self) -> Status:
        level = round(self._ears.level, 1) if self._ears and not self._muted else 0.0
        left = self._clock.seconds_shown if self._prompt.seconds else None
        return Status(self._activity, level, None if left is None else max(0, math.ceil(left)))

    @property
    def speaking_since(self) -> float | None:
        """When the utterance that is being heard began."""
        return self._ears.began_at if self._ears and self._ears.speaking else None

    @property
    def seconds_waited(self) -> float:
        """For the table to reply to this prompt."""
        return self._now() - self._table_began_at if self.turn is Turn.TABLE else 0

    @property
    def is_at_rest(self) -> bool:
        """Whether the host is asleep, and its last words have had time to leave the speaker."""
        return self._prompt.expectation.asleep and self.seconds_waited > _SETTLING_SECONDS

    def host_speaks(
        self, parts: Sequence[Say | Sound], preferences: Preferences, prompt_id: int, prompt: Prompt
    ) -> None:
        """Gives the host the turn, to play `parts`, which end by asking `prompt`."""
        is_same_question = (prompt.card, prompt.player) == (self._prompt.card, self._prompt.player)
        self.prompt_is_read &= prompt.card is not None and is_same_question
        self.turn, self.host_began_at, self._talk_key_down = Turn.HOST, self._now(), False
        self._prompt_id, self._prompt, self._preferences = prompt_id, prompt, preferences
        self._clock.stop(prompt)
        if self._ears:
            self._ears.prepare(prompt.expectation)
            if not (self._muted or self._push_to_talk):
                self._ears.open_over_host(prompt_id, prompt.expectation)
        self._play(parts)

    def host_leaves(self, parts: Sequence[Say | Sound], preferences: Preferences) -> None:
        self.turn, self._preferences = Turn.FAREWELL, preferences
        self._set_microphone()
        self._play(parts)

    def pass_on(self, lesson: VoiceLesson | ForgetVoice) -> None:
        if self._ears:
            self._ears.take_lesson(lesson)

    def stop(self) -> None:
        self.turn = Turn.OVER
        self._playback.halt()

    def on_part(self, report: PartBegan) -> None:
        if report.run == self._playback.run:
            self._reached = report.index
            self.prompt_is_read |= isinstance(report.part, Say) and report.part.asks

    def on_end(self, report: ScriptEnded) -> bool:
        """Whether the table now has the turn."""
        if report.run != self._playback.run:
            return False
        if self.turn is Turn.FAREWELL:
            self.turn = Turn.OVER
            return False
        self.turn, self.prompt_is_read, self._last_sound = Turn.TABLE, True, self._now()
        self._talk_began, self._has_called_time, self._listening_since = None, False, self._now()
        self._table_began_at = self._now()
        self._clock.start(self._prompt)
        self._set_microphone()
        return True

    def on_interruption(self, interruption: Interruption) -> None:
        if interruption is Interruption.BEGAN and self.turn is Turn.HOST:
            self.turn = Turn.INTERRUPTED
            self._playback.halt()
        elif interruption is Interruption.ENDED and self.turn is Turn.INTERRUPTED:
            self.turn = Turn.HOST
            self._play([_CHIME] if self.prompt_is_read else self._parts[self._reached :])

    def on_key(self, key: Control) -> None:
        if key is Control.MUTE:
            self._mute_or_unmute()
        elif key is not Control.SKIP_SPEECH:
            self._skip()
            self._work_talk_key(key)
        elif self._push_to_talk and self.turn is Turn.TABLE:
            self._work_talk_key(Control.TALK)  # Enter is the only key that plain lines have
        else:
            self._skip()

    def fill_silence(self) -> None:
        """Where the second opinion is slow, a soft sound says that the host is thinking."""
        if not (self.turn is Turn.TABLE and self._ears and self._ears.pondering):
            self._pondering_since = math.inf
        elif self._now() - self._pondering_since > _PONDERING_SECONDS:
            self._pondering_since = self._now() + _PONDERING_SECONDS
            self._playback.ponder(self._preferences)
        elif self._pondering_since == math.inf:
            self._pondering_since = self._now()

    def expiry(self) -> TimeUp | Lapse | Silence | Chatter | None:
        """The input for the host if a wait has run out, or else None."""
        if self.turn is not Turn.TABLE:
            return None
        speaking = bool(self._ears and self._ears.speaking)
        if speaking or self._activity is not Activity.LISTENING:
            self._last_sound = self._now()
        if self._activity is not Activity.LISTENING:
            self._listening_since = self._now()
        elif not speaking and self._now() - self._listening_since > self._seconds_to_lapse:
            return Lapse(self._prompt_id)
        if (left := self._clock.seconds_left) is not None:
            return self._time_up(overtime=-left) if left <= 0 else None
        if speaking and self._talk_began is None:
            self._talk_began = self._now()
        elif not speaking and self._talk_began is not None:
            patience = CHATTER_SECONDS * (1 + self._prompt.expectation.team)
            if self._last_sound - self._talk_began > patience:
                self._talk_began = None
                return Chatter(self._prompt_id)
        is_silent = not self._prompt.idle and self._now() - self._last_sound > SILENCE_SECONDS
        return Silence(self._prompt_id) if is_silent else None

    def _time_up(self, overtime: float) -> TimeUp | None:
        """Normally the ears post `TimeUp`, so that it comes after any answer that they are still decoding."""
        if self._ears is None or self._clock.is_spent or overtime > _STUCK_SECONDS:
            return TimeUp(self._prompt_id)
        if not self._has_called_time:
            self._has_called_time = True
            self._ears.call_time(self._prompt_id)
        return None

    @property
    def _seconds_to_lapse(self) -> float:
        return self._prompt.gap or (LAPSE_SECONDS if self._prompt.lapses else math.inf)

    @property
    def _activity(self) -> Activity:
        if self.turn is not Turn.TABLE:
            return Activity.SPEAKING
        if self._ears is None or not self._microphone_works():
            return Activity.NO_MICROPHONE
        if self._muted:
            return Activity.MUTED
        is_held_shut = self._push_to_talk and not self._talk_key_down
        return Activity.AWAITING_TALK_KEY if is_held_shut else Activity.LISTENING

    def _play(self, parts: Sequence[Say | Sound]) -> None:
        def watch_for_chime(part: Say | Sound) -> None:  # the chime's echo can beat a report by the inbox
            if self._ears and part == _CHIME:
                self._ears.expect_chime()

        self._parts, self._reached = parts, 0
        self._playback.play(parts, self._preferences, watch_for_chime)

    def _skip(self) -> None:
        self.on_interruption(Interruption.ENDED)
        self._playback.skip()

    def _mute_or_unmute(self) -> None:
        self._muted = not self._muted
        was_read, prompt = self.prompt_is_read, self._prompt
        unread = () if was_read else (replace(line, asks=True) for line in prompt.lines)
        parts = [Say(housekeeping.microphone(muted=self._muted)), *unread, _CHIME]
        self.host_speaks(parts, self._preferences, self._prompt_id, prompt)
        self.prompt_is_read = was_read

    def _work_talk_key(self, key: Control) -> None:
        was_listening = self._activity is Activity.LISTENING
        self._talk_key_down = not self._talk_key_down if key is Control.TALK else key is Control.TALK_START
        if self._ears and was_listening and not self._talk_key_down:
            self._ears.shut(take_last_words=True)
        elif was_listening:
            return
        self._set_microphone()

    def _set_microphone(self) -> None:
        if self._ears and self._activity is Activity.LISTENING:
            self._ears.open(self._prompt_id, self._prompt.expectation, self._prompt.player)
        elif self._ears:
            self._ears.shut()
