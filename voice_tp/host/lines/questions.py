"""What the host says while a card is open, before its verdict."""

import re
from collections.abc import Iterator, Sequence

from voice_tp.deck.question import Question
from voice_tp.english.numbers import NUMBERS, read_numbers
from voice_tp.english.saying.aloud import spoken_answer
from voice_tp.english.words import split_words
from voice_tp.game.engine import wins_wedge
from voice_tp.game.state import Asking, Stake
from voice_tp.host.lines.phrasing import sentence, short_name
from voice_tp.host.messages import Say
from voice_tp.host.state.seats import Seat
from voice_tp.host.state.session import OpenCard, Session
from voice_tp.understanding.expectation import Expectation

A_LITTLE_MORE = "Can you give me a little more?"
TRY_WITH_CHOICES = "Let's try it with choices."
TOO_LATE = "It's too late to change that answer."
HOW_TO_COMMIT = "Say yes, or no, or another answer."
HOW_TO_SAY_WHICH = "Say the first, the second, or neither."
TABLE_DECIDES = "I can't tell, so the table decides."

_STAKES = {Stake.WEDGE: " for a wedge", Stake.FINAL: " for the game"}
_ARTICLE = re.compile(r"^(?:An?|The|About(?= \d)) ")


def whose(session: Session, asking: Asking) -> str:
    if asking.thief is not None:
        return f"{session.seat.possessive} steal."
    category = short_name(session.categories, asking.colour)
    return f"{session.seat.name}, {category}{_STAKES.get(asking.stake, '')}."


def put(card: OpenCard) -> Iterator[Say]:
    question = card.question
    if question.topic:
        yield Say(sentence(question.topic))
    yield Say(question.text, question.spoken_text)
    if card.choices:
        yield choices(card.choices)


def from_deck(name: str, topic: str) -> str:
    """Stands in for the topic of one of the family's own cards."""
    title = re.sub(r"(?i)^the | (?:deck|quiz|questions|cards)$", "", re.sub(r"[_-]+", " ", name))
    source = f"From the {title[:1].upper()}{title[1:]} deck"
    return topic if topic.startswith(source) else f"{source}: {topic}" if topic else source


def steal(session: Session) -> str:
    asking = session.game.phase
    is_for_wedge = isinstance(asking, Asking) and wins_wedge(session.game, asking)
    return f"{session.seat.name}, {'to steal?' if is_for_wedge else 'any idea?'}"


def choices(texts: Sequence[str]) -> Say:
    def worded(items: Sequence[str]) -> str:
        return sentence(f"{', '.join(items[:-1])}, or {items[-1]}", "?")

    return Say(worded(texts), worded([spoken_answer(text) for text in texts]))


def how_to_answer(expected: Expectation, *, has_hints: bool) -> str:
    if expected.table_judged:
        return "Tell the table your answer, then say: reveal."
    if expected.team:
        return "Talk it over. When you agree, I'll check your answer."
    return "Say your answer, or ask for a hint, or pass." if has_hints else "Say your answer, or pass."


def once_more(*, spoken: bool) -> str:
    return "Sorry, say that once more?" if spoken else "Give me one answer, please."


def for_the_table(seat: Seat, card: OpenCard) -> tuple[Say, ...]:
    allow = f"Will you allow {card.query.answers[0]}?" if card.query else ""
    return with_answer("The card says {}", card.question), Say(
        allow or f"{seat.verb('Was', 'Were')} {seat.name} right?"
    )


def is_that_your_answer(answer: str) -> Say:
    return Say(sentence(f"{answer}: is that your answer?"))


def only_from(seat: Seat) -> str:
    return f"That's for {seat.name} to say."


def which(answers: Sequence[str]) -> Say:
    first, second = map(unmistakably, answers)
    if first and second and first != second:
        return Say(sentence(f"{first[0]}, or {second[0]}?"))
    return Say(sentence(f"{answers[0]}, or {answers[1]}? The first, or the second?"))


def unmistakably(answer: str) -> list[str]:
    """A number digit by digit, as "one five" is for fifteen; nothing for any other answer."""
    numbers = [word.values[0] for word in read_numbers(split_words(answer)) if word.values]
    if len(numbers) != 1 or numbers[0].denominator != 1 or not 9 < numbers[0] < 10_000:
        return []
    digits = " ".join(("oh", *NUMBERS)[int(digit)] for digit in str(numbers[0]))
    return list(dict.fromkeys((digits, digits.replace("oh", "zero"))))


def with_answer(template: str, question: Question) -> Say:
    """`template` has {} where the card's answer goes."""
    shown = question.answers[0]
    said = question.spoken_answer or spoken_answer(shown)

    def worded(answer: str) -> str:
        return sentence(template.format(_ARTICLE.sub(lambda article: article[0].lower(), answer)))

    return Say(worded(shown), worded(said))
