"""Whose voices the listener has been taught. This is never saved, since the voices are not."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Acquaintance:
    is_listening: bool = False  # an utterance has come that a voice could be learned from
    met: frozenset[str] = frozenset()  # the ids of those who have given a lesson, or been asked for one
    last_answer: int = 0  # the utterance that "that was Tom" is about
    answered_by: str = ""  # the id of whoever that seemed to be
    speaker: str = ""  # the id of whoever gave the latest input, if that is known
