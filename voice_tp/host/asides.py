"""The few states that sit on top of the game. At most one is open at a time."""

from enum import Enum, auto

from voice_tp.host import phrases
from voice_tp.host.messages import Say
from voice_tp.host.phrases import Command
from voice_tp.host.prompt import Kind, Option, Prompt, Reply, confirmation


class Aside(Enum):
    PAUSED = auto()  # on request: nothing counts until "resume"
    WAITING = auto()  # after long silence or a lost device: typing plays on
    QUITTING = auto()
    SHUTTING_DOWN = auto()
    ASLEEP = auto()

    @property
    def asks_to_leave(self) -> bool:
        return self in (Aside.QUITTING, Aside.SHUTTING_DOWN)

    def prompt(self, player: str) -> Prompt:
        match self:
            case Aside.QUITTING:
                return confirmation(player, "Stop playing? I'll save the game." if player else "Stop now?")
            case Aside.SHUTTING_DOWN:
                return confirmation(player, "Shut down the computer?")
            case Aside.ASLEEP:
                wake = Option(phrases.WAKE, Reply.YES)
                line = Say(f"When you want a game, say: {phrases.WAKE[0]}.")
                commands = (*Command.SHUT_DOWN.value, Command.JOIN_CODE.phrase)
                return Prompt(Kind.SETUP, "", (line,), (wake,), commands=commands, idle=True)
            case _:
                resume = Option((*Command.RESUME.value, *phrases.WAKE), Reply.YES)
                # People chat through a pause, so listen for little.
                commands = (Command.QUIT.phrase, Command.SHUT_DOWN.phrase, Command.SCORE.phrase)
                line = Say("Paused. Say resume when you're ready.")
                return Prompt(Kind.CONFIRM, player, (line,), (resume,), commands=commands, idle=True)
