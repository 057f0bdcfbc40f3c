"""The one description of what the host is waiting for. It feeds the grammar, the keys and the buttons."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import TypeAlias

from voice_tp.game.actions import Move, Pick, Roll
from voice_tp.host import phrases
from voice_tp.host.listening import Expectation
from voice_tp.host.messages import Say
from voice_tp.judge.verdict import Card


class Kind(StrEnum):
    ANSWER = "answer"
    MOVE = "move"
    CATEGORY = "category"
    ROLL = "roll"
    CONFIRM = "confirm"
    SETUP = "setup"


class Reply(Enum):
    YES = auto()
    NO = auto()
    ROLL = auto()
    OTHER_OPTIONS = auto()
    REVEAL = auto()
    TEAMS = auto()
    NICKNAME = auto()


# A string is an answer or a preset's name; a set holds seat numbers.
Meaning: TypeAlias = Move | Pick | Roll | Reply | str | frozenset[int]


@dataclass(frozen=True, slots=True)
class Option:
    phrases: tuple[str, ...]  # the first is the one that is shown
    meaning: Meaning
    label: str = ""  # for a screen, where it says more than the phrase


YES = Option(phrases.YES, Reply.YES)
NO = Option(phrases.NO, Reply.NO)


@dataclass(frozen=True)
class Prompt:
    kind: Kind
    player: str
    lines: tuple[Say, ...]
    options: tuple[Option, ...] = ()  # offered, best first
    extras: tuple[Option, ...] = ()  # accepted without being offered
    context: str = ""  # said first when coming back after an interruption
    for_the_game: bool = False  # so the context is always said
    hint: str = ""  # how to reply, for "help" and after nonsense
    question: str = ""
    card: Card | None = None  # holds the answer: never for a screen
    listens_for_answer: bool = False
    team: bool = False
    names: bool = False
    seconds: int = 0  # the answer clock
    commands: tuple[str, ...] = tuple(phrases.SPOKEN_COMMANDS)
    idle: bool = False  # paused or asleep, so silence is welcome

    @cached_property
    def meanings(self) -> dict[str, Meaning]:
        """Every accepted phrase. An option owns its first phrase; any other goes to the best that has it."""
        everything = (*self.options, *self.extras)
        meanings: dict[str, Meaning] = {}
        for option in self.options:
            meanings.setdefault(option.phrases[0], option.meaning)
        for option in everything:
            for phrase in option.phrases:
                meanings.setdefault(phrase, option.meaning)
        return meanings

    @property
    def expectation(self) -> Expectation:
        card = self.card if self.listens_for_answer else None
        # Multiple choices are the card's own answer and decoys, which the listener judges.
        choices = {option.meaning for option in self.options} if self.card else set()
        options = tuple(phrase for phrase in self.meanings if phrase not in choices)
        return Expectation(options, self.commands, card, self.team, self.names)


def confirmation(player: str, question: str) -> Prompt:
    return Prompt(Kind.CONFIRM, player, (Say(question),), (NO, YES), hint="Say yes or no.")
