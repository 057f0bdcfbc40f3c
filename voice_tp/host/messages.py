"""What goes into the host, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from voice_tp.game.board import Space
from voice_tp.host.plan import Plan
from voice_tp.judge.verdict import Judgement


class Source(StrEnum):
    VOICE = "voice"
    KEYBOARD = "keyboard"
    WEB = "web"


@dataclass(frozen=True, slots=True)
class Said:
    """Words from the table: spoken, typed, or standing for a key or a button."""

    text: str
    source: Source = Source.KEYBOARD
    prompt_id: int | None = None  # the prompt open when it began; None is whichever is open now
    judgement: Judgement | None = None  # the listener's, for a spoken answer
    early: bool = False  # the host had not begun to ask the open prompt


@dataclass(frozen=True, slots=True)
class TimeUp:
    """The answer clock ran out."""

    prompt_id: int


@dataclass(frozen=True, slots=True)
class Silence:
    """Nobody has spoken for a long while."""

    prompt_id: int


@dataclass(frozen=True, slots=True)
class DeviceNews:
    """A microphone or speaker went or came back."""

    message: str
    all_well: bool


@dataclass(frozen=True, slots=True)
class NewGame:
    """A whole set-up at once, as from a form."""

    plan: Plan
    prompt_id: int


Input: TypeAlias = Said | TimeUp | Silence | DeviceNews | NewGame


class Cue(StrEnum):
    CHIME = "chime"
    RIGHT = "right"
    WRONG = "wrong"
    FANFARE = "fanfare"
    VICTORY = "victory"


@dataclass(frozen=True, slots=True)
class Say:
    text: str
    spoken: str = ""  # where the voice should not read `text` as it stands
    asks: bool = False  # this line puts the open prompt


@dataclass(frozen=True, slots=True)
class Sound:
    cue: Cue


@dataclass(frozen=True, slots=True)
class Announce:
    """An entry for the public event stream."""

    event: str
    fields: Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Travel:
    """A token's way from space to space, for a screen to animate."""

    seat: int
    spaces: tuple[Space, ...]


@dataclass(frozen=True, slots=True)
class Leave:
    power_off: bool = False


Effect: TypeAlias = Say | Sound | Announce | Travel | Leave


class Script(list[Effect]):
    """The effects of one input, in order."""

    def say(self, text: str, spoken: str = "") -> None:
        self.append(Say(text, spoken))

    def sound(self, cue: Cue) -> None:
        self.append(Sound(cue))

    def announce(self, event: str, **fields: object) -> None:
        self.append(Announce(event, fields))
