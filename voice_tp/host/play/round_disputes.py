"""Disputes of a round. One go is changed, and the round is played again from its start, in silence."""

from collections.abc import Iterable
from dataclasses import replace

from voice_tp.game.actions import Begin
from voice_tp.game.company import with_changes_since, with_company_of
from voice_tp.game.engine import apply, is_legal
from voice_tp.game.kinds import Round
from voice_tp.host.lines import disputes as lines
from voice_tp.host.lines import rounds as round_lines
from voice_tp.host.play import rounds
from voice_tp.host.play.match import Match
from voice_tp.host.state.seats import Seat
from voice_tp.host.state.session import CardStage, Go, GoKind, Session, TableRound


def is_settled_by_name(round: TableRound) -> bool:
    """Whether it has no verdicts to turn round, so that a protest must say who won."""
    return round.is_over and (
        round.card.question.round is Round.CLOSEST or round.card.stage is CardStage.REVEALED
    )


def overrule(match: Match, round: TableRound, claimant: Seat | None, *, right: bool) -> None:
    match.script.reorient()
    calls = [at for at, go in enumerate(round.goes) if go.kind is GoKind.CALL and go.player]
    calls = [at for at in calls if claimant is None or round.goes[at].player == claimant.id]
    disputed = [at for at in calls if round.goes[at].right != right][-1:]
    if is_settled_by_name(round) and claimant and right:
        match.checkpoint(lines.CORRECTION)
        played = (go for go in round.goes if go.kind is GoKind.GUESS)
        _play_again(match, round, [*played, Go(GoKind.AWARD, claimant.id)])
    elif is_settled_by_name(round):
        match.script.say(round_lines.TO_PLAY_AGAIN)
    elif not disputed:
        match.script.say(lines.already_counted(right) if calls else lines.NO_ANSWER_YET)
    else:
        go = replace(round.goes[disputed[0]], right=right)
        seat = match.session.seat_of(go.player)
        match.checkpoint(lines.CORRECTION)
        match.script.say(lines.overruled(seat, right))
        match.script.announce("verdict", player=seat.name, verdict="right" if right else "wrong")
        _play_again(match, round, (go if at == disputed[0] else each for at, each in enumerate(round.goes)))


def last_go(session: Session, round: TableRound) -> Go | None:
    """None once it has been struck out, so that two protests about it do not cost the go before as well."""
    if session.checkpoints and session.checkpoints[-1].what == lines.STRIKING_OUT:
        return None
    return next((go for go in reversed(round.goes) if go.player and go.kind is not GoKind.AWARD), None)


def reassign(match: Match, round: TableRound, go: Go, seat: Seat | None) -> None:
    """The go was someone else's. A shout becomes theirs, and anything else is struck out."""
    is_shout = round.card.question.round is Round.CLUES
    instead = [replace(go, player=seat.id)] if seat and is_shout else []
    match.checkpoint(lines.CORRECTION if instead else lines.STRIKING_OUT)
    match.script.reorient()
    if not is_shout:
        match.script.say(lines.not_theirs(match.session.seat_of(go.player)))
    _play_again(match, round, (new for each in round.goes for new in (instead if each is go else [each])))


def start_again(match: Match, round: TableRound) -> None:
    """Winds the game back to where the round was due, with the people who are there now."""
    later = match.game
    if lost := lines.prizes_lost(later, round.before.game):
        match.script.say(lines.taken_back(lost))
    if not match.position.open_round:
        match.take_back_card()
    game, _ = with_company_of(with_changes_since(round.before.game, later), later)
    match.position = replace(round.before, game=game)


def _play_again(match: Match, round: TableRound, goes: Iterable[Go]) -> None:
    start_again(match, round)
    game, events = apply(match.game, Begin(round.card.question.round))
    match.position = replace(match.position, game=game, round=round)
    # Only a list can go on once its end has been announced, as only part of it has been read out.
    is_spent = round.is_over and round.card.question.round is not Round.LIST
    kept: list[Go] = []
    for go in (*goes, *[Go(GoKind.AWARD)] * is_spent):
        if match.position.open_round and is_legal(match.game, action := rounds.action_for(match.session, go)):
            events += match.act(action)
            kept.append(go)
        elif go.item is not None:  # it has been said aloud, so it is no longer there to be named
            kept.append(Go(GoKind.CALL, item=go.item))
    is_over = round.is_over and not match.position.open_round
    match.position = replace(
        match.position, round=replace(round, goes=tuple(kept), unclaimed=None, is_over=is_over)
    )
    match.tell(events)
