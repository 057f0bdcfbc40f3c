"""Takes back what the table says should not have happened.

Undo returns to a checkpoint, and so takes back everything since. A protest returns to the question and
plays the other verdict from there. It keeps whatever did not follow from the verdict: who has come, gone or
asked to sit out, the hints spent, the clocks, and whether the last round has been called.
"""

from dataclasses import replace

from voice_tp.game.actions import Answer
from voice_tp.game.company import with_changes_since, with_company_of
from voice_tp.game.engine import apply
from voice_tp.game.kinds import Round
from voice_tp.game.state import Game, Gathering
from voice_tp.host.lines import disputes as lines
from voice_tp.host.lines import lessons, narration
from voice_tp.host.play import hosting, round_disputes, rounds, voices
from voice_tp.host.play.answering import give_verdict, steal_with_new_card
from voice_tp.host.play.match import Match
from voice_tp.host.state.seats import Seat
from voice_tp.host.state.session import Attempt, CardStage, OpenCard, Ruling
from voice_tp.understanding.acts import Act, Subject
from voice_tp.understanding.intent import Intent


def rules_on_open_card(match: Match, intent: Intent) -> bool:
    """The right and wrong keys rule on the question being asked, and otherwise on the last."""
    card = match.open_card
    return card is not None and (
        card.stage is CardStage.REVEALED or (_is_key(intent) and not _is_about_last_card(match))
    )


def claimants(match: Match, intent: Intent) -> list[Seat]:
    """Whose answer a protest may be about. After a missed steal, it may be either of two."""
    round = match.session.disputable_round
    if (
        round
        and round_disputes.is_settled_by_name(round)
        and not (intent.names or rules_on_open_card(match, intent))
    ):
        return list(match.session.present)
    attempts = [] if rules_on_open_card(match, intent) else _disputed(match, intent)
    return [match.session.seat_of(attempt.player) for attempt in attempts]


def overrule(match: Match, intent: Intent) -> None:
    """Turn the latest verdict round."""
    ruling, script, right = match.session.ruling, match.script, _claims_right(intent)
    if rules_on_open_card(match, intent):
        give_verdict(match, right=right)
        return
    if match.position.open_round and _is_key(intent) and not _is_about_last_card(match):
        rounds.mark(match, right=right)
        return
    if round := match.session.disputable_round:
        is_misheard_guess = (
            match.position.open_round and round.card.question.round is Round.CLOSEST and not right
        )
        undo(match, intent) if is_misheard_guess else round_disputes.overrule(
            match, round, side_named(match, intent), right=right
        )
        return
    if not (ruling and (disputed := _disputed(match, intent))):
        answerers = [match.session.seat_of(each.player) for each in ruling.attempts] if ruling else []
        is_about_another = intent.names and not any(
            seat.name in intent.names or seat.members for seat in answerers
        )
        if not answerers or is_about_another:
            script.say(lines.last_answer_was(answerers[0]) if answerers else lines.NO_ANSWER_YET)
        else:
            script.say(lines.already_counted(right))
        script.reorient()
        return
    corrected, later = replace(disputed[0], right=right), match.game
    on_offer = match.is_steal and match.open_card
    match.checkpoint(lines.CORRECTION, card=ruling.before.card)
    script.say(lines.overruled(match.session.seat_of(corrected.player), right))
    if on_offer:
        script.append(narration.the_answer(on_offer.question, 0))
        match.spoil(on_offer)
    if ruling.before.card and not right:
        _change_note(match, ruling.before.card, without=corrected.heard)
    _return_to(match, ruling)
    is_steal = disputed[0] is ruling.steal
    ruling = replace(ruling, steal=corrected) if is_steal else replace(ruling, attempt=corrected)
    match.session = replace(match.session, ruling=ruling)
    *missed, last = ruling.attempts
    if missed:
        match.count(False, may_be_stolen=True)
        match.change_card(ruling.before.card)
    match.position = replace(match.position, game=with_changes_since(match.game, later))
    if last is not corrected:
        script.announce("verdict", player=match.session.seat_of(corrected.player).name, verdict="wrong")
        script.say(lines.steal_stands(match.seat))
    events = match.score(last.right, may_be_stolen=False)
    hosting.follow_verdict(match, events)
    _keep_company(match, later)
    if right and corrected.heard:
        match.teach(lessons.REMEMBER)


def undo(match: Match, intent: Intent) -> None:
    match.script.reorient()
    if intent.subject is Subject.STEALS and match.is_steal:
        return  # nobody has taken it yet
    if intent.subject is Subject.STEALS and (ruling := match.session.ruling) and len(ruling.attempts) > 1:
        _give_steal_back(match, ruling)
        return
    if not match.session.checkpoints:
        match.script.say(lines.NOTHING_TO_UNDO)
        return
    *earlier, checkpoint = match.session.checkpoints
    later, memory = match.session, match.evening.memory
    if checkpoint.what in ("answer", "guess"):
        voices.learn_last_answer(match, None)
    match.take_back_card()
    match.session = replace(
        match.session,
        position=checkpoint.position,
        ruling=checkpoint.ruling,
        roster=checkpoint.roster,
        members_away=checkpoint.members_away,
        limit=checkpoint.limit,
        checkpoints=tuple(earlier),
    )
    memory = memory.without_seats(
        {each.id for each in later.people} - {each.id for each in match.session.people}
    )
    match.evening.memory = memory.with_note(checkpoint.card_note) if checkpoint.card_note else memory
    whose = checkpoint.whose and match.session.seat_of(checkpoint.whose)
    step = lines.step_of(whose, checkpoint.what) if whose else checkpoint.what
    match.script.say(lines.taken_back([step, *lines.prizes_lost(later.game, match.game)]))
    match.note_company(later.game)
    has_lost_its_card = (
        match.game.phase == Gathering() and later.position.round and later.position.round.is_over
    )
    if (match.needs_card and not match.is_steal) or has_lost_its_card:
        match.script.say(lines.NEW_CARD)


def _give_steal_back(match: Match, ruling: Ruling) -> None:
    """Someone else blurted it out. The miss stands, and the thief gets a card whose answer is not out."""
    later = match.game
    match.checkpoint(lines.CORRECTION)
    _return_to(match, ruling)
    match.count(False, may_be_stolen=True)
    match.position = replace(match.position, game=with_changes_since(match.game, later))
    steal_with_new_card(match)
    _keep_company(match, later)


def retire_card(match: Match, intent: Intent) -> None:
    """Replace the open card, or else the one last judged, as if it had never been asked."""
    match.script.reorient()
    ruling, round, later = match.session.ruling, match.position.round, match.game
    is_one_open = (match.open_card and not match.is_steal) or match.position.open_round
    if is_one_open and not _is_about_last_card(match):
        ruling, round = None, match.position.open_round
    card = ruling.before.card if ruling else round.card if round else match.open_card
    if card is None:
        match.script.say(lines.NO_QUESTION_YET)
        return
    match.checkpoint(lines.SWAP, card=card)
    if ruling:
        _cancel(match, ruling)
    elif round:
        round_disputes.start_again(match, round)
    waiting = (each for each in match.session.taken_back if each.card.question.key != card.question.key)
    match.session, memory = replace(match.session, taken_back=tuple(waiting)), match.evening.memory
    match.evening.memory = memory.with_note(replace(memory.note_on(card.question.key), is_retired=True))
    match.change_card(None)
    match.script.say(lines.RETIRED)
    _keep_company(match, later)


def strike_out(match: Match, ruling: Ruling) -> None:
    if len(ruling.attempts) > 1:
        _give_steal_back(match, ruling)
        return
    later, is_secret = match.game, match.is_steal  # a card that is up for a steal has not been read out
    match.checkpoint(lines.CORRECTION)
    _cancel(match, ruling)
    if not is_secret:
        match.change_card(None)
        match.script.say(lines.NEW_CARD)
    _keep_company(match, later)


def _cancel(match: Match, ruling: Ruling) -> None:
    later = match.game
    _return_to(match, ruling)
    match.position = replace(match.position, game=with_changes_since(match.game, later))
    match.session = replace(match.session, ruling=None)


def remember_answer(match: Match, intent: Intent) -> None:
    match.script.reorient()
    ruling = match.session.ruling
    if not (ruling and (attempt := ruling.attempts[-1]).heard and ruling.before.card):
        match.script.say(lines.NOTHING_TO_REMEMBER)
    elif not attempt.right:
        match.script.say(lines.REMEMBER_ONLY_RIGHT)
    else:
        match.checkpoint(lines.REMEMBERING, card=ruling.before.card)
        _change_note(match, ruling.before.card, attempt.heard, without=attempt.heard)
        match.script.say(lines.remembered(attempt.heard))


def _change_note(match: Match, card: OpenCard, *learned: str, without: str) -> None:
    note = match.evening.memory.note_on(card.question.key)
    answers = (*(answer for answer in note.answers if answer != without), *learned)
    match.evening.memory = match.evening.memory.with_note(replace(note, answers=answers))


def _is_key(intent: Intent) -> bool:
    return intent.act in (Act.MARK_RIGHT, Act.MARK_WRONG)


def side_named(match: Match, intent: Intent) -> Seat | None:
    sides = (
        seat
        for seat in match.session.present
        if any(each.name in intent.names for each in (seat, *seat.members))
    )
    return next(sides, None)


def _claims_right(intent: Intent) -> bool:
    return intent.act in (Act.OVERRULE_RIGHT, Act.MARK_RIGHT)


def _disputed(match: Match, intent: Intent) -> list[Attempt]:
    ruling = match.session.ruling
    attempts = ruling.attempts if ruling else ()
    if intent.names:
        seats = {attempt: match.session.seat_of(attempt.player) for attempt in attempts}
        attempts = tuple(
            a for a, seat in seats.items() if any(s.name in intent.names for s in (seat, *seat.members))
        )
    changeable = [attempt for attempt in attempts if attempt.right != _claims_right(intent)]
    return [attempt for attempt in changeable if not attempt.passed] or changeable[:1]


def _is_about_last_card(match: Match) -> bool:
    return match.evening.prompt_is_unread and bool(match.session.ruling or match.session.disputable_round)


def _return_to(match: Match, ruling: Ruling) -> None:
    """Winds the game back to the question that was judged, and says what that takes back."""
    game, judged = match.game, ruling.before.game
    for attempt in ruling.attempts:
        if judged is ruling.before.game or judged.answerer != judged.turn:
            judged, _ = apply(judged, Answer(attempt.right))
    spaces = {player.id: player.space for player in judged.players}
    moved = (match.session.seat_of(now) for now in game.players if now.space != spaces.get(now.id, now.space))
    if lost := [*lines.prizes_lost(game, ruling.before.game), *(lines.step_of(s, "move") for s in moved)]:
        match.script.say(lines.taken_back(lost))
    match.take_back_card()
    match.position = ruling.before


def _keep_company(match: Match, later: Game) -> None:
    game, events = with_company_of(match.game, later)
    match.position = replace(match.position, game=game)
    match.tell(events)
