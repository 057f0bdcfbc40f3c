"""Imported decks, and the deck that a game is played with."""

import json
import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from voice_tp.deck.builtin import builtin_cards
from voice_tp.deck.cards import Card, identity, merged
from voice_tp.deck.categories import arrange, fill_colours
from voice_tp.deck.entry import Place
from voice_tp.deck.formats.detection import shown
from voice_tp.deck.loading import Reading, read_deck
from voice_tp.deck.plain_text import keyword, quoted
from voice_tp.deck.question import STANDARD_CATEGORIES, Audience, Deck, Question
from voice_tp.errors import UserError
from voice_tp.game.kinds import Colour, Difficulty
from voice_tp.home import data_folder

FORMAT = 1
_MAPPINGS_IN_NOTE = 3


def imported_names() -> list[str]:
    return sorted(file.stem for file in _folder().glob("*.json"))


def deck_name(title: str) -> str:
    """The name under which a deck is kept, which is safe as a file name everywhere."""
    return keyword(title).replace(" ", "-")[:60]


def open_deck(name_or_path: str) -> Reading:
    """A file, a folder, or an imported deck."""
    path = Path(os.path.expanduser(name_or_path))  # noqa: PTH111 (Path.expanduser raises on "~$lock.xlsx")
    if name_or_path and os.path.lexists(path):
        return read_deck(path)
    if re.fullmatch(r"[\w -]+", name_or_path) and deck_name(name_or_path) in imported_names():
        return read_imported(deck_name(name_or_path))
    raise UserError(
        f'There is no file, folder or imported deck called "{shown(path) if name_or_path else ""}".'
    )


def read_imported(name: str) -> Reading:
    """Its `source` is the file that it was imported from."""
    try:
        stored = json.loads(_file(name).read_bytes())
        if stored["format"] > FORMAT:
            raise UserError(f'The imported deck "{name}" needs a newer voice-tp.')
        return Reading(stored["source"], [_card(fields) for fields in stored["cards"]], [])
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise UserError(f'The imported deck "{name}" is damaged. Import it again, or remove it.') from error


def store_deck(name: str, source: str, cards: Sequence[Card]) -> None:
    """Replaces any deck of that name in one step, so that a failure leaves it as it was."""
    stored = {"format": FORMAT, "source": source, "cards": [_fields(card) for card in cards]}
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_folder(), prefix=".") as scratch:
            draft = Path(scratch, "deck")
            with draft.open("w", encoding="utf-8") as file:
                file.write(json.dumps(stored))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(_file(name))
    except OSError as error:
        raise UserError(f"Cannot save the deck in {_folder()}: {error.strerror}.") from error


def remove_deck(title: str) -> str:
    """Returns the name of the deck that is gone."""
    names = imported_names()
    name = title if title in names else deck_name(title)
    if name not in names:
        raise UserError(
            f"No imported deck is called {quoted(title)}. Imported: {', '.join(names) or 'none'}."
        )
    try:
        _file(name).unlink()
    except OSError as error:
        raise UserError(f"Cannot remove {_file(name)}: {error.strerror}.") from error
    return name


def deck_for_play(paths: Sequence[str], *, only: bool) -> tuple[Deck, list[str]]:
    """The built-in, imported and named decks together, or `only` the named ones; and notes for the user."""
    if only and not paths:
        raise UserError("Name the deck to play with: --deck PATH.")
    notes: list[str] = []
    readings = [open_deck(path).playable() for path in paths]
    for path, reading in zip(paths, readings, strict=True):
        notes += _problem_notes(path, reading)
    cards = [card for reading in readings for card in reading.cards]
    named = arrange(cards, own_names=only)
    if named.mapping:
        more = len(named.mapping) - _MAPPINGS_IN_NOTE
        rest = f"; and {more} more, which `voice-tp deck check` lists" if more > 0 else ""
        notes.append(f"Categories: {'; '.join(named.mapping[:_MAPPINGS_IN_NOTE])}{rest}.")
    if only:
        return _standing_alone(Deck(_merged(named.deck.questions), named.deck.categories), notes), notes

    if len(named.mapping) <= len(Colour) and arrange(cards).deck.categories != STANDARD_CATEGORIES:
        notes.append("This deck's own six category names are used only when it is played alone.")
    # The user's own version of a question comes first, so it is the one that is kept.
    questions = list(named.deck.questions)
    for name in imported_names():
        try:
            questions += arrange(read_imported(name).cards, own_names=False).deck.questions
        except UserError as error:
            notes.append(f"{error} Playing without it.")
    questions += (card.question for card in builtin_cards())
    return Deck(_merged(questions), STANDARD_CATEGORIES), notes


def _problem_notes(path: str, reading: Reading) -> list[str]:
    if not reading.problems:
        return []
    first = (reading.left_out or reading.problems)[0]
    if len(reading.problems) == 1:
        return [str(first)]
    left_out = len(reading.left_out)
    counts = f"{left_out:,} left out, {len(reading.problems) - left_out:,} to look at"
    return [str(first), f"In all, {counts}: see `voice-tp deck check {shown(Path(path))}`."]


def _standing_alone(deck: Deck, notes: list[str]) -> Deck:
    if len(deck.questions) < len(Colour):
        raise UserError(
            f"A deck needs six questions to be played alone, and this has {len(deck.questions)}. "
            "Add more, or mix it with the built-in deck."
        )
    filled = fill_colours(deck)
    if renamed := [
        f"{c.word} is {filled.categories[c]}" for c in Colour if filled.categories[c] != deck.categories[c]
    ]:
        notes.append(f"Colours without questions take a share of the others: {', '.join(renamed)}.")
    return filled


def _merged(questions: Sequence[Question]) -> tuple[Question, ...]:
    kept: dict[tuple[str, ...], Question] = {}
    for question in questions:
        key = identity(question)
        kept[key] = merged(kept[key], question) if key in kept else question
    return tuple(kept.values())


def _folder() -> Path:
    return data_folder() / "decks"


def _file(name: str) -> Path:
    return _folder() / f"{name}.json"


def _fields(card: Card) -> dict[str, object]:
    question = card.question
    return {
        "question": question.text,
        "answers": question.answers,
        "decoys": question.decoys,
        "difficulty": question.difficulty,
        "audience": question.audience,
        "spoken_question": question.spoken_text,
        "spoken_answer": question.spoken_answer,
        "needs_choices": question.needs_choices,
        "category": card.category,
        "colour": question.colour.word if card.pinned else None,
        "place": card.place,
    }


def _card(fields: dict[str, Any]) -> Card:
    answer, *alternatives = fields["answers"]
    texts = [fields[name] for name in ("question", "spoken_question", "spoken_answer", "category")]
    if not all(isinstance(text, str) for text in (*texts, answer, *alternatives, *fields["decoys"])):
        raise TypeError("not text")
    question = Question(
        colour=Colour[str(fields["colour"] or "blue").upper()],
        text=fields["question"],
        answers=(answer, *alternatives),
        decoys=tuple(fields["decoys"]),
        difficulty=Difficulty(fields["difficulty"]),
        audience=Audience(fields["audience"]),
        spoken_text=fields["spoken_question"],
        spoken_answer=fields["spoken_answer"],
        needs_choices=fields["needs_choices"],
    )
    return Card(question, Place(*fields["place"]), fields["category"], pinned=bool(fields["colour"]))
