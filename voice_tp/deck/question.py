"""A question, and a deck of them."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum

from voice_tp.game.kinds import Colour, Difficulty

STANDARD_CATEGORIES = (
    "Geography",
    "Entertainment",
    "History",
    "Arts & Literature",
    "Science & Nature",
    "Sports & Leisure",
)


class Audience(StrEnum):
    ADULT = "adult"
    CHILD = "child"


@dataclass(frozen=True, slots=True)
class Question:
    colour: Colour
    text: str
    answers: tuple[str, ...]  # the card's answer first, then accepted alternatives
    decoys: tuple[str, ...] = ()
    difficulty: Difficulty = Difficulty.MEDIUM
    audience: Audience = Audience.ADULT
    spoken_text: str = ""  # only where the voice would stumble on `text`
    spoken_answer: str = ""
    needs_choices: bool = False  # makes sense only with its options read out

    @property
    def key(self) -> str:
        """Names the card in players' history, so it must never change for the same wording."""
        wording = " ".join(f"{self.text} {self.answers[0]}".casefold().split())
        return hashlib.blake2b(wording.encode(), digest_size=8).hexdigest()


@dataclass(frozen=True, slots=True)
class Deck:
    questions: tuple[Question, ...]
    categories: tuple[str, ...] = STANDARD_CATEGORIES  # indexed by Colour
    own: frozenset[str] = frozenset()  # the keys of the user's cards, when mixed with the built-in ones
