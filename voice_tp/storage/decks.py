"""Imported decks, and the deck that a game is played with."""

from collections.abc import Sequence

from voice_tp.deck.loading import builtin_deck, load_deck
from voice_tp.deck.question import Deck
from voice_tp.storage.home import data_folder


def imported_names() -> list[str]:
    return sorted(file.stem for file in (data_folder() / "decks").glob("*.csv"))


def deck_for_play(paths: Sequence[str], *, only: bool) -> tuple[Deck, list[str]]:
    decks = [*([] if only else [builtin_deck()]), *map(load_deck, paths)]
    return Deck(tuple(question for deck in decks for question in deck.questions)), []
