"""Verdicts, and what comes of them."""

from collections.abc import Iterator

from voice_tp.deck.question import Question
from voice_tp.english.figures import figures_in
from voice_tp.english.numbers import ORDINALS
from voice_tp.game import board
from voice_tp.game.events import (
    Event,
    GameWon,
    LeftHub,
    LifeLost,
    RollOffTied,
    RollOffWon,
    SentToHub,
    TieBreakBegan,
    WedgeWon,
)
from voice_tp.host.lines.phrasing import listed, number, sentence
from voice_tp.host.lines.questions import with_answer
from voice_tp.host.messages import Cue, Say, Script
from voice_tp.host.state.session import Session

# Lengths with no common factor, so that the pairings vary too.
_RIGHT = ("Yes, {}", "Quite right", "{} it is", "Correct", "Right, {}", "Spot on", "{}. Well done")
_BRISKLY_RIGHT = ("Correct", "Yes", "Spot on", "Right", "{}, yes", "Exactly", "Good")
_WRONG = ("Not this time.", "Sorry.", "Bad luck.", "Afraid not.", "Good try.")
# The first sentence leaves out what was heard, so that the voice can have it ready.
_BRISKLY_WRONG = ("No! Not {}", "Sorry. Not {}", "Nope. Not {}", "Oh! Not {}", "Alas. Not {}")
_REVEAL = ("It's {}", "The answer is {}", "It was {}")
_BRISK_REVEAL = ("It's {}", "It was {}", "It's {}")
_WEDGE = ("That's your {nth} wedge", "Wedge number {count}", "{count} wedges")
_LONGEST_ECHO = 8  # words
PASS = "No problem."
TIME_UP = "Time's up."


def right_answer(question: Question, count: int, *, heard: str = "", is_brisk: bool = False) -> Say:
    true, given = figures_in(question.answers[0]), figures_in(heard)
    if len(true) == 1 and given and true[0] not in given:
        return with_answer("Near enough: it's {}", question)
    wordings = _BRISKLY_RIGHT if is_brisk else _RIGHT
    return with_answer(wordings[count % len(wordings)], question)


def miss(count: int, *, opener: str = "", heard: str = "", is_brisk: bool = False) -> Iterator[Say]:
    echo = heard if len(heard.split()) <= _LONGEST_ECHO else ""
    if is_brisk and echo and not opener:
        yield Say(sentence(_BRISKLY_WRONG[count % len(_BRISKLY_WRONG)].format(echo)))
    elif not (is_brisk and opener == PASS):
        yield Say(opener or _WRONG[count % len(_WRONG)])
        yield from [Say(sentence(f"I heard {echo}"))] if echo else []


def the_answer(question: Question, count: int, *, is_brisk: bool = False) -> Say:
    return with_answer((_BRISK_REVEAL if is_brisk else _REVEAL)[count % len(_REVEAL)], question)


def table_ruled(right: bool) -> str:
    return "Right it is." if right else "Not this time."


def cue_for(right: bool, events: tuple[Event, ...]) -> Cue:
    if not right:
        return Cue.WRONG
    return Cue.FANFARE if any(isinstance(event, WedgeWon) for event in events) else Cue.RIGHT


def tell_event(script: Script, session: Session, event: Event) -> None:
    """`session` is as the event left it."""
    game = session.game
    names = [seat.name for seat in session.seats]
    match event:
        case RollOffTied(players):
            script.say(f"A tie. {listed(names[seat] for seat in players)} roll again.")
        case RollOffWon(player):
            script.say(f"{session.seats[player].doing('starts', 'start')}.")
        case WedgeWon(player, colour, is_stolen):
            script.announce("wedge", player=names[player], category=session.categories[colour])
            if not game.has_every_wedge(game.players[player]):
                held = len(game.players[player].wedges)
                wording = _WEDGE[(held + player) % len(_WEDGE) if held > 1 else 0]
                wording = "Stolen! Your {nth} wedge." if is_stolen else wording
                script.say(sentence(wording.format(nth=ORDINALS[held - 1], count=number(held))))
            elif game.rules.travel_to_hub:
                script.say(f"That's your last wedge, {names[player]}! Now make for the hub.")
            else:
                script.say(f"That's your last wedge, {names[player]}!")
        case SentToHub() if len(game.present) == 1 or game.last_round:
            script.say("Off to the hub.")
        case SentToHub():
            script.say("Off to the hub, for your final next turn.")
        case LeftHub(player):
            spoke = board.sector(game.players[player].space).word
            script.say(f"Step off the hub, down the {spoke} spoke, and land on it again.")
        case TieBreakBegan(players):
            level = "Still level" if game.tie_break and game.tie_break.round else "It's a tie"
            script.say(f"{level}. One question each for {listed(names[seat] for seat in players)}.")
        case LifeLost(player) if not session.finished:
            left = game.lives_left(player)
            script.say(
                {0: f"{session.seats[player].doing('is', 'are')} out.", 1: "Last life."}.get(left)
                or sentence(f"{number(left)} lives left")
            )
        case GameWon(player):
            script.announce("won", player=names[player])
            script.sound(Cue.VICTORY)
            if len(names) > 1:
                script.say(f"{session.seats[player].doing('wins', 'win')} the game!")
