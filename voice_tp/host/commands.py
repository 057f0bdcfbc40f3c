"""Commands that act on a game in progress."""

from dataclasses import replace
from enum import Enum, auto

from voice_tp.host import disputes, reports
from voice_tp.host.match import Match
from voice_tp.host.phrases import Command


class Then(Enum):
    """How to go back to the prompt."""

    ASK = auto()  # put it in full
    REORIENT = auto()  # the same, after saying whose turn it is
    LISTEN = auto()  # the table still has it in mind


def obey(match: Match, command: Command, *, early: bool) -> Then:
    """`early`: the open question had not been read out yet, so the command is about the one before."""
    about_last = early and match.session.ruling is not None
    card = match.open_card
    match command:
        case Command.MARK_RIGHT | Command.MARK_WRONG if card and (card.revealed or not about_last):
            match.give_verdict(command is Command.MARK_RIGHT)
            return Then.ASK
        case Command.WAS_RIGHT | Command.WAS_WRONG if card and card.revealed:
            match.give_verdict(command is Command.WAS_RIGHT)
            return Then.ASK
        case Command.MARK_RIGHT | Command.WAS_RIGHT | Command.MARK_WRONG | Command.WAS_WRONG:
            ruling = match.session.ruling
            disputes.overrule(match, right=command in (Command.MARK_RIGHT, Command.WAS_RIGHT))
            return Then.REORIENT if match.session.ruling is ruling else Then.ASK
        case Command.UNDO:
            disputes.undo(match)
        case Command.BAD_QUESTION:
            disputes.retire_card(match, just_judged=about_last)
        case Command.REMEMBER:
            disputes.remember_answer(match)
        case Command.WRAP_UP:
            match.wrap_up()
        case Command.SCORE:
            match.script.say(reports.score(match.session))
        case Command.WHERE:
            match.script.say(reports.whereabouts(match.session))
        case Command.CHOICES_ON | Command.CHOICES_OFF:
            _set_multiple_choice(match, command is Command.CHOICES_ON)
            return Then.ASK
    return Then.REORIENT


def _set_multiple_choice(match: Match, wanted: bool) -> None:
    session, card = match.session, match.open_card
    seat = replace(session.seat, multiple_choice=wanted)
    seats = tuple(seat if other is session.seat else other for other in session.seats)
    match.session = replace(session, seats=seats)
    match.memory = match.memory.after_seating(seats)
    match.script.say(f"{'Choices' if wanted else 'No more choices'} for {seat.name}.")
    if wanted and card:
        choices = match.dealer.choices(card.question)
        match.change_card(replace(card, choices=choices))
        if not choices:
            match.script.say("This card has none.")
