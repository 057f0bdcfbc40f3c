"""Finds the two answers that the host would ask a player to choose between."""

import math
from typing import NamedTuple

from rapidfuzz import fuzz

from voice_tp.english.lexicon import rows
from voice_tp.english.words import plain_words
from voice_tp.understanding.deciding.proposals import Proposals, is_same

_ALIKE = 50  # percent of their phones
_LONGEST_PAIRED = 2  # words
_TWIN_DOUBT = 0.15
_CLOSE = 3.5  # in the transcriber's score
_CLEAR = 45.0  # dB above the room, from which the end of "fifteen" can be trusted


class Pair(NamedTuple):
    answers: tuple[str, str]
    doubt: float  # the least chance that either of them has, whatever the fitted odds say


def sound_alikes(found: Proposals) -> Pair | None:
    expected, voice = found.channel.expected, found.utterance.voice
    if not (voice and found.channel.card) or expected.round or len(expected.checking) > 1:
        return None
    if voice.clarity < _CLEAR and (twins := _twin_numbers(found)):
        return twins
    if not found.right:
        return _wrong_pair(found)
    return Pair((found.right.heard, rival), 0) if (rival := _rival_of_answer(found)) else None


def _twin_numbers(found: Proposals) -> Pair | None:
    """Over noise, the recognizers are often sure of the wrong one of fifteen and fifty."""
    heard = _words_judged(found, found.words)
    close = {_words_judged(found, text) for text in found.transcripts_within(_CLOSE)}
    in_doubt = (pair for pair in rows("twin numbers") if heard in pair and close != {heard})
    return next((Pair((teen, tens), _TWIN_DOUBT) for teen, tens in in_doubt), None)


def _rival_of_answer(found: Proposals) -> str:
    """The likeliest other answer that sounds like the right one. It is one that a player could have said."""
    assert found.right
    right, readings = plain_words(found.right.heard), (*found.utterance.readings, *found.transcripts)
    rivals = (
        *(_words_judged(found, each.text) for each in readings),
        *found.utterance.phonetics.sound_alikes(),
    )
    return next((each for each in rivals if _are_alike(found, right, each) and found.is_wrong(each)), "")


def _wrong_pair(found: Proposals) -> Pair | None:
    """Two wrong answers that the transcriber hardly tells apart.

    They are asked about like any other pair. Otherwise the question would show that one of the two is right.
    """
    best, *others = found.transcripts
    first = _words_judged(found, best.text)
    for other in (
        others if is_same(best.text, found.words) and 0 < len(first.split()) <= _LONGEST_PAIRED else ()
    ):
        if (second := _words_judged(found, other.text)) and _are_alike(found, first, second):
            return Pair((first, second), (1 + math.exp(best.score - other.score)) ** -2)
    return None


def _words_judged(found: Proposals, text: str) -> str:
    judgement = found.judgement_on(text)
    return plain_words(judgement.heard).removeprefix("the ") if judgement else ""


def _are_alike(found: Proposals, one: str, other: str) -> bool:
    """A mere plural is no other answer."""
    sounds = map(found.utterance.phonetics.sound, (one, other))
    is_other = one.rstrip("s") != other.rstrip("s") and other.count(" ") <= one.count(" ")
    return is_other and _ALIKE <= fuzz.ratio(*sounds) < 100
