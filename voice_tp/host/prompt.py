"""The one description of what the host is waiting for. It feeds the grammar, the keys and the buttons."""

from dataclasses import dataclass, field
from enum import StrEnum

from voice_tp.host.messages import Say
from voice_tp.judge.verdict import Card
from voice_tp.understanding import phrases
from voice_tp.understanding.acts import Act
from voice_tp.understanding.expectation import Expectation, Option
from voice_tp.understanding.intent import Asks


class PromptKind(StrEnum):
    ANSWER = "answer"
    MOVE = "move"
    CATEGORY = "category"
    ROLL = "roll"
    CONFIRM = "confirm"
    SETUP = "setup"


YES = Option(phrases.YES, act=Act.YES)
NO = Option(phrases.NO, act=Act.NO)


@dataclass(frozen=True, slots=True)
class Prompt:
    kind: PromptKind
    player: str
    lines: tuple[Say, ...]
    expectation: Expectation = field(default_factory=Expectation)
    context: str = ""  # said first when coming back after an interruption
    needs_context: bool = False  # say `context` even when there was no interruption
    how_to_reply: str = ""  # for "help", and after nonsense
    question: str = ""
    seconds: int = 0  # the answer clock
    asks: Asks | None = None  # which of the host's questions about an answer this is
    clue: int = 0  # of a "Who am I?", counted from 1
    gap: float = 0  # the seconds of quiet after which the host goes on unasked; 0 waits
    meets: str = ""  # the id of someone who has been asked to speak, so that their voice can be learned

    @property
    def options(self) -> tuple[Option, ...]:
        return self.expectation.options

    @property
    def card(self) -> Card | None:
        """The card to judge against. It holds the answer, so it must never reach a screen."""
        return self.expectation.card

    @property
    def option_lines(self) -> tuple[Say, ...]:
        """Those of its lines that name the options, where `how_to_reply` does not."""
        has_choices = self.kind is PromptKind.ANSWER and bool(self.options)
        return self.lines if self.kind is PromptKind.MOVE else self.lines[-1:] if has_choices else ()

    @property
    def lapses(self) -> bool:
        return self.expectation.lapses

    @property
    def idle(self) -> bool:
        """Paused or asleep, so silence is welcome."""
        return self.expectation.idle
