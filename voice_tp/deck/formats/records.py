"""Reads a question given as named fields, as in JSON and YAML."""

from collections.abc import Mapping

from voice_tp.deck.entry import Entry, Found, Place, Problem
from voice_tp.deck.formats.headings import Role, fill, role_of


def read_record(record: Mapping[str, object], place: Place) -> Found:
    entry = Entry(place, multiple_choice=record.get("type") == "multiple")  # as Open Trivia DB marks it
    roles = {name: role for name in record if (role := role_of(name))}
    if Role.OPTIONS in roles.values() and "a" in roles and "b" not in roles:
        roles["a"] = Role.ANSWER
    keys = [name for name, role in roles.items() if role in (Role.ANSWER, Role.CORRECT)]
    # Beside a field that gives the right one, "answers" are the options.
    for name in keys if len(keys) > 1 else ():
        if roles[name] is Role.ANSWER and isinstance(record[name], list | dict):
            roles[name] = Role.OPTIONS
    for name, role in roles.items():
        values = texts(record[name])
        if values is None:
            return Problem(place, f'its "{role}" is not text or a list of texts', left_out=True)
        fill(entry, role, values)
    if not any(role in (Role.ANSWER, Role.CORRECT) for role in roles.values()):
        fill(entry, Role.ANSWER, [])
    return entry


def texts(value: object) -> list[str] | None:
    """A field's values, or None if they are nested more deeply than a list."""
    if isinstance(value, dict):
        if label := next((name for name in ("text", "title", "name") if name in value), None):
            value = value[label]
        elif all(len(name) == 1 for name in value):
            value = list(value.values())  # options by letter
        else:
            return None
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, list | dict) for item in items):
        return None
    return [str(item).strip() for item in items if item is not None]
