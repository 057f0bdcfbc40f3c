"""Finds a multiple-choice question's options, and the one that its answer stands for."""

import re
from collections.abc import Iterable, Sequence

from voice_tp.deck.entry import Entry

_LETTERS = "abcdefgh"
_LABEL = re.compile(r"(?<!\S)\(?([a-h])[.)]\s+", re.IGNORECASE)
_BY_LETTER = re.compile(r"(?:(?:option|choice|answer)[ _]?)?\(?([a-h])(?:[.):]?|[.):] (.+))", re.IGNORECASE)
_BY_NAMED_NUMBER = re.compile(r"(?:option|choice|answer)[ _]?([1-8])", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]|10")


def first_numbers(entries: Iterable[Entry]) -> set[int]:
    """Where the file's option numbers may start (0, 1 or either). Empty if answers are not such numbers."""
    numbered = [
        (int(entry.answers[0]), entry.options)
        for entry in entries
        if entry.options and entry.answers and _NUMBER.fullmatch(entry.answers[0])
    ]
    if all(str(number) in options for number, options in numbered):
        return set()
    return {
        start for start in (0, 1) if all(0 <= number - start < len(options) for number, options in numbered)
    }


def listed_in(question: str, answer: str) -> tuple[str, list[str]]:
    """Takes "Which is red? a) Venus b) Mars" apart, if the answer is one of those options."""
    stem, *parts = _LABEL.split(question)
    options = [re.sub(r"[,;]?(?: or)?$|\?$", "", part.strip()) for part in parts[1::2]]
    if stem and _are_in_order(parts[::2]) and all(options) and chosen(answer, options, set())[0]:
        return stem.strip(), options
    return question, []


def unlabelled(options: Sequence[str]) -> list[str]:
    """Without "A)" and "B)", which shuffling would make wrong."""
    labels = [_LABEL.match(option) for option in options if option]
    if _are_in_order([label[1] if label else "?" for label in labels]):
        return [_LABEL.sub("", option, count=1) for option in options]
    return list(options)


def chosen(answer: str, options: Sequence[str], starts: set[int]) -> tuple[str, str]:
    """The option that is meant, or "" for none, and a warning if that took a guess."""

    def option(position: int) -> str:
        return options[position] if 0 <= position < len(options) else ""

    if starts and _NUMBER.fullmatch(answer):
        guess = f"the answer {answer} was read as an option's number, counting from 1"
        return option(int(answer) - max(starts)), guess if len(starts) > 1 else ""
    meant = ""
    if found := _BY_NAMED_NUMBER.fullmatch(answer):
        meant = option(int(found[1]) - 1)
    elif found := _BY_LETTER.fullmatch(answer):
        meant = option(_LETTERS.index(found[1].lower()))
        meant = meant if (found[2] or meant).casefold() == meant.casefold() else ""
    if answer.casefold() not in map(str.casefold, options):
        return meant, ""
    is_ambiguous = meant and meant.casefold() != answer.casefold()
    return answer, f"the answer {answer} was read as an option's text, not its letter" if is_ambiguous else ""


def _are_in_order(labels: Sequence[str]) -> bool:
    return len(labels) > 1 and _LETTERS.startswith("".join(labels).lower())
