"""The bracketed notes and alternatives that people write into a card's answer."""

import re

# Brackets that hug a letter or two, as in cos(x), are part of the answer.
_NOTE = re.compile(r"(?!(?<=\w)\((?!e?s\))\w\w?\))\(([^()]*)\)|\[([^\[\]]*)\]")
_OFFER = r"(?:or|(?:also )?accept|allow|also(?: known as| called)?|a\.?k\.?a\.?|formerly|now)\b[:.]? "


def notes(answer: str) -> list[str]:
    """What the brackets add, apart from warnings such as "(not Venus)"."""
    found = (round_ or square for round_, square in _NOTE.findall(answer))
    return [note for note in found if not re.search(r"(?i)\b(not|don't|never|reject)\b", note)]


def without_notes(answer: str) -> str:
    bare = " ".join(_NOTE.sub(lambda note: "" if note[0] in ("(s)", "(es)") else " ", answer).split())
    return bare if re.search(r"\w", bare) else answer


def alternatives(answer: str) -> list[str]:
    """What the answer's notes offer in its place: "Denali (or Mount McKinley)", "Mumbai, or Bombay"."""
    main, *offered = re.split(r"(?i)[,;] or |[,;]? (?:also )?accept:? ", without_notes(answer))
    for note in notes(answer):
        if offer := re.match(_OFFER, note.strip(), re.IGNORECASE):
            offered += re.split(r",? or |[,;] ", note.strip()[offer.end() :])
        elif re.fullmatch(r"[A-Z]{2,}", note) and note[0] in main and not main.isupper():
            offered.append(note)
    return [main, *offered]
