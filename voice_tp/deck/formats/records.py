"""Reads a question given as named fields, as in JSON and YAML."""

from collections.abc import Mapping

from voice_tp.deck.entry import Entry, Found, Place, Problem
from voice_tp.deck.formats.headings import Role, fill, role_of


def read_record(record: Mapping[str, object], place: Place) -> Found:
    entry = Entry(place)
    roles = {name: role for name in record if (role := role_of(name))}
    if Role.OPTIONS in roles.values() and "a" in roles and "b" not in roles:
        roles["a"] = Role.ANSWER
    has_correct = Role.CORRECT in roles.values()
    fields = []
    for name, role in roles.items():
        values = texts(record[name])
        if values is None:
            return Problem(place, f'its "{role}" is not text or a list of texts', left_out=True)
        fields.append((Role.OPTIONS if has_correct and role is Role.ANSWER else role, values))
    if not any(role in (Role.ANSWER, Role.CORRECT) for role, _ in fields):
        fields.append((Role.ANSWER, []))
    for role, values in fields:
        fill(entry, role, values)
    return entry


def texts(value: object) -> list[str] | None:
    """A field's values, or None if they are nested more deeply than a list."""
    if isinstance(value, dict):
        if "text" not in value and not all(len(name) == 1 for name in value):
            return None
        value = value.get("text", list(value.values()))  # {"text": ...}, or options by letter
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, list | dict) for item in items):
        return None
    return [str(item).strip() for item in items if item is not None]
