"""Reads Anki's text exports, which open with lines such as `#separator:tab`."""

import re
from collections.abc import Iterator

from voice_tp.deck.entry import Entry, Found, Place
from voice_tp.deck.formats.delimited import find_separator, split_rows
from voice_tp.deck.limits import MAX_TEXT
from voice_tp.deck.topics import subject_colour

_SETTING = re.compile(
    r"^#(separator|html|tags|columns|deck|notetype|(?:guid|notetype|deck|tags) column):(.*)$", re.MULTILINE
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_CLOZE = re.compile(r"\{\{c(\d+)::([^{}]*?)(?:::[^{}]*)?\}\}")


def is_anki(text: str) -> bool:
    return bool(_SETTING.match(text.lstrip()))


def read_anki(text: str, place: Place) -> Iterator[Found]:
    settings = {name: value.strip(" ") for name, value in _SETTING.findall(text)}
    text = _SETTING.sub("", text)
    declared = settings.get("separator", "")
    separator = _SEPARATORS.get(declared.lower(), declared) or find_separator(text)[0]
    columns = {
        name.removesuffix(" column"): int(value) - 1
        for name, value in settings.items()
        if name.endswith(" column") and re.fullmatch(r"[1-9]\d?", value)
    }
    for row in split_rows(text, separator, place):
        fields = [cell.strip() for column, cell in enumerate(row.cells) if column not in columns.values()]
        front, back = [*fields, "", ""][:2]
        labels = {
            name: row.cell(columns[name]) if name in columns else settings.get(name, "")
            for name in ("tags", "deck")
        }
        subjects = (
            name for name in (*labels["tags"].split(), labels["deck"]) if subject_colour(name) is not None
        )
        category = next(subjects, labels["deck"])
        for question, answer in _clozes(front) or [(front, back)]:
            yield Entry(place.at(row.line), question, [answer], category=category)


def _clozes(text: str) -> list[tuple[str, str]]:
    """A question for each numbered gap, with the other gaps filled in."""
    gaps = _CLOZE.findall(text) if len(text) <= MAX_TEXT else []

    def asked(number: str) -> tuple[str, str]:
        question = _CLOZE.sub(lambda gap: "____" if gap[1] == number else gap[2], text)
        return question, " and ".join(words for gap, words in gaps if gap == number)

    return [asked(number) for number in dict(gaps)]
