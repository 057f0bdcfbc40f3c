"""From a judgement to a verdict, by way of a second try or a follow-up where one is due."""

from dataclasses import replace

from voice_tp.host import narration
from voice_tp.host.match import Match
from voice_tp.host.messages import Said, Say, Source
from voice_tp.host.prompts import choices_line
from voice_tp.host.session import OpenCard
from voice_tp.judge.answers import judge, judge_follow_up
from voice_tp.judge.verdict import Card, Judgement, Verdict


def judgement_of(said: Said, card: Card, open_card: OpenCard) -> Judgement:
    judgement = said.judgement or judge(card, said.text)
    heard_clearly = said.judgement is None or judgement.verdict is not Verdict.UNSURE
    if open_card.first_part and heard_clearly and judgement.verdict is not Verdict.RIGHT:
        return judge_follow_up(card, open_card.first_part, said.text)
    return judgement


def settle(match: Match, judgement: Judgement, source: Source) -> tuple[Say, ...] | None:
    """Returns what to say to keep the same question open, or None when play has moved on."""
    card = match.open_card
    assert card is not None
    if not judgement.attempt:
        return () if source is Source.VOICE else (Say("Take your time."),)
    if judgement.verdict is Verdict.UNSURE:
        _announce(match, judgement)
        return _mishear(match, card, judgement, source)
    if judgement.verdict is Verdict.INCOMPLETE and not card.first_part:
        _announce(match, judgement)
        match.change_card(replace(card, first_part=judgement.heard))
        return (Say(judgement.follow_up or "Can you give me a little more?"),)
    if judgement.passed:
        match.give_verdict(False, opener=narration.PASS)
    else:
        match.give_verdict(judgement.verdict is Verdict.RIGHT, heard=judgement.heard)
    return None


def _announce(match: Match, judgement: Judgement) -> None:
    match.script.announce("verdict", player=match.session.seat.name, verdict=judgement.verdict.value)


def _mishear(match: Match, card: OpenCard, judgement: Judgement, source: Source) -> tuple[Say, ...] | None:
    if card.mishearings == 0:
        match.change_card(replace(card, mishearings=1))
        again = "Sorry, say that once more?" if source is Source.VOICE else "Give me one answer, please."
        return (Say(judgement.follow_up or again),)
    choices = match.dealer.choices(card.question)
    if match.session.seat.child and choices and not card.choices:
        match.change_card(replace(card, choices=choices, mishearings=0))
        return Say("Let's try it with choices."), choices_line(choices)
    match.script.say("I can't tell, so the table decides.")
    match.reveal()
    return None
