"""Derives the prompt from the game's phase."""

import re

from voice_tp.deck.question import Question
from voice_tp.game.actions import DIE, Pick, Roll
from voice_tp.game.board import HUB
from voice_tp.game.engine import wedges_on_offer
from voice_tp.game.kinds import Colour
from voice_tp.game.state import Asking, Moving, Over, Picking, Stake
from voice_tp.host import phrases
from voice_tp.host.memory import Memory
from voice_tp.host.messages import Say
from voice_tp.host.moves import MOST_OFFERED, choices_for
from voice_tp.host.preferences import Dice, Preferences
from voice_tp.host.prompt import Kind, Option, Prompt, Reply, confirmation
from voice_tp.host.seats import Seat
from voice_tp.host.session import OpenCard, Session
from voice_tp.host.wording import category_phrases, counted, listed, number, sentence, short_name
from voice_tp.judge.spoken import spoken_answer
from voice_tp.judge.verdict import Card

_ARTICLE = re.compile(r"^(?:An?|The) ")


def prompt_for(session: Session, preferences: Preferences, memory: Memory, *, every_move: bool) -> Prompt:
    name, card = session.seat.name, session.position.card
    match session.game.phase:
        case Moving() as moving:
            return _move(session, moving, every_move)
        case Picking(final):
            return _final_category(session) if final else _hub_category(session)
        case Asking() if card and card.revealed:
            return _table_ruling(session.seat, card.question)
        case Asking() as asking if card:
            return _question(session, asking, card, preferences, memory)
        case Over():
            return confirmation(name, "Play again?")
        case _:
            return _roll(name, preferences.dice)


def roll_line(seat: Seat, moving: Moving) -> str:
    if moving.bonus:
        return f"A bonus move of {counted(moving.steps, 'space')}."
    return f"{seat.doing('rolls', 'roll')} {number(moving.steps)}."


def answer_line(template: str, question: Question) -> Say:
    """`template` has {} where the card's answer goes."""
    shown = question.answers[0]
    said = question.spoken_answer or spoken_answer(shown)

    def worded(answer: str) -> str:
        return sentence(template.format(_ARTICLE.sub(lambda article: article[0].lower(), answer)))

    return Say(worded(shown), worded(said))


def _roll(name: str, dice: Dice) -> Prompt:
    roll = Option(phrases.ROLL, Reply.ROLL)
    if dice is Dice.REAL:
        faces = tuple(
            Option((number(n), f"i rolled a {number(n)}", f"it's a {number(n)}"), Roll(n)) for n in DIE
        )
        return Prompt(
            Kind.ROLL, name, (Say(f"{name}, your roll?"),), faces, (roll,), hint="Say the number on the die."
        )
    return Prompt(Kind.ROLL, name, (Say(f"{name}, your roll."),), (roll,), hint="Say: roll.")


def _move(session: Session, moving: Moving, every_move: bool) -> Prompt:
    name = session.seat.name
    choices = choices_for(session.game, moving, session.categories)
    options = choices.options(every_move=every_move)
    if every_move:
        shown = len(options)
        lines = tuple(Say(f"Option {number(n)}: {option.label}.") for n, option in enumerate(options, 1))
    else:
        shown = len(choices.offered)
        lines = (Say(f"{roll_line(session.seat, moving)} {choices.question()}"),)
    extras = (*options[shown:], Option(phrases.OTHER_OPTIONS, Reply.OTHER_OPTIONS))
    hint = "Say one of my options, or you pick, or other options."
    return Prompt(Kind.MOVE, name, lines, options[:shown], extras, hint=hint)


def _by_record(session: Session) -> list[Colour]:
    """The current player's categories, strongest first."""
    results = [result for result in session.position.results if result.seat == session.game.turn]
    return sorted(Colour, key=lambda colour: sum(-1 if r.right else 1 for r in results if r.colour is colour))


def _category(session: Session, line: str, order: list[Colour]) -> Prompt:
    options = tuple(
        Option(
            (*category_phrases(session.categories, colour), *(() if n else phrases.YOU_PICK)),
            Pick(colour),
            session.categories[colour],
        )
        for n, colour in enumerate(order)
    )
    hint = f"Say {listed((short_name(session.categories, colour) for colour in order), 'or')}."
    return Prompt(Kind.CATEGORY, session.seat.name, (Say(line),), options, hint=hint)


def _hub_category(session: Session) -> Prompt:
    needed = wedges_on_offer(session.game, HUB)
    order = sorted(_by_record(session), key=lambda colour: colour not in needed)
    names = [short_name(session.categories, colour) for colour in order]
    line = f"Pick any category, {session.seat.name}."
    if 0 < len(needed) <= MOST_OFFERED:
        line += f" You need {listed(names[: len(needed)])}."
    elif 0 < len(needed) < len(Colour):
        line += f" You already have {listed(names[len(needed) :])}."
    return _category(session, line, order)


def _final_category(session: Session) -> Prompt:
    others = [seat.name for seat in session.seats if seat != session.seat]
    who = others[0] if len(others) == 1 else "Everyone else"
    line = f"{session.seat.possessive} final question. {who}, choose the category."
    return _category(session, line, _by_record(session)[::-1])


def _table_ruling(seat: Seat, question: Question) -> Prompt:
    lines = (answer_line("The card says {}", question), Say(f"{seat.verb('Was', 'Were')} {seat.name} right?"))
    # Not "right", which people say to mean nothing.
    options = (Option((*phrases.NO, "wrong"), Reply.NO), Option((*phrases.YES, "correct"), Reply.YES))
    return Prompt(Kind.CONFIRM, seat.name, lines, options, hint="Say yes or no.", question=question.text)


def _question(
    session: Session, asking: Asking, card: OpenCard, preferences: Preferences, memory: Memory
) -> Prompt:
    seat, question, rules = session.seat, card.question, session.game.rules
    lines = [Say(question.text, question.spoken_text)]
    options = tuple(Option((choice, *phrases.by_number(n)), choice) for n, choice in enumerate(card.choices))
    if card.choices:
        lines.append(choices_line(card.choices))
    extras: tuple[Option, ...] = ()
    if preferences.table_judged:
        extras = (Option(phrases.REVEAL, Reply.REVEAL),)
        hint = "Tell the table your answer, then say: reveal."
    elif seat.team:
        hint = "Talk it over, then say final answer, and your answer."
    else:
        hint = "Say your answer, or pass."
    stake = {Stake.WEDGE: " for a wedge", Stake.FINAL: " for the game"}.get(asking.stake, "")
    answers = (*question.answers, *memory.learned.get(question.key, ()))
    return Prompt(
        Kind.ANSWER,
        seat.name,
        tuple(lines),
        options,
        extras,
        context=f"{seat.name}, {short_name(session.categories, asking.colour)}{stake}.",
        for_the_game=asking.stake in (Stake.FINAL, Stake.TIE_BREAK),
        hint=hint,
        question=question.text,
        card=Card(question.text, answers, question.decoys, rules.exact_answers, question.spoken_answer),
        listens_for_answer=not preferences.table_judged,
        team=seat.team,
        seconds=rules.answer_seconds,
    )


def choices_line(choices: tuple[str, ...]) -> Say:
    def worded(items: list[str]) -> str:
        return sentence(f"{', '.join(items[:-1])}, or {items[-1]}", "?")

    return Say(worded(list(choices)), worded([spoken_answer(choice) for choice in choices]))
