"""Puts a verdict right when the table says that the answer was someone else's, and teaches that voice."""

from voice_tp.game.kinds import Round
from voice_tp.host.lines import disputes as lines
from voice_tp.host.lines import rounds as round_lines
from voice_tp.host.play import round_disputes, rounds, voices
from voice_tp.host.play.answering import take_ruling
from voice_tp.host.play.disputes import side_named, strike_out
from voice_tp.host.play.match import Match
from voice_tp.host.state.session import CardStage
from voice_tp.understanding.acts import Act
from voice_tp.understanding.intent import Asks, Intent
from voice_tp.understanding.slots.people import speaks_of_self


def say_who(match: Match, intent: Intent) -> None:
    """ "That was Tom", or "that wasn't me". An answer counts only for the side that gave it."""
    session, round = match.session, match.position.open_round
    person = next((each for each in voices.everyone(session) if each.name in intent.names), None)
    side, card = side_named(match, intent), round.card if round else match.open_card
    if round and (round.unclaimed or round.card.stage is CardStage.REVEALED):
        rounds.take_name(match, person) if person else rounds.take_reply(match, Intent(Act.NO))
        return
    match.script.reorient()
    if card and card.query and card.stage is not CardStage.REVEALED:
        voices.learn_last_answer(match, person)
        reply = Intent(Act.YES if side == match.seat and card.query.asks is Asks.COMMIT else Act.NO)
        (rounds.take_reply if round else take_ruling)(match, reply)
        return
    played, ruling = session.disputable_round, session.ruling
    go = round_disputes.last_go(session, played) if played else None
    given_to = go.player if go else ruling.attempts[-1].player if ruling else None
    if played and round_disputes.is_settled_by_name(played):  # "that" may be any of the guesses
        match.script.say(round_lines.TO_PLAY_AGAIN)
    elif given_to is None:
        match.script.say(lines.NO_ANSWER_YET)
    elif _is_a_bystanders_denial(match, intent, given_to):
        match.script.say(lines.counted_for(session.seat_of(given_to)))
    else:
        voices.learn_last_answer(match, person)
        if side and side.id == given_to:
            match.script.say(lines.VOICE_NOTED)
        elif go and played:
            round_disputes.reassign(match, played, go, side)
        elif ruling:
            match.script.say(lines.not_theirs(session.seat_of(given_to)))
            strike_out(match, ruling)


def disowns_winning_shout(match: Match, intent: Intent) -> bool:
    """Then somebody else has won, and the host must ask who."""
    round = match.session.disputable_round
    go = round and round.card.question.round is Round.CLUES and round_disputes.last_go(match.session, round)
    return bool(go and go.right and not _is_a_bystanders_denial(match, intent, go.player))


def _is_a_bystanders_denial(match: Match, intent: Intent, given_to: str) -> bool:
    """ "It wasn't me", from someone who was never thought to have said it."""
    side = match.session.side_of(intent.speaker)
    is_denial = intent.act is Act.NOT_ME and speaks_of_self(intent.text)
    return is_denial and side is not None and side.id != given_to
