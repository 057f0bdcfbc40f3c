"""Undoes what spreadsheets do to years and dates."""

import re
from datetime import date

_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_DAY_ZERO = date(1899, 12, 30)
_LIKELY_YEARS = range(1000, 2101)
_MIDNIGHT = r"(?:[ T](?:0?0:00(?::00)?|12:00(?::00)? AM))?"
_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)" + _MIDNIGHT)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})" + _MIDNIGHT)
_YEAR_AS_NUMBER = re.compile(r"([12])[, ]?(\d{3})(?:[.,]00?)?")
_ASKS_YEAR = re.compile(r"\b(?:what|which|the|this) year\b|^year\b", re.IGNORECASE)
_ASKS_DAY = re.compile(r"\b(?:date|day|birthday)\b", re.IGNORECASE)
_ASKS_WHEN = re.compile(r"^when\b|\b(?:what|which) date\b", re.IGNORECASE)


def month_name(day: date) -> str:
    return _MONTHS[day.month - 1]  # not strftime, which follows the locale


def as_meant(answer: str, question: str) -> tuple[str, str]:
    """The answer as its writer meant it, and a warning if that took a guess."""
    if not answer[:1].isdigit():
        return answer, ""
    asks_year = bool(_ASKS_YEAR.search(question))
    if asks_year and (number := _YEAR_AS_NUMBER.fullmatch(answer)):
        return number[1] + number[2], ""
    if re.fullmatch(r"[1-5]\d{4}", answer) and (asks_year or _ASKS_WHEN.search(question)):
        return answer, f"{answer} may be a date that the spreadsheet saved as a count of days"
    readings = _dates(answer)
    if not readings:
        return answer, ""
    if asks_year or not _ASKS_DAY.search(question):
        # A year typed into a cell formatted for dates is taken as a count of days: 1969 is 22 May 1905.
        years = [count for day in readings if (count := (day - _DAY_ZERO).days) in _LIKELY_YEARS]
        new_year = (readings[0].month, readings[0].day) == (1, 1)
        if len(years) == 1 and not new_year:
            return str(
                years[0]
            ), f"the date {answer} is how a spreadsheet shows {years[0]}; read as that year"
        if asks_year or new_year:
            year = str(readings[0].year)
            return year, "" if asks_year else f"the date {answer} was read as the year {year}"
    if len(readings) > 1:
        return answer, f"{answer} could have the day or the month first; write the month's name"
    return f"{readings[0].day} {month_name(readings[0])} {readings[0].year}", ""


def _dates(text: str) -> list[date]:
    if found := _YEAR_FIRST.fullmatch(text):
        orders = {(int(found[1]), int(found[3]), int(found[4]))}
    elif found := _YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        orders = {(year, first, second), (year, second, first)}
    else:
        return []
    return [day for order in sorted(orders) if (day := _date(*order))]


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
