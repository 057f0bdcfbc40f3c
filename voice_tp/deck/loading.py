"""From a file or folder to a deck."""

import csv
from collections.abc import Iterable
from importlib import resources
from pathlib import Path

from voice_tp.deck.question import STANDARD_CATEGORIES, Audience, Deck, Question
from voice_tp.errors import UserError
from voice_tp.game.kinds import Colour, Difficulty


def builtin_deck() -> Deck:
    files = sorted(resources.files("voice_tp.decks").iterdir(), key=lambda file: file.name)
    texts = (file.read_text("utf-8") for file in files if file.name.endswith(".csv"))
    return Deck(tuple(question for text in texts for question in _questions(text)))


def load_deck(path: str | Path) -> Deck:
    path = Path(path)
    files = sorted(path.glob("*.csv")) if path.is_dir() else [path]
    try:
        questions = tuple(question for file in files for question in _questions(file.read_text("utf-8-sig")))
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot read {path}: {error}") from error
    if not questions:
        raise UserError(f"{path} has no playable questions.")
    return Deck(questions)


def _questions(text: str) -> Iterable[Question]:
    for number, row in enumerate(csv.DictReader(text.splitlines())):
        if not (row.get("question") and row.get("answer")):
            continue
        category = row.get("category")
        known = category in STANDARD_CATEGORIES
        yield Question(
            colour=Colour(STANDARD_CATEGORIES.index(category) if known else number % len(Colour)),
            text=row["question"],
            answers=(row["answer"], *filter(None, (row.get("also_accept") or "").split("|"))),
            decoys=tuple(filter(None, (row.get("decoys") or "").split("|"))),
            difficulty=Difficulty(row.get("difficulty") or "medium"),
            audience=Audience(row.get("audience") or "adult"),
            spoken_text=row.get("spoken_question") or "",
            spoken_answer=row.get("spoken_answer") or "",
        )
