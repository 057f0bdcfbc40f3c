"""What makes sense at a prompt."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from voice_tp.game.actions import Move, Pick, Roll
from voice_tp.game.kinds import Round
from voice_tp.judge.verdict import Card
from voice_tp.understanding.acts import Act

# A string is one of a card's choices or a preset's name; a set holds seat numbers.
OptionValue: TypeAlias = Move | Pick | Roll | str | frozenset[int]


@dataclass(frozen=True, slots=True)
class Option:
    """A reply that the prompt invites."""

    phrases: tuple[str, ...]  # the first is the one that is shown
    value: OptionValue | None = None
    label: str = ""  # for a screen, where it says more than the phrase
    act: Act = Act.CHOOSE


@dataclass(frozen=True, kw_only=True)
class Expectation:
    options: tuple[Option, ...] = ()  # offered, best first
    extras: tuple[Option, ...] = ()  # accepted without being offered
    acts: frozenset[Act] = frozenset()  # all that the host takes in its present mode
    card: Card | None = None  # an open question
    players: tuple[str, ...] = ()  # every name that the host knows, present or not
    away: tuple[str, ...] = ()  # those of them who have left this game
    people: tuple[str, ...] = ()  # the ids of those who have a seat, or had one
    answerers: tuple[str, ...] = ()  # of those whose question it is; none where anyone may reply
    after_verdict: bool = False  # there is one that may still be disputed
    proposal: Act | None = None  # what a yes would do, so that asking for it again is a yes
    team: bool = False  # it is a team's
    child: bool = False  # it is a child's
    is_home_made: bool = False  # its writer may not have thought of every fair answer
    has_choices: bool = False
    is_steal: bool = False
    round: Round | None = None  # everybody is playing this card
    figure: bool = False  # a number has been asked for
    checking: tuple[str, ...] = ()  # the host has asked whether one of these is the answer
    table_judged: bool = False  # a person rules on it
    names: bool = False  # people are giving their names
    how_long: bool = False  # the host has asked how long there is to play
    lapses: bool = False  # the question is dropped if the table talks on, so a later "yeah" is no reply to it
    idle: bool = False  # paused or asleep
    over_host: bool = False  # the host is still talking

    @cached_property
    def replies(self) -> dict[str, Option]:
        """Every accepted phrase. An option owns its first phrase; any other goes to the best that has it."""
        replies: dict[str, Option] = {}
        for option in self.options:
            replies.setdefault(option.phrases[0], option)
        for option in (*self.options, *self.extras):
            for phrase in option.phrases:
                replies.setdefault(phrase, option)
        return replies

    @property
    def asleep(self) -> bool:
        return Act.WAKE in self.acts

    def while_host_talks(self) -> "Expectation":
        """Cancelling the echo blurs the player too: good enough for a command, but not to judge by."""
        unasked = replace(self, options=(), extras=(), card=None, team=False) if self.card else self
        return replace(unasked, names=False, figure=False, over_host=True)
