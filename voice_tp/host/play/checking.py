"""The three questions that the host may ask about an answer before it rules, and the replies to them.

Each is kept on the open card, so it is saved and undone like any other step.
"""

from dataclasses import replace

from voice_tp.host.lines import housekeeping
from voice_tp.host.messages import Say
from voice_tp.host.play.match import Match
from voice_tp.host.state.session import CardStage, Query
from voice_tp.understanding.intent import Asks, Intent


def ask(match: Match, intent: Intent) -> None:
    card = match.open_card
    assert card and intent.asks and intent.judgement
    query = Query(intent.asks, intent.alternatives or (intent.judgement.heard,))
    if card.query is None:
        match.checkpoint("answer", match.seat)
    answerers = match.evening.prompt.expectation.answerers
    if answerers and intent.speaker not in ("", *answerers):  # or the heckler would reply
        match.script.say(f"{match.seat.name}?")
    if intent.asks is Asks.TABLE:  # this question reads the card out
        match.spoil(card)
        card = replace(card, stage=CardStage.REVEALED)
    match.change_card(replace(card, query=query))


def withdraw(match: Match) -> None:
    """The player has said no, so the question is theirs again."""
    assert match.open_card
    match.change_card(replace(match.open_card, query=None))
    match.script.listen(Say(housekeeping.TAKE_YOUR_TIME))
