"""The sentences that people might say at a prompt, from which a recognizer can learn what to expect.

A transcriber that knows all of English hears "give me a clue" across a room as "give me the plea". One that
expects the model's examples does not. They hold plenty of talk, so that talk has something to sound like.
"""

import re
from functools import cache
from importlib.resources import files
from itertools import cycle

from voice_tp.english.saying.aloud import ways_to_say
from voice_tp.english.words import plain_words
from voice_tp.understanding.expectation import Expectation
from voice_tp.understanding.learned.features import A_PLAYER
from voice_tp.understanding.learned.labelling import wanted_at
from voice_tp.understanding.learned.labels import competes
from voice_tp.understanding.slots.names import common_names, has_letters

WORDINGS = files(__package__).joinpath("wordings.tsv")  # scripts/training/train_words.py writes it

_A_PLAYER = re.compile(rf"\b{A_PLAYER}\b")


@cache
def _labelled() -> list[list[str]]:
    return [line.split("\t") for line in WORDINGS.read_text("utf-8").splitlines()]


def wordings_at(expected: Expectation, *, is_spelling: bool) -> list[str]:
    asking, card = wanted_at(expected), expected.card
    players = cycle([*map(plain_words, expected.players)] or [A_PLAYER])
    wordings = [
        _A_PLAYER.sub(lambda _: next(players), text) if A_PLAYER in text else text
        for label, text in _labelled()
        if competes(label, asking)
    ]
    wordings += expected.replies
    if card:
        wordings += (way for answer in (*card.answers, *card.decoys) for way in ways_to_say(answer))
    if expected.names:
        wordings += (each for name in common_names() for each in (f"{name} and", f"and {name}"))
        if not is_spelling:  # or any mumble would fit some run of letters
            return [each for each in wordings if not has_letters(each)]
        wordings += (" ".join(name) for name in common_names()[::2])  # which letters follow which
    return wordings
