"""What the host says while a game is being set up."""

from collections.abc import Sequence

from voice_tp.game.rules import MAX_PLAYERS
from voice_tp.host.lines.phrasing import names_of
from voice_tp.host.state.seats import Seat

HOW_TO_RESUME = "Say carry on, or new game."
HOW_TO_NAME = "Say a name, or ask for a nickname. To play in teams, say teams."
HOW_TO_MEND_NAME = "If I get a name wrong, say undo."
MISSED_NAME = "Sorry, I missed that name."
NICKNAME = "I'll give you a nickname."
YOUR_NAME = "And what's your name?"
NOTED_FOR_THE_START = "I'll see to that as we start."
SOLO = "Just you, then, against your own best."
TEAMS = "Teams it is."
ANY_CHILDREN = "Is anyone a child? Say who, or nobody."
ARE_YOU_A_CHILD = "Would you like children's questions?"
OTHER_CHILDREN = "Any other children?"
HOW_TO_NAME_CHILD = "Say the child's name, or nobody."
HOW_TO_GIVE_AGE = "Say their age, so that the questions suit them, or say: skip that."
HOW_TO_CHOOSE_GAME = (
    "A party game has rounds for everybody, and questions to suit each of you. "
    "A full one is the classic game, and a quick one has wedges on every space. Or say graded, or streak."
)

# Minutes that a game takes, and more for each player: as simulated, with a third added for chat.
_LENGTHS = {"party": (3, 7), "quick": (2, 5), "classic": (10, 9)}


def which_game(players: int) -> str:
    def minutes(preset: str) -> int:
        least, each = _LENGTHS[preset]
        return 5 * max(round((least + each * min(players, MAX_PLAYERS)) / 5), 1)

    party, quick, full = map(minutes, _LENGTHS)
    if players == 1:
        return "A party game, a quick one, a full one, or a streak with three lives?"
    lengths = f"A party game takes about {party} minutes, a quick one {quick}, and a full one {full}."
    return f"{lengths} Which will it be?"


def how_old(child: Seat) -> str:
    return f"How old is {child.name}?"


def unfinished(seats: Sequence[Seat]) -> str:
    return f"{_whose_game(seats)} Carry on, or new game?"


def replace_unfinished(seats: Sequence[Seat]) -> str:
    return f"{_whose_game(seats)} Replace it with a new one?"


def _whose_game(seats: Sequence[Seat]) -> str:
    have = "have" if len(seats) > 1 else seats[0].verb("has", "have")
    return f"{names_of(seats)} {have} a game unfinished."


def same_players(seats: Sequence[Seat]) -> str:
    return (
        f"Same players as last time: {names_of(seats)}?" if len(seats) > 1 else f"Just {seats[0].name} again?"
    )


def who_is_playing(seated: int, *, teams: bool) -> str:
    if seated > 1:
        return "Who else? Or say: that's everyone."
    if teams:
        return "And the next team?" if seated else "What's the first team called?"
    return "Who else?" if seated else "Who's playing? Tell me your names."


def hello(seats: Sequence[Seat]) -> str:
    return f"Hello, {names_of(seats)}."


def no_room(name: str) -> str:
    return f"That's all that I have room for, so {name} must share with someone."


def children(seats: Sequence[Seat]) -> str:
    return f"Children's questions for {names_of(seats)}."


def taken_back(seats: Sequence[Seat]) -> str:
    return f"I've taken back {names_of(seats) if seats else 'that'}."
