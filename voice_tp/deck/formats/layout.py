"""Works out which column of a table holds what."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from voice_tp.deck.entry import Place
from voice_tp.deck.formats.headings import Role, heading_words, role_of
from voice_tp.deck.grades import difficulty_named
from voice_tp.deck.topics import standard_colour, subject_colour
from voice_tp.errors import UserError
from voice_tp.game.kinds import Colour

HEADER_DEPTH = 30  # rows of titles and notes that may stand above the header
_SAMPLE = 200
_QUALIFIED = {
    Role.QUESTION: re.compile(r"(?:question|q)(?: |(?=\d)|$)(.*)|(.*) (?:question|q)"),
    Role.ANSWER: re.compile(r"(?:answer|ans|a)(?: |(?=\d)|$)(.*)|(.*) (?:answer|ans|a)"),
}
_PAIR_WORD = re.compile(r"(?i)^(?:question|q)(?![a-z])[\W_]*|[\s_:-]*(?<![a-z])(?:question|q)\W*$")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Pair:
    """The columns of one question and its answer. A row that is a whole card has six."""

    question: int
    answer: int
    category: str = ""
    colour: str = ""


@dataclass(slots=True)
class Layout:
    pairs: list[Pair]
    width: int
    others: dict[int, Role] = field(default_factory=dict)
    header: int | None = None  # its index among the rows
    guessed: bool = False


def find_header(rows: Sequence[Row]) -> Layout | None:
    for index, row in enumerate(rows[:HEADER_DEPTH]):
        above = rows[index - 1] if index else Row(0, [])
        if layout := _card_header(row, above) or _question_header(row, rows[index + 1 : index + _SAMPLE]):
            layout.header = index
            return layout
    return None


def refuse_half_header(rows: Sequence[Row], place: Place) -> None:
    """A header that lacks one of the two needed columns must not be read as a question."""
    for row in rows[:HEADER_DEPTH]:
        roles = {role_of(cell) for cell in row.cells if len(cell.strip()) > 1} - {None}
        headings = [heading_words(cell) for cell in row.cells]
        for have, lack in (("question", "answer"), ("answer", "question")):
            if have in headings and (row is rows[0] or len(roles) > 1):
                raise UserError(
                    f'{place.at(row.line)}: the header has no "{lack}" column. Give one column that name.'
                )


def guess_layout(rows: Sequence[Row]) -> Layout | None:
    """For a table without a known header, going by what the columns hold."""
    layout = _by_content(rows)
    if layout:
        layout.guessed = True
        first, column = rows[0].cell(layout.pairs[0].question), layout.pairs[0].question
        if len(first.split()) <= 2 and not _asks(first) and _share(rows[1:_SAMPLE], column, _asks) > 0.8:
            layout.header = 0  # in words that are not known here
    return layout


def _by_content(rows: Sequence[Row]) -> Layout | None:
    sample = [row for row in rows[:_SAMPLE] if sum(bool(cell.strip()) for cell in row.cells) > 1]
    if not sample:
        return None
    # A cell that opens with a space is the rest of a sentence, unless nearly every row has one.
    uncut = [row for row in sample if not any(cell.startswith(" ") for cell in row.cells)]
    sample = uncut if len(uncut) >= len(sample) / 5 else sample
    widths = Counter(len(row.cells) for row in sample)
    width = min(widths, key=lambda width: (-widths[width], width))
    columns = [c for c in range(width) if _share(sample, c, bool) > 0.3]
    asking = [c for c in columns if _share(sample, c, _asks) > 0.3]
    if len(asking) > 1 and all(c + 1 in columns and c + 1 not in asking for c in asking):
        return Layout(_card_pairs(asking, [c + 1 for c in asking], [""] * len(asking)), width)
    if len(columns) == 2 * len(Colour):
        return Layout(_card_pairs(columns[::2], columns[1::2], [""] * len(Colour)), width)
    if len(columns) < 2:
        return None
    if len(columns) == 2:
        return Layout([_facing(columns[0], columns[1], sample)], width)

    question = max(asking or columns, key=lambda c: sum(len(row.cell(c)) for row in sample))
    rest = [c for c in columns if c > question] + [c for c in reversed(columns) if c < question]
    others = {c: role for c in rest if (role := _role_by_content(sample, c))}
    answer = next((c for c in rest if c not in others), rest[0])
    others.pop(answer, None)
    if answer in asking:
        return None
    return Layout([Pair(question, answer)], width, others)


def holds_questions(rows: Sequence[Row], pair: Pair) -> bool:
    """Tells a table of questions from one of notes or scores."""
    sample = rows[:_SAMPLE]
    verdicts = _share(sample, pair.answer, lambda cell: cell.lower() in ("true", "false"))
    return _share(sample, pair.question, _asks) + verdicts > 0.3


def _question_header(row: Row, body: Sequence[Row]) -> Layout | None:
    roles = {column: role for column, cell in enumerate(row.cells) if (role := role_of(cell))}
    words = [heading_words(cell) for cell in row.cells]
    question = _first(roles, Role.QUESTION)
    numbered = [c for c, word in enumerate(words) if re.fullmatch(r"answer ?\d+|answer [a-h]", word)]
    answer = _first(roles, Role.CORRECT)
    if answer is not None:
        roles |= dict.fromkeys(numbered, Role.OPTIONS)
        roles |= {c: Role.OPTIONS for c, word in enumerate(words) if word == "answers"}
    elif (answer := _first(roles, Role.ANSWER)) is not None:
        roles |= dict.fromkeys(numbered, Role.OPTIONS if len(numbered) > 2 else Role.ALSO_ACCEPT)
    elif 0 < len(numbered) <= 2:
        answer = numbered[0]
        roles |= dict.fromkeys(numbered, Role.ALSO_ACCEPT)
    elif "a" in words and "b" not in words:
        answer = words.index("a")
    if question is None or answer is None:
        return None
    # "Q" may number the questions, beside a column that holds them.
    candidates = [c for c, role in roles.items() if role is Role.QUESTION]
    question = max(candidates, key=lambda c: sum(len(below.cell(c)) for below in body))
    others: dict[int, Role] = {
        column: role
        for column, role in roles.items()
        if column != answer
        and role not in (Role.QUESTION, Role.ANSWER, Role.CORRECT)
        and (words[column] != "level" or _share(body, column, _is_difficulty) > 0.5)
        and (len(words[column]) > 1 or {"a", "b"} <= set(words))
    }
    pair = _facing(question, answer, body) if words[question] == "term" else Pair(question, answer)
    return Layout([pair], len(row.cells), others)


def _card_header(row: Row, above: Row) -> Layout | None:
    questions, answers = _qualified(row, Role.QUESTION), _qualified(row, Role.ANSWER)
    if len(answers) < 2:
        return None
    if not questions:  # "Geography, Answer, History, Answer"
        questions = {c - 1: of for c, of in answers.items() if c and c - 1 not in answers and row.cell(c - 1)}
    questions = {c: of for c, of in questions.items() if of in answers.values()}
    answers = {c: of for c, of in answers.items() if of in questions.values()}
    if len(questions) < 3 or len(questions) != len(answers):
        return None
    waiting = list(answers)
    partners = []
    for qualifier in questions.values():
        partners.append(next((c for c in waiting if answers[c] == qualifier), waiting[0]))
        waiting.remove(partners[-1])
    grouped = all(above.cell(c) for c in questions)
    written = [_PAIR_WORD.sub("", row.cell(c)) or (above.cell(c) if grouped else "") for c in questions]
    names = ["" if re.fullmatch(r"(?i)q?\W*\d*", name) else name for name in written]
    shared = (Role.DIFFICULTY, Role.AUDIENCE)
    others = {c: role for c, cell in enumerate(row.cells) if (role := role_of(cell)) and role in shared}
    return Layout(_card_pairs(list(questions), partners, names), len(row.cells), others)


def _qualified(row: Row, role: Role) -> dict[int, str]:
    """The columns such as "Blue question" or "Q1", each with what sets it apart."""
    matches = ((c, _QUALIFIED[role].fullmatch(heading_words(cell))) for c, cell in enumerate(row.cells))
    return {column: match[1] or match[2] or "" for column, match in matches if match}


def _card_pairs(questions: list[int], answers: list[int], names: list[str]) -> list[Pair]:
    """Six pairs are in the board's order, unless their names say otherwise."""
    in_order = len(names) == len(Colour) and all(
        not name or (standard_colour(name) is None and len(name) > 1) for name in names
    )
    colours = [colour.word for colour in Colour] if in_order else [""] * len(names)
    return [Pair(*fields) for fields in zip(questions, answers, names, colours, strict=True)]


def _facing(front: int, back: int, rows: Sequence[Row]) -> Pair:
    """Flash cards are asked from the front, unless the back asks or defines."""
    if not rows:
        return Pair(front, back)
    front_asks, back_asks = _share(rows, front, _asks), _share(rows, back, _asks)
    front_words, back_words = (median(len(row.cell(c).split()) for row in rows) for c in (front, back))
    defines = not front_asks and front_words <= 3 and back_words >= 6
    return Pair(back, front) if defines or back_asks > front_asks + 0.3 else Pair(front, back)


def _role_by_content(rows: Sequence[Row], column: int) -> Role | None:
    if _share(rows, column, lambda cell: len(cell) > 1 and difficulty_named(cell) is not None) > 0.7:
        return Role.DIFFICULTY
    if _share(rows, column, lambda cell: subject_colour(cell) is not None or cell in set("GEHAS")) > 0.6:
        return Role.CATEGORY
    return None


def _first(roles: dict[int, Role], wanted: Role) -> int | None:
    return next((column for column, role in roles.items() if role is wanted), None)


def _share(rows: Sequence[Row], column: int, test: Callable[[str], bool]) -> float:
    return sum(test(row.cell(column)) for row in rows) / max(len(rows), 1)


def _asks(cell: str) -> bool:
    return cell.endswith("?")


def _is_difficulty(cell: str) -> bool:
    return not cell or cell.isdigit() or difficulty_named(cell) is not None
