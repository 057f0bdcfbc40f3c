"""Reads Anki's text exports, which open with lines such as `#separator:tab`."""

import re
from collections.abc import Iterator

from voice_tp.deck.entry import Entry, Found, Place
from voice_tp.deck.formats.delimited import find_separator, split_rows
from voice_tp.deck.formats.layout import Row, facing
from voice_tp.deck.limits import MAX_TEXT
from voice_tp.deck.plain_text import plain
from voice_tp.deck.topics import subject_colour

_SETTING = re.compile(
    r"^#(separator|html|tags|columns|deck|notetype|(?:guid|notetype|deck|tags) column):(.*)$", re.MULTILINE
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_SAMPLE = 200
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
    rows = split_rows(text, separator, place)
    front, back, *_ = (column for column in range(len(columns) + 2) if column not in columns.values())
    sides = facing(front, back, [_without_tags(row) for row in rows[:_SAMPLE]])
    for row in rows:
        labels = {
            name: row.cell(columns[name]) if name in columns else settings.get(name, "")
            for name in ("tags", "deck")
        }
        subjects = (
            name for name in (*labels["tags"].split(), labels["deck"]) if subject_colour(name) is not None
        )
        category = next(subjects, "" if labels["deck"] == "Default" else labels["deck"])
        card = _sides(row.cell(sides.question), row.cell(sides.answer))
        for question, answer in _clozes(row.cell(front)) or [card]:
            yield Entry(place.at(row.line), question, [answer], category=category)


def _without_tags(row: Row) -> Row:
    return Row(row.line, [plain(cell[:MAX_TEXT]) for cell in row.cells])


def _sides(front: str, back: str) -> tuple[str, str]:
    """Exported as cards rather than notes, the back repeats the front, with any gap filled in."""
    before, gap, after = front.partition("[...]")
    if (gap or front.endswith("?")) and back.startswith(before) and back.endswith(after):
        return front, back.removeprefix(before).removesuffix(after)
    return front, back


def _clozes(text: str) -> list[tuple[str, str]]:
    """A question for each numbered gap, with the other gaps filled in."""
    gaps = _CLOZE.findall(text) if len(text) <= MAX_TEXT else []

    def asked(number: str) -> tuple[str, str]:
        question = _CLOZE.sub(lambda gap: "____" if gap[1] == number else gap[2], text)
        return question, " and ".join(words for gap, words in gaps if gap == number)

    return [asked(number) for number in dict(gaps)]
