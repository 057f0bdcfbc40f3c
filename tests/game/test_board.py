from collections import Counter

import pytest

from voice_tp.game import board
from voice_tp.game.actions import DIE
from voice_tp.game.board import HUB, SPACES
from voice_tp.game.kinds import Colour

PAIRS = [(space, roll) for space in SPACES for roll in DIE]


def destinations(space, roll):
    return [path[-1] for path in board.paths(space, roll)]


def test_the_wheel_has_73_spaces_joined_both_ways():
    assert len(SPACES) == 73
    assert sum(map(board.on_ring, SPACES)) == 42
    assert sum(map(board.is_roll_again, SPACES)) == 12
    assert all(space in board.neighbours(other) for space in SPACES for other in board.neighbours(space))


@pytest.mark.parametrize("hq", Colour)
def test_colours_follow_their_headquarters(hq):
    spoke = [board.colour_of(board.spoke_space(hq, depth)) for depth in range(1, 6)]
    assert spoke == [hq.shifted(offset) for offset in (5, 1, 2, 4, 3)]
    stretch = [board.ring_space(7 * hq + step) for step in range(8)]
    colours = [None if board.is_roll_again(space) else board.colour_of(space) for space in stretch]
    assert colours == [
        None if offset is None else hq.shifted(offset) for offset in (0, 3, None, 2, 5, None, 4, 1)
    ]


def test_destination_counts():
    counts = Counter(len(set(destinations(*pair))) for pair in PAIRS)
    assert counts == {2: 126, 3: 180, 4: 36, 6: 42, 7: 54}


def test_a_colour_alone_cannot_name_every_move():
    def look(space):
        if space == HUB or board.is_roll_again(space):
            return space == HUB
        return board.is_headquarters(space), board.colour_of(space)

    assert sum(len(set(map(look, destinations(*pair)))) < len(destinations(*pair)) for pair in PAIRS) == 222


def test_distance_is_the_shortest_way():
    assert board.distance(HUB, board.headquarters(Colour.PINK)) == 6
    assert board.distance(board.headquarters(Colour.BLUE), board.headquarters(Colour.PINK)) == 7
    assert board.distance(board.headquarters(Colour.BLUE), board.headquarters(Colour.PURPLE)) == 12
