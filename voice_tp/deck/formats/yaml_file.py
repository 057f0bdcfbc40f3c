"""Reads YAML: Red's trivia lists, in which each question is a key above its answers, or a list of records.

Only the document's nodes are read. Nothing is constructed, so no tag is obeyed, and `No` or `007` stay
as they were written.
"""

from collections.abc import Iterator

import yaml

from voice_tp.deck.entry import Entry, Found, Place, Problem
from voice_tp.deck.formats.headings import Role, role_of
from voice_tp.deck.formats.records import read_record, texts
from voice_tp.deck.limits import MAX_LIST, MAX_PARTS, check_count, check_lines
from voice_tp.deck.plain_text import quoted, without_controls
from voice_tp.errors import UserError

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_SETTINGS = ("AUTHOR", "CONFIG", "DESCRIPTION", "$SCHEMA")
_DEEPEST = 20


def read_yaml(text: str, place: Place) -> Iterator[Found]:
    check_lines(text, r"[^\s#-]", place.file)
    text = without_controls(text).replace("\v", " ").replace("\f", " ")  # YAML allows neither
    try:
        _check_shape(text, place)
        documents = list(yaml.compose_all(text, _LOADER))
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        where = place.at(min(mark.line + 1, text.rstrip().count("\n") + 1) if mark else 0)
        raise UserError(
            f"{where}: not valid YAML ({error.problem}). A text with a colon needs quotes."
        ) from error
    for document in documents:
        if not isinstance(document, yaml.MappingNode):
            yield from _records(document, place)
            continue
        for key, value in document.value:
            question, here = str(_value(key)), place.at(key.start_mark.line + 1)
            if question.upper() in _SETTINGS:
                continue
            if role_of(question) is Role.QUESTION and not question.endswith("?"):
                yield from _records(value, place)
            elif (answers := texts(_value(value))) is not None and isinstance(key, yaml.ScalarNode):
                yield Entry(here, question, answers)
            else:
                cause = f"{quoted(question)} has no plain list of answers; put quotes round any with a colon"
                yield Problem(here, cause, left_out=True)


def _check_shape(text: str, place: Place) -> None:
    """Composing recurses, so depth is checked on the stream of events first."""
    depth = top_level = 0
    for parts, event in enumerate(yaml.parse(text, _LOADER)):
        top_level += depth == 1
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _DEEPEST:
            raise UserError(f"{place} is nested too deeply to be a list of questions.")
        check_count(max(top_level // 2, parts // MAX_PARTS), place.file)


def _records(node: yaml.Node, place: Place) -> Iterator[Found]:
    for item in node.value if isinstance(node, yaml.SequenceNode) else [node]:
        here = place.at(item.start_mark.line + 1)
        if isinstance(record := _value(item), dict):
            yield read_record(record, here)
        elif record:
            yield Problem(here, "not a question with its answers", left_out=True)


def _value(node: yaml.Node, depth: int = 2) -> object:
    """Depth and length are cut short, since aliases can make a small file endless."""
    if isinstance(node, yaml.ScalarNode):
        return "" if node.value in ("~", "null") and not node.style else node.value
    items = node.value[: MAX_LIST + 1] if depth else []
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, 0) for item in items]
    return {str(_value(key, 0)): _value(item, depth - 1) for key, item in items}
