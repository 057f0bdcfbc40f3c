"""Everything about one game that a save must hold. Undo restores these snapshots."""

from dataclasses import dataclass

from voice_tp.deck.question import Question
from voice_tp.game.kinds import Colour
from voice_tp.game.state import Game, Over
from voice_tp.host.seats import Seat


@dataclass(frozen=True, slots=True)
class DeckSource:
    """Which decks a game is dealt from."""

    paths: tuple[str, ...] = ()
    only: bool = False  # leave out the built-in and imported decks


@dataclass(frozen=True, slots=True)
class OpenCard:
    question: Question
    choices: tuple[str, ...] = ()
    mishearings: int = 0
    first_part: str = ""  # an incomplete answer that awaits its follow-up
    revealed: bool = False  # the answer has been said, and the table is to rule

    def __post_init__(self) -> None:
        if not self.question.answers:
            raise ValueError("the card has no answer")


@dataclass(frozen=True, slots=True)
class Result:
    seat: int
    colour: Colour
    right: bool


@dataclass(frozen=True, slots=True)
class Position:
    game: Game
    rolls_drawn: int = 0  # the seed and this count fix the next roll, so going back never re-rolls
    card: OpenCard | None = None
    results: tuple[Result, ...] = ()


@dataclass(frozen=True, slots=True)
class Ruling:
    """The latest verdict, which the table may still dispute."""

    before: Position
    right: bool
    heard: str = ""


@dataclass(frozen=True, slots=True)
class Checkpoint:
    what: str  # in the host's words: "Maya's move"
    position: Position
    ruling: Ruling | None


@dataclass(frozen=True, slots=True)
class Session:
    seats: tuple[Seat, ...]
    categories: tuple[str, ...]
    seed: int
    decks: DeckSource
    position: Position
    ruling: Ruling | None = None
    checkpoints: tuple[Checkpoint, ...] = ()

    def __post_init__(self) -> None:
        if len(self.seats) != len(self.game.players) or len(self.categories) != len(Colour):
            raise ValueError("the seats or categories do not fit the game")

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def seat(self) -> Seat:
        return self.seats[self.game.turn]

    @property
    def finished(self) -> bool:
        return isinstance(self.game.phase, Over)
