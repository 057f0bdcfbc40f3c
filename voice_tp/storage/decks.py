"""Imported decks, and the deck that a game is played with."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from voice_tp.deck.builtin import builtin_cards
from voice_tp.deck.cards import Card, identity, merged
from voice_tp.deck.categories import arrange, fill_colours, has_own_names
from voice_tp.deck.formats.detection import shown
from voice_tp.deck.loading import Reading, read_deck
from voice_tp.deck.plain_text import keyword, quoted
from voice_tp.deck.question import STANDARD_CATEGORIES, Deck, Question
from voice_tp.errors import UserError
from voice_tp.game.kinds import Colour
from voice_tp.home import data_folder
from voice_tp.storage.documents import Document

_FORMAT = 1
_MAPPINGS_IN_NOTE = 3


@dataclass(frozen=True, slots=True)
class Imported:
    source: str  # the file or folder that it came from
    cards: list[Card]
    changes: list[dict[str, str]]  # each `--map` so far, to be made again when the source is updated

    @property
    def reading(self) -> Reading:
        return Reading(self.source, self.cards, [])


def imported_names() -> list[str]:
    return sorted(file.stem for file in _folder().glob("*.json") if "." not in file.stem)


def deck_name(title: str) -> str:
    """The name under which a deck is kept, which is safe as a file name everywhere."""
    return keyword(title).replace(" ", "-")[:60]


def named_path(name_or_path: str) -> Path | None:
    """The file or folder that is meant, if there is one. It comes before an imported deck of its name."""
    path = Path(os.path.expanduser(name_or_path))  # noqa: PTH111 (Path.expanduser raises on "~$lock.xlsx")
    return path if name_or_path and os.path.lexists(path) else None


def open_deck(name_or_path: str) -> Reading:
    """A file, a folder, or an imported deck."""
    if path := named_path(name_or_path):
        return read_deck(path)
    if re.fullmatch(r"[\w -]+", name_or_path) and deck_name(name_or_path) in imported_names():
        return read_imported(deck_name(name_or_path)).reading
    raise UserError(f'There is no file, folder or imported deck called "{shown(name_or_path)}".')


def read_imported(name: str) -> Imported:
    """A damaged deck is refused, since its previous version may hold questions that were taken out."""
    damage: list[str] = []
    imported = _document(name).load(damage.append)
    if damage or imported is None:
        raise UserError(f'The imported deck "{name}" is damaged. Import it again, or remove it.')
    return imported


def store_deck(name: str, deck: Imported) -> None:
    try:
        _document(name).save(deck)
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
        for version in (f"{name}.previous.json", f"{name}.json"):
            (_folder() / version).unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot remove the deck from {_folder()}: {error.strerror}.") from error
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

    if has_own_names(cards):
        notes.append("This deck's own six category names are used only when it is played alone.")
    # The user's own version of a question comes first, so it is the one that is kept.
    questions = list(named.deck.questions)
    for name in imported_names():
        try:
            questions += arrange(read_imported(name).cards, own_names=False).deck.questions
        except UserError as error:
            notes.append(f"{error} Playing without it.")
    own = frozenset(question.key for question in questions)
    questions += (card.question for card in builtin_cards())
    return Deck(_merged(questions), STANDARD_CATEGORIES, own), notes


def _problem_notes(path: str, reading: Reading) -> list[str]:
    if not reading.problems:
        return []
    first = (reading.left_out or reading.problems)[0]
    if len(reading.problems) == 1:
        return [str(first)]
    left_out = len(reading.left_out)
    counts = f"{left_out:,} left out, {len(reading.problems) - left_out:,} to look at"
    return [str(first), f"In all, {counts}: see `voice-tp deck check {shown(path)}`."]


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


def _document(name: str) -> Document[Imported]:
    return Document(_folder() / f"{name}.json", Imported, _FORMAT, "deck")
