"""The words that people use for difficulty and audience."""

from functools import lru_cache

from voice_tp.deck.plain_text import keyword
from voice_tp.deck.question import Audience
from voice_tp.game.kinds import Difficulty

_DIFFICULTIES = {
    Difficulty.EASY: ("easy", "e", "simple", "beginner", "low"),
    Difficulty.MEDIUM: ("medium", "m", "med", "normal", "moderate", "average", "intermediate"),
    Difficulty.HARD: ("hard", "h", "difficult", "tough", "expert", "advanced", "high"),
}
_AUDIENCES = {
    Audience.ADULT: ("adult", "adults", "grown up", "grown ups", "teen", "all", "everyone", "family"),
    Audience.CHILD: ("child", "children", "kid", "kids", "junior", "juniors", "children s"),
}


@lru_cache(maxsize=256)
def difficulty_named(name: str) -> Difficulty | None:
    word = keyword(name).removeprefix("very ")
    return next((difficulty for difficulty, words in _DIFFICULTIES.items() if word in words), None)


def difficulty_on_scale(mark: int, top: int) -> Difficulty:
    """The third of a scale from 1 to `top` in which `mark` lies."""
    return tuple(Difficulty)[max(0, 3 * (2 * mark - 1) // (2 * top))]


@lru_cache(maxsize=256)
def audience_named(name: str) -> Audience | None:
    return next((audience for audience, words in _AUDIENCES.items() if keyword(name) in words), None)
