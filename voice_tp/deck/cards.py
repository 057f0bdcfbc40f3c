"""Turns entries into playable cards, or says why it cannot."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from voice_tp.deck import figures, wording
from voice_tp.deck.entry import Entry, Place, Problem
from voice_tp.deck.grades import audience_named, difficulty_named, difficulty_on_scale
from voice_tp.deck.limits import MAX_LIST, MAX_TEXT
from voice_tp.deck.plain_text import plain, quoted
from voice_tp.deck.question import Audience, Question
from voice_tp.deck.topics import standard_colour
from voice_tp.game.kinds import Colour, Difficulty

_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|ERROR!|#{3,})")
_PLACEHOLDER = re.compile(r"(?i:n/a|null|tbd|todo|-?inf)|NaN|nan|[-?]+")
_OPTION_LETTER = re.compile(r"(?:option |choice |answer )?\(?([a-h])[.)]?", re.IGNORECASE)
_SMALL_NUMBER = re.compile(r"[0-9]|10")


@dataclass(frozen=True, slots=True)
class Card:
    """A playable question, with what its file said about where it belongs."""

    question: Question  # its colour counts only if `pinned`
    place: Place
    category: str = ""
    pinned: bool = False


class _UnplayableError(Exception):
    pass


def make_cards(entries: Sequence[Entry]) -> Iterator[Card | Problem]:
    """The entries are those of one file, whose habits settle what a bare number means."""
    marks = [int(entry.difficulty) for entry in entries if _SMALL_NUMBER.fullmatch(entry.difficulty)]
    top_mark = max([3, *marks])
    numbering = _option_numbering(entries)
    for entry in entries:
        warnings: list[str] = []
        try:
            card = _card(entry, top_mark, numbering, warnings)
        except _UnplayableError as cause:
            yield Problem(entry.place, str(cause), left_out=True)
        else:
            yield card
            yield from (Problem(entry.place, warning) for warning in warnings if warning)


def identity(question: Question) -> tuple[str, ...]:
    """Equal for duplicates. Without its last item, the answer, it is equal for cards that ask the same."""
    return (
        question.audience,
        question.text.casefold().rstrip("?.! "),
        question.answers[0].casefold().rstrip("."),
    )


def merged(first: Question, copy: Question) -> Question:
    """The first card, with whatever its duplicate adds."""
    answers = _distinct([*first.answers, *copy.answers])[:MAX_LIST]
    decoys = _distinct(first.decoys or copy.decoys, but=answers)
    return replace(first, answers=answers, decoys=decoys)


def _card(entry: Entry, top_mark: int, numbering: set[int], warnings: list[str]) -> Card:
    _check_size(entry)
    text = plain(entry.question)
    if wording.needs_picture(entry.question) or (entry.picture and re.search(r"(?i)\bthis\b", text)):
        raise _UnplayableError(f"{quoted(text or entry.question)} needs a picture or a recording")
    answers, decoys = _plain_all(entry.answers), _plain_all(entry.decoys)
    if not text:
        raise _UnplayableError("the question is empty")
    if not (answers and plain(entry.answers[0])):
        raise _UnplayableError(f"the answer to {quoted(text)} is empty")
    if text.lower().rstrip(":") in ("total", "sum", "grand total"):
        raise _UnplayableError("a row of totals")
    for part in (text, answers[0]):
        if _SPREADSHEET_ERROR.fullmatch(part):
            raise _UnplayableError(f"a cell holds the spreadsheet error {part}")
    if options := _plain_all(entry.options):
        answers[0] = _chosen_option(answers[0], entry.options, numbering, warnings)
        decoys += options
    answers, decoys = _as_meant(answers, text, warnings), _as_meant(decoys, text, warnings)
    if _PLACEHOLDER.fullmatch(answers[0]):
        warnings.append(f"the answer {quoted(answers[0])} looks like a missing value")
    if any("\ufffd" in part for part in (text, *answers)):
        warnings.append("a character was lost when the file was saved, and shows as \ufffd")

    accepted = _distinct(answers)
    wrong = _distinct(decoys, but=accepted)
    if truth := wording.truth(text, accepted[0], list(wrong)):
        text = wording.as_true_or_false(text)
        accepted, wrong = _distinct([truth, *accepted[1:]]), ("False" if truth == "True" else "True",)
    elif not wrong and wording.lacks_options(text):
        raise _UnplayableError(f"{quoted(text)} needs options to choose from, and has none")

    colour = standard_colour(entry.colour)
    if entry.colour and colour is None:
        warnings.append(f"{quoted(entry.colour)} is not a colour of the board, so it was ignored")
    question = Question(
        colour=colour or Colour.BLUE,
        text=text,
        answers=accepted,
        decoys=wrong,
        difficulty=_difficulty(entry.difficulty, top_mark, warnings),
        audience=_audience(entry.audience, warnings),
        spoken_text=plain(entry.spoken_question) or wording.blanks_spoken(text),
        spoken_answer=plain(entry.spoken_answer),
        needs_choices=bool(truth or (wrong and wording.needs_options(text, accepted[0]))),
    )
    return Card(question, entry.place, plain(entry.category), pinned=colour is not None)


def _check_size(entry: Entry) -> None:
    lists = (entry.answers, entry.decoys, entry.options)
    if max(map(len, lists)) > MAX_LIST:
        raise _UnplayableError(f"it has more than {MAX_LIST} answers")
    texts = [entry.question, entry.category, entry.spoken_question, entry.spoken_answer]
    if max(map(len, texts + entry.answers + entry.decoys + entry.options)) > MAX_TEXT:
        raise _UnplayableError(f"a text is longer than {MAX_TEXT:,} characters")


def _plain_all(texts: Iterable[str]) -> list[str]:
    return [text for text in map(plain, texts) if text]


def _as_meant(answers: list[str], question: str, warnings: list[str]) -> list[str]:
    meant = []
    for answer in answers:
        mended, warning = figures.as_meant(wording.in_any_order(answer), question)
        meant.append(mended)
        warnings.append(warning)
    return meant


def _distinct(texts: Iterable[str], but: Iterable[str] = ()) -> tuple[str, ...]:
    first_spelling = {text.casefold(): "" for text in but}
    for text in texts:
        first_spelling.setdefault(text.casefold(), text)
    return tuple(filter(None, first_spelling.values()))


def _option_numbering(entries: Iterable[Entry]) -> set[int]:
    """Where the file's option numbers may start (0, 1 or either). Empty if answers are not such numbers."""
    numbered = [
        (int(entry.answers[0]), entry.options)
        for entry in entries
        if entry.options and entry.answers and _SMALL_NUMBER.fullmatch(entry.answers[0])
    ]
    if all(str(number) in options for number, options in numbered):
        return set()
    return {
        start for start in (0, 1) if all(0 <= number - start < len(options) for number, options in numbered)
    }


def _chosen_option(answer: str, written: list[str], numbering: set[int], warnings: list[str]) -> str:
    options = [plain(option) for option in written]
    position = len(options)
    if numbering and _SMALL_NUMBER.fullmatch(answer):
        position = int(answer) - max(numbering)
        if len(numbering) > 1:
            warnings.append(f"the answer {answer} was read as an option's number, counting from 1")
    elif answer.casefold() in map(str.casefold, options):
        return answer
    elif letter := _OPTION_LETTER.fullmatch(answer):
        position = ord(letter[1].lower()) - ord("a")
    if not (0 <= position < len(options) and options[position]):
        raise _UnplayableError(f"the answer {quoted(answer)} is not one of the options")
    return options[position]


def _difficulty(name: str, top_mark: int, warnings: list[str]) -> Difficulty:
    if _SMALL_NUMBER.fullmatch(name):
        return difficulty_on_scale(int(name), top_mark)
    difficulty = difficulty_named(name)
    if name and not difficulty:
        warnings.append(f"the difficulty {quoted(name)} is not easy, medium or hard; read as medium")
    return difficulty or Difficulty.MEDIUM


def _audience(name: str, warnings: list[str]) -> Audience:
    audience = audience_named(name)
    if name and not audience:
        warnings.append(f"the audience {quoted(name)} is not adult or child; read as adult")
    return audience or Audience.ADULT
