"""Text as it is said aloud."""

import re

from num2words import num2words


def spoken_form(text: str) -> str:
    """Text as a voice should read it."""
    return re.sub(r"\d+", lambda m: num2words(m[0], to="year" if len(m[0]) == 4 else "cardinal"), text)


def spoken_answer(answer: str) -> str:
    """A card's answer as plain words to say."""
    return spoken_form(re.sub(r"\s*\(.*?\)", "", answer)).strip()


def ways_to_say(answer: str) -> tuple[str, ...]:
    """The usual lower-case word sequences for an answer."""
    return (" ".join(re.findall(r"[a-z']+", spoken_answer(answer).lower())),)
