"""Corrections, and what they take back."""

from collections.abc import Sequence

from voice_tp.game.state import Game, Over
from voice_tp.host.lines.phrasing import listed
from voice_tp.host.state.seats import Seat

# Steps that undo can take back.
CATEGORY = "the choice of category"
PRIZE = "the choice of wedge"
CORRECTION = "that correction"
STRIKING_OUT = "the striking out of that answer"
LAST_ROUND = "the last round"
TIME_LIMIT = "the time limit"
SWAP = "the change of card"
REMEMBERING = "that answer to remember"
CHANGE = "that change"

NOTHING_TO_UNDO = "There's nothing to take back."
NO_ANSWER_YET = "There's no answer to change yet."
WHO_WAS_RIGHT = "Who was right?"
VOICE_NOTED = "Thanks. I'll know next time."
NO_QUESTION_YET = "There's no question to replace yet."
NEW_CARD = "Here's a new card."
RETIRED = "I've retired that card. Here's another."
NOTHING_TO_REMEMBER = "I didn't catch an answer to remember."
REMEMBER_ONLY_RIGHT = "I can remember an answer once you've told me that it was right."


def step_of(seat: Seat, step: str) -> str:
    return f"{seat.possessive} {step}"


def taken_back(steps: Sequence[str]) -> str:
    return f"I've taken back {listed(steps)}."


def prizes_lost(game: Game, restored: Game) -> list[str]:
    kept = {player.id: player.wedges for player in restored.players}
    lost = {
        "the wedge": any(player.wedges - kept.get(player.id, player.wedges) for player in game.players),
        "the win": isinstance(game.phase, Over) and game.phase != restored.phase,
    }
    return [prize for prize, is_lost in lost.items() if is_lost]


def already_counted(right: bool) -> str:
    return f"I've already counted that as {'right' if right else 'wrong'}."


def last_answer_was(seat: Seat) -> str:
    return f"I can only change the last answer, which was {seat.possessive}."


def overruled(seat: Seat, right: bool) -> str:
    if right:
        return f"My mistake. {seat.doing('was', 'were')} right."
    return f"Thank you. That's a miss for {seat.name}."


def not_theirs(seat: Seat) -> str:
    return f"Then it doesn't count, and it's still {seat.possessive} go."


def counted_for(seat: Seat) -> str:
    return f"I know. I counted it as {seat.possessive}."


def steal_stands(thief: Seat) -> str:
    return f"So {thief.possessive} try counts again."


def remembered(answer: str) -> str:
    return f"From now on I'll accept {answer} for that card."
