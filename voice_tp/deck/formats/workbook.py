"""Reads xlsx workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time
from fractions import Fraction
from typing import Any

from voice_tp.deck.entry import Entry, Found, Place, Problem
from voice_tp.deck.figures import month_name
from voice_tp.deck.formats.guessing import holds_questions
from voice_tp.deck.formats.layout import Row
from voice_tp.deck.formats.table import read_table, table_layout
from voice_tp.deck.limits import MAX_COLUMNS, MAX_UNPACKED_MB, MB, check_count
from voice_tp.deck.plain_text import plain
from voice_tp.errors import UserError

_LAST_ROW = 1_048_576
_FORMAT_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')


def read_workbook(data: bytes, place: Place) -> Iterator[Found]:
    sheets, hidden = _load(data, place)
    yield from (Problem(sheet, "the sheet is hidden", left_out=True) for sheet in hidden)
    tables = []
    for sheet, rows in sheets:
        try:
            layout = table_layout(rows, sheet)
        except UserError as error:
            if len(sheets) == 1:
                raise
            yield Problem(sheet, str(error).removeprefix(str(sheet)).lstrip(",: "), left_out=True)
            continue
        if len(sheets) == 1 or layout.header is not None or holds_questions(rows, layout.pairs[0]):
            tables.append(read_table(rows, layout, sheet))
        else:
            yield Problem(sheet, 'no "question" and "answer" header', left_out=True)
    for table in tables:
        for item in table:
            is_named = len(tables) > 1 and not re.fullmatch(r"[^\W\d]+\d+", item.place.sheet)  # not "Sheet2"
            if isinstance(item, Entry) and is_named:
                item.category = item.category or item.place.sheet
            yield item


def _load(data: bytes, place: Place) -> tuple[list[tuple[Place, list[Row]]], list[Place]]:
    """The sheets that hold anything, and the hidden ones."""
    import openpyxl

    try:
        _check_size(data, place)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions that do not matter here
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            places = {sheet: Place(place.file, sheet=plain(sheet.title)) for sheet in book.worksheets}
            hidden = [places.pop(sheet) for sheet in book.worksheets if sheet.sheet_state != "visible"]
            sheets = [(where, list(_rows(sheet))) for sheet, where in places.items()]
    except UserError:
        raise
    except Exception as error:  # a damaged workbook fails in openpyxl with nearly any exception
        raise UserError(f"{place} is damaged, or is not an xlsx workbook. Save it as xlsx or CSV.") from error
    return [(sheet, rows) for sheet, rows in sheets if rows], hidden


def _check_size(data: bytes, place: Place) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than a part declares.
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MB * MB:
            raise UserError(f"{place} unpacks to more than the limit of {MAX_UNPACKED_MB} MB. Split it.")
        rows = 0
        for name in archive.namelist():
            with archive.open(name) as part:
                while block := part.read(MB):
                    rows += block.count(b"</row>") + block.count(b":row>")
                    check_count(rows - 1, place.file)


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs declare a wrong size
    for number, cells in enumerate(sheet.iter_rows(max_row=_LAST_ROW, max_col=MAX_COLUMNS), 1):
        filled = {column: cell for column, cell in enumerate(cells) if cell.value is not None}
        texts = [""] * (max(filled, default=-1) + 1)
        for column, cell in filled.items():
            texts[column] = _shown(cell.value, cell.number_format)
        if any(text.strip() for text in texts):
            yield Row(number, texts)


def _shown(value: object, number_format: str) -> str:
    """A cell as its writer saw it."""
    if isinstance(value, str | bool):
        return str(value)
    codes = _FORMAT_LITERALS.sub("", number_format).lower().partition(";")[0]
    if isinstance(value, int | float):
        return _number(value, codes, number_format)
    if isinstance(value, date):
        return _date(value, codes)
    if isinstance(value, time):
        return f"{value.hour}:{value:%M:%S}".removesuffix(":00")
    return str(value)


def _number(value: float, codes: str, number_format: str) -> str:
    if "%" in codes:
        return f"{value * 100:.12g}%"
    if "/" in codes:
        whole, part = divmod(Fraction(abs(value)).limit_denominator(999), 1)
        return "-" * (value < 0) + " ".join(str(term) for term in (whole, part) if term) or "0"
    digits = str(value) if isinstance(value, int) else f"{value:.15g}"
    if re.fullmatch("0+", codes):
        return digits.zfill(len(codes))
    currency = re.search(r"[£€¥]|(?<!\[)\$", number_format)
    if not currency:
        return digits
    return f"{currency[0]}{value:.2f}" if re.search(r"\.\d$", digits) else f"{currency[0]}{digits}"


def _date(value: date, codes: str) -> str:
    if "d" in codes and "y" not in codes:
        return f"{value.day}-{month_name(value)[:3]}"  # as in a CSV file, for `figures` to judge
    if "d" not in codes and "m" in codes and "y" in codes:
        return f"{month_name(value)} {value.year}"
    # An earlier one may be a typed year: see `figures`.
    if "d" not in codes and "y" in codes and value.year > 1905:
        return str(value.year)
    has_time = isinstance(value, datetime) and "h" in codes and value.time() != time()
    return f"{value:%Y-%m-%d %H:%M}" if has_time else f"{value.year:04}-{value.month:02}-{value.day:02}"
