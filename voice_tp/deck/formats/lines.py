"""Reads the plain-text forms: `question*answer` lines, and blocks that open with `#Q` or `Q:`."""

import re
from collections.abc import Iterator
from itertools import islice

from voice_tp.deck.entry import Entry, Found, Place, Problem
from voice_tp.deck.limits import check_lines
from voice_tp.deck.plain_text import quoted
from voice_tp.deck.topics import standard_colour, subject_colour

_QUESTION = re.compile(r"(?:#Q(?:\s|$)|(?:Q|Question) ?\d*[:.)])\s*(.*)", re.IGNORECASE)
_ANSWER = re.compile(r"(?:\^|(?:A|Answer) ?\d*[:.)])\s*(.*)", re.IGNORECASE)
_OPTION = re.compile(r"[A-Z](?:\s+(.*)|$)")
_SPELT_WITH_STARS = re.compile(r"(?<![\w*])[A-Z](?:\*[A-Z]\b){2,}")  # M*A*S*H
_PREFIX = re.compile(r"([^:?\"]{2,30}):\s+(.+)")
_STANDS_ALONE = re.compile(r"\b(?:who|whose|what|which|where|when|how|why|this|name)\b|\?", re.IGNORECASE)
_SAMPLE = 200


def has_blocks(text: str) -> bool:
    lines = [line for _, line in islice(_lines(text), _SAMPLE)]
    return any(map(_QUESTION.match, lines)) and any(map(_ANSWER.match, lines))


def read_blocks(text: str, place: Place) -> Iterator[Found]:
    check_lines(text, "#Q", place.file)
    entry: Entry | None = None
    wording: list[str] = []
    for number, line in _lines(text):
        if opening := _QUESTION.match(line):
            if entry:
                yield _finished(entry, wording)
            entry, wording = Entry(place.at(number)), [opening[1]]
        elif entry and not entry.answers:
            if answer := _ANSWER.match(line):
                entry.answers.append(answer[1])
            else:
                wording.append(line)
        elif entry and (option := _OPTION.match(line)):
            entry.decoys.append(option[1] or "")
        else:
            yield Problem(place.at(number), f"{quoted(line)} belongs to no question", left_out=True)
    if entry:
        yield _finished(entry, wording)


def starred_share(text: str) -> float:
    """The share of lines that a lone star cuts in two."""
    lines = [line for _, line in islice(_lines(text), _SAMPLE)]
    return sum(bool(re.search(r"[^*]\*[^*]", line)) and "**" not in line for line in lines) / max(
        len(lines), 1
    )


def read_starred(text: str, place: Place) -> Iterator[Found]:
    check_lines(text, r"\S", place.file)
    for number, line in _lines(text):
        here = place.at(number)
        masked = _SPELT_WITH_STARS.sub(lambda name: name[0].replace("*", " "), line)
        stars = [star.start() for star in re.finditer(r"\*", masked)]
        if not stars:
            yield Problem(here, f"{quoted(line)} has no * before an answer", left_out=True)
            continue
        if question_end := re.search(r"\?\s*\*", masked):
            stars = [star for star in stars if star >= question_end.start()]
        question, *answers = (line[a + 1 : b] for a, b in zip([-1, *stars], [*stars, None], strict=True))
        if len(stars) > 1 and not question_end:
            yield Problem(here, f"several stars, so the answer was read as {quoted(answers[0])}")
        category, question = _without_category(question)
        yield Entry(here, question, answers, category=category)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    number, position = 1, 0
    for line in re.finditer(r"\S.*", text):
        number += text.count("\n", position, line.start())
        position = line.start()
        yield number, line[0].rstrip()


def _finished(entry: Entry, wording: list[str]) -> Entry:
    entry.question = " ".join(wording)
    return entry


def _without_category(question: str) -> tuple[str, str]:
    """A prefix stays in the question where it is a clue, as in "Films: The Wizard of ____"."""
    found = _PREFIX.fullmatch(question.strip())
    if not found or _STANDS_ALONE.search(found[1]) or subject_colour(found[1]) is None:
        return "", question
    is_label = standard_colour(found[1]) is not None or _STANDS_ALONE.search(found[2])
    return found[1], found[2] if is_label else question
