"""A game at one moment. Its phase names the decision that it is waiting for."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from voice_tp.game.board import HUB, SPACES, Space
from voice_tp.game.kinds import Colour, Difficulty
from voice_tp.game.rules import Rules


class Stake(StrEnum):
    """What a right answer earns."""

    PLAIN = "plain"
    WEDGE = "wedge"
    FINAL = "final"
    TIE_BREAK = "tie-break"


@dataclass(frozen=True, slots=True)
class RollingOff:
    """Deciding who starts."""

    contenders: tuple[int, ...]
    rolls: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Rolling:
    pass


@dataclass(frozen=True, slots=True)
class Moving:
    steps: int
    bonus: bool = False


@dataclass(frozen=True, slots=True)
class Picking:
    """On the hub. The player picks a category; for a final question, the others do."""

    final: bool


@dataclass(frozen=True, slots=True)
class Asking:
    colour: Colour
    stake: Stake
    difficulty: Difficulty | None = None  # None when the roll does not set it


@dataclass(frozen=True, slots=True)
class Over:
    winner: int


Phase: TypeAlias = RollingOff | Rolling | Moving | Picking | Asking | Over


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    space: Space = HUB
    wedges: frozenset[Colour] = frozenset()
    last_roll: int = 1


@dataclass(frozen=True, slots=True)
class TieBreak:
    """Sudden death: each contender gets a question, and those who miss drop out unless all do."""

    contenders: tuple[int, ...]
    survivors: tuple[int, ...] = ()
    round: int = 0


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    players: tuple[Player, ...]
    phase: Phase
    turn: int = 0
    starter: int = 0
    last_round: bool = False
    tie_break: TieBreak | None = None

    def __post_init__(self) -> None:
        seats = range(len(self.players))
        if self.turn not in seats or any(player.space not in SPACES for player in self.players):
            raise ValueError("the turn or a token is off the board")

    @property
    def player(self) -> Player:
        """Whoever's turn it is."""
        return self.players[self.turn]

    def has_every_wedge(self, player: Player) -> bool:
        return len(player.wedges) >= self.rules.wedges_needed
