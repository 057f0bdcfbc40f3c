"""Splits a cell that holds a list, such as the alternatives or the decoys."""

import ast
import re
import warnings
from collections.abc import Sequence

from voice_tp.deck.limits import MAX_TEXT

_BETWEEN_SEMICOLONS = re.compile(r"(?:&#?\w{1,30};|[^;])+")  # an entity's semicolon parts nothing


def list_mark(cells: Sequence[str]) -> str:
    """What parts the items in a column: the clearest mark in it, but a comma only if that is the habit."""
    filled = [cell for cell in cells if cell]
    for mark, share in (("|", 0), ("\n", 0), (";", 0), (", ", 0.49), (" / ", 0.49)):
        if sum(len(_parts(cell, mark)) > 1 for cell in filled) > share * len(filled):
            return mark
    return "|"


def items(cell: str, mark: str) -> list[str]:
    return _literal(cell) or _parts(cell, mark)


def _parts(cell: str, mark: str) -> list[str]:
    parts = _BETWEEN_SEMICOLONS.findall(cell) if mark == ";" else cell.split(mark)
    return [part.strip() for part in parts if part.strip()] or [cell]


def _literal(cell: str) -> list[str]:
    """A list as a script writes it into a cell: ['Ann', "Bob's"]."""
    if not cell.startswith(("['", '["')) or len(cell) > MAX_TEXT:
        return []
    try:
        with warnings.catch_warnings(action="ignore"):  # of stray backslashes
            value = ast.literal_eval(cell)
    except (ValueError, SyntaxError, TypeError, RecursionError):
        return []
    return [str(item) for item in value] if isinstance(value, list) else []
