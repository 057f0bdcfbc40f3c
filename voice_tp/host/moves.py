"""Puts legal moves into words: outcomes first, geometry only when it is needed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from voice_tp.game import board
from voice_tp.game.actions import Move
from voice_tp.game.board import HUB, Space
from voice_tp.game.engine import landing, wedges_on_offer
from voice_tp.game.state import Asking, Game, Moving, Picking
from voice_tp.game.strategy import ranked_moves
from voice_tp.host import phrases
from voice_tp.host.prompt import Option
from voice_tp.host.wording import category_phrases, counted, listed, sentence, short_name

MOST_OFFERED = 3
_SYNONYMS = {
    "anticlockwise": ("anticlockwise", "counterclockwise", "anti clockwise", "counter clockwise"),
    "towards the middle": ("towards the middle", "toward the middle", "inwards"),
    "outwards": ("outwards", "away from the middle"),
    "by the shortcut": ("by the shortcut", "the shortcut", "shortcut", "take the shortcut"),
}


@dataclass(frozen=True, slots=True)
class Choice:
    move: Move
    name: str  # "Science", "roll again", "the hub"
    for_wedge: bool
    direction: str
    words: tuple[str, ...]  # ways to say the name

    @property
    def outcome(self) -> str:
        return f"{self.name} for a wedge" if self.for_wedge else self.name


@dataclass(frozen=True, slots=True)
class Choices:
    offered: tuple[Choice, ...]  # the best few, each with its own outcome
    others: tuple[Choice, ...]

    @property
    def all(self) -> tuple[Choice, ...]:
        return self.offered + self.others

    def of(self, move: Move) -> Choice:
        return next(choice for choice in self.all if choice.move == move)

    def question(self) -> str:
        """ "Science for a wedge, History, or roll again?" """
        wedges = [choice.name for choice in self.offered if choice.for_wedge]
        parts = [f"{listed(wedges, 'or')} for a wedge"] if wedges else []
        parts += [choice.name for choice in self.offered if not choice.for_wedge]
        *first, last = parts
        pause = "," if wedges or len(first) > 1 else ""
        return sentence(f"{', '.join(first)}{pause} or {last}" if first else last, "?")

    def options(self, *, every_move: bool) -> tuple[Option, ...]:
        """One for every legal move, led by the shortest phrase that no better move has taken."""
        options: list[Option] = []
        taken: set[str] = set()
        for index, choice in enumerate(self.all):
            directions = _SYNONYMS.get(choice.direction, (choice.direction,))
            said = (
                choice.words[0],
                f"{choice.words[0]} {choice.direction}",
                *phrases.by_number(index),
                *choice.words,
                *((f"{choice.words[0]} for a wedge", *phrases.WEDGE) if choice.for_wedge else ()),
                *directions,
                *(f"{choice.words[0]} {direction}" for direction in directions),
                *(phrases.YOU_PICK if index == 0 else ()),
            )
            free = tuple(phrase for phrase in dict.fromkeys(said) if phrase not in taken)
            taken.update(free)
            plain = index < len(self.offered) and not every_move
            label = choice.outcome if plain else f"{choice.outcome}, {choice.direction}"
            options.append(Option(free, choice.move, sentence(label, "")))
        return tuple(options)


def choices_for(game: Game, moving: Moving, categories: Sequence[str]) -> Choices:
    ranked = [_describe(game, moving, move, categories) for move in ranked_moves(game, moving)]
    # By name, since nobody wants a plain Science question when one for a wedge is in reach.
    best_by_name: dict[str, Choice] = {}
    for choice in ranked:
        best_by_name.setdefault(choice.name, choice)
    offered = tuple(best_by_name.values())[:MOST_OFFERED]
    return Choices(offered, tuple(choice for choice in ranked if choice not in offered))


def route(move: Move) -> str:
    """For moving a real token: "Two spaces clockwise, then one space towards the middle." """
    headings = [_heading(here, there, move) for here, there in pairwise(move.path)]
    legs = [f"{counted(len(list(steps)), 'space')} {heading}" for heading, steps in groupby(headings)]
    if move.shortcut:
        legs.append(f"across to the {board.colour_of(move.destination).word} headquarters")
    return sentence(", then ".join(legs))


def _describe(game: Game, moving: Moving, move: Move, categories: Sequence[str]) -> Choice:
    direction = "by the shortcut" if move.shortcut else _heading(move.path[-2], move.path[-1], move)
    if moving.bonus and move.destination != HUB:
        return Choice(move, direction, False, direction, (direction,))
    for_wedge = not moving.bonus and bool(wedges_on_offer(game, move.destination))
    match landing(game, move.destination):
        case Asking(colour):
            name, words = short_name(categories, colour), category_phrases(categories, colour)
        case Picking(final=True):
            name, words = "the final question", ("the final question", "final question", *phrases.HUB)
        case Picking():
            name, words = "the hub", phrases.HUB
        case _:
            name, words = "roll again", phrases.ROLL_AGAIN
    return Choice(move, name, for_wedge, direction, words)


def _heading(here: Space, there: Space, move: Move) -> str:
    if board.on_ring(here) and board.on_ring(there):
        return "clockwise" if there == board.ring_space(board.ring_position(here) + 1) else "anticlockwise"
    if board.depth(there) < board.depth(here):
        return "towards the middle"
    return f"down the {board.sector(there).word} spoke" if HUB in move.path else "outwards"
