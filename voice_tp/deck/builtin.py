"""The decks that ship with the game."""

import csv
from collections.abc import Iterator
from importlib import resources
from importlib.resources.abc import Traversable

from voice_tp.deck.cards import Card
from voice_tp.deck.entry import Place
from voice_tp.deck.question import STANDARD_CATEGORIES, Audience, Question
from voice_tp.game.kinds import Colour, Difficulty


def builtin_files() -> list[Traversable]:
    files = resources.files("voice_tp.decks").iterdir()
    return sorted((file for file in files if file.name.endswith(".csv")), key=lambda file: file.name)


def builtin_cards() -> Iterator[Card]:
    """These files are tested, so they skip the cleaning and guessing that would slow every start."""
    for file in builtin_files():
        with file.open("r", encoding="utf-8") as lines:
            rows = csv.DictReader(lines, restval="")
            for row in rows:
                yield Card(_question(row), Place(file.name, rows.line_num), row["category"], pinned=True)


def _question(row: dict[str, str]) -> Question:
    return Question(
        colour=Colour(STANDARD_CATEGORIES.index(row["category"])),
        text=row["question"],
        answers=(row["answer"], *filter(None, row["also_accept"].split("|"))),
        decoys=tuple(filter(None, row["decoys"].split("|"))),
        difficulty=Difficulty(row["difficulty"]),
        audience=Audience(row["audience"]),
        spoken_text=row["spoken_question"],
        spoken_answer=row["spoken_answer"],
    )
