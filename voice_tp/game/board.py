"""The wheel: a hub, six spokes of five spaces, and a ring of 42 with six headquarters."""

from functools import cache
from typing import TypeAlias

from voice_tp.game.kinds import Colour

Space: TypeAlias = int
Path: TypeAlias = tuple[Space, ...]  # from the starting space to the last, both included

# Colours as offsets from the colour of a spoke's or stretch's own headquarters.
_SPOKE_OFFSETS = (5, 1, 2, 4, 3)  # from the hub outwards
_STRETCH_OFFSETS = (0, 3, 1, 2, 5, 0, 4)  # clockwise, starting on the headquarters
_ROLL_AGAIN_STEPS = (2, 5)
_SHORTCUT_STEP = 1

SPOKE_LENGTH = len(_SPOKE_OFFSETS)
STRETCH_LENGTH = len(_STRETCH_OFFSETS)
RING_LENGTH = STRETCH_LENGTH * len(Colour)

HUB: Space = 0
_FIRST_RING_SPACE = 1 + SPOKE_LENGTH * len(Colour)
SPACES = range(_FIRST_RING_SPACE + RING_LENGTH)


def spoke_space(spoke: Colour, depth: int) -> Space:
    """Depth 1 touches the hub and depth 5 the headquarters."""
    return SPOKE_LENGTH * spoke + depth


def ring_space(position: int) -> Space:
    """Positions run clockwise from the blue headquarters."""
    return _FIRST_RING_SPACE + position % RING_LENGTH


def headquarters(colour: Colour) -> Space:
    return ring_space(STRETCH_LENGTH * colour)


def on_ring(space: Space) -> bool:
    return space >= _FIRST_RING_SPACE


def ring_position(space: Space) -> int:
    return space - _FIRST_RING_SPACE


def sector(space: Space) -> Colour:
    """The spoke or ring stretch that a space other than the hub lies on."""
    return Colour(ring_position(space) // STRETCH_LENGTH if on_ring(space) else (space - 1) // SPOKE_LENGTH)


def depth(space: Space) -> int:
    """Steps out from the centre: 0 for the hub, 6 for the whole ring."""
    if on_ring(space):
        return SPOKE_LENGTH + 1
    return 0 if space == HUB else (space - 1) % SPOKE_LENGTH + 1


def _stretch_step(space: Space) -> int | None:
    return ring_position(space) % STRETCH_LENGTH if on_ring(space) else None


def is_headquarters(space: Space) -> bool:
    return _stretch_step(space) == 0


def is_roll_again(space: Space) -> bool:
    return _stretch_step(space) in _ROLL_AGAIN_STEPS


def colour_of(space: Space) -> Colour:
    """For a roll-again space, the colour it takes when that rule is off. The hub has none."""
    if space == HUB:
        raise ValueError("the hub has no colour")
    step = _stretch_step(space)
    return sector(space).shifted(_SPOKE_OFFSETS[depth(space) - 1] if step is None else _STRETCH_OFFSETS[step])


def shortcut_from(space: Space) -> Space | None:
    """The space just after each headquarters leads across the board, to the headquarters of its colour."""
    return headquarters(colour_of(space)) if _stretch_step(space) == _SHORTCUT_STEP else None


@cache
def neighbours(space: Space) -> tuple[Space, ...]:
    if space == HUB:
        return tuple(spoke_space(spoke, 1) for spoke in Colour)
    if on_ring(space):
        position = ring_position(space)
        inwards = (spoke_space(sector(space), SPOKE_LENGTH),) if is_headquarters(space) else ()
        return ring_space(position + 1), ring_space(position - 1), *inwards
    return (
        HUB if depth(space) == 1 else space - 1,
        headquarters(sector(space)) if depth(space) == SPOKE_LENGTH else space + 1,
    )


@cache
def paths(start: Space, length: int) -> tuple[Path, ...]:
    """Every walk of exactly `length` steps that never steps straight back."""
    if length == 0:
        return ((start,),)
    return tuple(
        (*path, step)
        for path in paths(start, length - 1)
        for step in neighbours(path[-1])
        if step not in path[-2:]
    )


def distance(start: Space, end: Space) -> int:
    steps = 0
    while all(path[-1] != end for path in paths(start, steps)):
        steps += 1
    return steps
