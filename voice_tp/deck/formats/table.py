"""Reads the rows of a table, from a text file or a workbook."""

import re
from collections.abc import Iterator, Sequence

from voice_tp.deck.entry import Entry, Found, Place, Problem
from voice_tp.deck.formats.headings import Role, fill
from voice_tp.deck.formats.layout import Layout, Row, find_header, guess_layout, refuse_half_header
from voice_tp.deck.formats.stray_separators import Mender
from voice_tp.deck.plain_text import quoted
from voice_tp.deck.topics import standard_colour
from voice_tp.errors import UserError

_LISTS = (Role.ALSO_ACCEPT, Role.DECOYS, Role.OPTIONS)
_BETWEEN_SEMICOLONS = re.compile(r"(?:&#?\w{1,30};|[^;])+")  # an entity's semicolon parts nothing


def table_layout(rows: Sequence[Row], place: Place) -> Layout:
    if layout := find_header(rows):
        return layout
    refuse_half_header(rows, place)
    if layout := guess_layout(rows):
        return layout
    raise UserError(
        f'{place} has no questions in a known form. It needs the columns "question" and "answer".'
    )


def read_table(rows: Sequence[Row], layout: Layout, place: Place, separator: str = "") -> Iterator[Found]:
    """A text file gives its `separator`, which may also stand unquoted inside a text."""
    header = Row(0, []) if layout.header is None else rows[layout.header]
    for row in rows[: layout.header or 0]:
        if any(cell.rstrip().endswith("?") for cell in row.cells):
            yield Problem(place.at(row.line), "it stands above the header", left_out=True)
    body = [row for row in rows if row.line > header.line and row.cells != header.cells]
    if separator:
        body, problems = _mended(body, layout, place, separator)
        yield from problems
    if remark := _columns_remark(body, header, layout):
        yield Problem(place.at(header.line), remark)

    marks = _list_marks(body, layout)
    column = next((c for c, role in layout.others.items() if role is Role.CATEGORY), None)
    grouped_by = column if column is not None and _is_named_once_a_group(body, column) else None
    if grouped_by is not None:
        yield Problem(place.at(header.line), "an empty category was read as the one above it")
    section = ""
    for row in body:
        filled = [cell.strip() for cell in row.cells if cell.strip()]
        if column is None and len(filled) == 1 and standard_colour(filled[0]) is not None:
            section = filled[0]
            continue
        if grouped_by is not None:
            section = row.cell(grouped_by) or section
        yield from _entries(row, layout, place.at(row.line), marks, section)


def _is_named_once_a_group(rows: Sequence[Row], column: int) -> bool:
    """As merged cells leave it."""
    names = [name for row in rows if (name := row.cell(column))]
    return 1 < len(names) == len(set(names)) <= len(rows) / 2 and bool(rows[0].cell(column))


def _mended(rows: list[Row], layout: Layout, place: Place, separator: str) -> tuple[list[Row], list[Problem]]:
    mender = Mender(rows, layout, separator)
    mended = [Row(row.line, mender.mended(row.cells)) for row in rows]
    too_long = {row.line for row in mended if any(cell.strip() for cell in row.cells[layout.width :])}
    if len(too_long) > max(2, 0.8 * len(rows)):
        too_long.clear()  # it is the header that is short of a name
    mark = "tab" if separator == "\t" else f'"{separator}"'
    problems = []
    for row, written in zip(mended, rows, strict=True):
        if row.line in too_long:
            cause = f"{len(row.cells)} fields, not {layout.width}; put quotes round a text that has a {mark}"
            problems.append(Problem(place.at(row.line), cause, left_out=True))
        elif row != written:
            problems.append(Problem(place.at(row.line), f"an unquoted {mark} was read as part of the text"))
    return [row for row in mended if row.line not in too_long], problems


def _entries(row: Row, layout: Layout, place: Place, marks: dict[int, str], section: str) -> Iterator[Entry]:
    for pair in layout.pairs:
        question, answer = row.cell(pair.question), row.cell(pair.answer)
        if len(layout.pairs) > 1 and not question and not answer:
            continue
        entry = Entry(place, question, category=pair.category or section, colour=pair.colour)
        fill(entry, Role.ANSWER, _split(answer, "|"))
        for column, role in layout.others.items():
            cell, mark = row.cell(column), marks.get(column)
            # Beside the answer "Paris, Texas", a comma in a decoy is part of the name.
            fill(entry, role, _split(cell, mark) if mark and (mark == "|" or mark not in answer) else [cell])
        yield entry


def _split(cell: str, mark: str) -> list[str]:
    parts = _BETWEEN_SEMICOLONS.findall(cell) if mark == ";" else cell.split(mark)
    return [part.strip() for part in parts if part.strip()] or [cell]


def _list_marks(rows: Sequence[Row], layout: Layout) -> dict[int, str]:
    """What parts the items in each column that holds a whole list: a bar, unless the file never uses one."""
    roles = list(layout.others.values())
    columns = [c for c, role in layout.others.items() if role in _LISTS and roles.count(role) == 1]
    if any("|" in row.cell(column) for row in rows for column in columns):
        return dict.fromkeys(columns, "|")
    marks = {}
    for column in columns:
        cells = [cell for row in rows if (cell := row.cell(column))]
        usual = (m for m in (";", ", ") if sum(len(_split(cell, m)) > 1 for cell in cells) >= len(cells) / 2)
        marks[column] = next(usual, "|")
    return marks


def _columns_remark(rows: Sequence[Row], header: Row, layout: Layout) -> str:
    used = {*layout.others, *(column for pair in layout.pairs for column in (pair.question, pair.answer))}
    filled = {column for row in rows for column, cell in enumerate(row.cells) if cell.strip()}
    unused = [quoted(header.cell(c)) if header.cell(c) else str(c + 1) for c in sorted(filled - used)]
    remarks = [f"columns not used: {', '.join(unused)}"] if unused else []
    if layout.guessed:
        questions = ", ".join(str(pair.question + 1) for pair in layout.pairs)
        answers = ", ".join(str(pair.answer + 1) for pair in layout.pairs)
        others = "".join(f", {column + 1} as {role}" for column, role in layout.others.items())
        guess = f"so column {questions} was read as question, {answers} as answer{others}"
        remarks.insert(0, f'no header names "question" and "answer", {guess}')
    return "; ".join(remarks)
