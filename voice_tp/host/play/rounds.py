"""Plays the rounds for the whole table: takes each go to the engine, and says what came of it.

Every go is kept, in order. `round_disputes.py` changes one of them, and plays them all again.
"""

from dataclasses import replace

from voice_tp.english.figures import figures_in
from voice_tp.english.words import plain_words
from voice_tp.game.actions import Award, Call, Guess, ListRunsOut, NextClue, Pass, RoundAction, TrueFigure
from voice_tp.game.engine import is_legal
from voice_tp.game.kinds import Round
from voice_tp.game.rounds import in_the_round
from voice_tp.game.state import Guessing, Listing, Moving, Rolling, Shouting
from voice_tp.host.lines import housekeeping, narration, questions
from voice_tp.host.lines import rounds as lines
from voice_tp.host.messages import Cue, Say
from voice_tp.host.play import attending, voices
from voice_tp.host.play.match import Match
from voice_tp.host.state.preferences import Dice
from voice_tp.host.state.seats import Seat
from voice_tp.host.state.session import EVERYBODY, CardStage, Go, GoKind, Query, Session, TableRound
from voice_tp.judge.answers import judge
from voice_tp.judge.verdict import Card, Verdict
from voice_tp.understanding.acts import Act
from voice_tp.understanding.intent import Asks, Intent
from voice_tp.understanding.understand import ruling_on

_STEPS = {GoKind.GUESS: "guess", GoKind.CALL: "answer", GoKind.PASS: "pass"}


def step_on(match: Match) -> bool:
    """Takes a step that needs nobody, if a round has one."""
    round, game = match.position.open_round, match.game
    if round is None or round.card.stage is CardStage.REVEALED:
        return False
    card = round.card.question
    match game.phase:
        case Guessing(waiting=()) if not match.evening.awaits_correction:
            match.tell(match.act(TrueFigure(figures_in(card.answers[0])[0])))
        case Listing() if len(round.named) == len(card.answers):
            match.tell(match.act(ListRunsOut()))
        case Shouting(clue) as phase if not in_the_round(game, phase):
            if round.goes[-1:] == (
                Go(GoKind.NEXT_CLUE),
            ):  # nobody may answer this clue, but it may help later
                match.script.say(card.clues[clue - 1])
            _take(match, Go(GoKind.NEXT_CLUE))
        case _:
            return False
    return True


def take_guess(match: Match, intent: Intent) -> None:
    round, phase, session = _open(match), match.game.phase, match.session
    assert isinstance(phase, Guessing)
    assert intent.figure is not None
    guessers = [session.seat_of(go.player) for go in round.goes if go.kind is GoKind.GUESS]
    is_correction = bool(guessers) and (intent.is_too_late or not phase.waiting)
    speaker = session.side_of(intent.speaker)
    if phase.waiting and any(each.name in intent.names for each in (match.seat, *match.seat.members)):
        seat = match.seat  # "Ella says 680"
    elif speaker and (not intent.spoken or (is_correction and speaker in guessers)):
        seat = speaker
    else:
        seat = guessers[-1] if is_correction else match.seat
    go = Go(GoKind.GUESS, seat.id, figure=intent.figure)
    if not is_legal(match.game, action_for(session, go)):
        holders = (session.seats[place] for place, figure in phase.guesses if figure == intent.figure)
        match.script.listen(Say(next(map(lines.taken, holders), housekeeping.NOT_NOW)))
        return
    figure = lines.figure_for(round.card.question, intent.figure)
    match.script.say(f"{figure}." if seat == match.seat and phase.waiting else lines.corrected(seat, figure))
    voices.learn(match, intent, seat, is_answer=True)
    match.evening.awaits_correction = intent.spoken
    _take(match, go)


def take_answer(match: Match, intent: Intent) -> None:
    """A shout, something for the list, or a pass."""
    round, judgement = _open(match), intent.judgement
    if intent.act is Act.PASS or judgement is None:
        _take_pass(match, intent)
    elif round.card.question.round is Round.CLUES:
        _take_shout(match, intent)
    elif intent.asks is Asks.COMMIT:
        voices.note_answer(match.evening, intent)
        query = Query(Asks.COMMIT, (judgement.heard,))
        _change(match, replace(round, card=replace(round.card, query=query)))
    elif not judgement.attempt:
        attending.give_time(match.evening, intent)
    elif judgement.verdict in (Verdict.UNSURE, Verdict.INCOMPLETE):
        again = questions.once_more(spoken=intent.spoken)
        match.script.listen(Say(judgement.follow_up or again))
    else:
        voices.learn(match, intent, match.seat, is_answer=True)
        _take_item(match, judgement.heard, right=intent.is_right)


def take_reply(match: Match, intent: Intent) -> None:
    """A yes, a no or a name, to one of the host's questions."""
    round, name = _open(match), intent.option and intent.option.value
    if isinstance(name, str):
        take_name(match, next(each for each in voices.everyone(match.session) if each.name == name))
    elif round.card.stage is CardStage.REVEALED:
        _take(match, Go(GoKind.AWARD))
    elif round.card.query and intent.act is Act.YES:
        voices.learn_from_check(match, intent)
        take_answer(match, ruling_on(round.card.query.answers[0], match.evening.prompt.expectation))
    elif round.card.query or round.unclaimed:
        _change(match, replace(round, card=replace(round.card, query=None), unclaimed=None))
    elif intent.act is Act.YES:
        match.evening.awaits_correction = False
    else:
        match.script.listen(Say(lines.SAY_IT_AGAIN))


def take_name(match: Match, person: Seat) -> None:
    """Of whoever shouted, or of the winner where the table judges."""
    round, seat = _open(match), match.session.side_of(person.id) or person
    if round.unclaimed:
        voices.learn_last_answer(match, person)
        _shouted(match, replace(round.unclaimed, player=seat.id))
    else:
        _take(match, Go(GoKind.AWARD, seat.id))


def mark(match: Match, *, right: bool) -> None:
    """The right and wrong keys, which rule on a go that the host has not heard."""
    round = _open(match)
    if round.card.stage is CardStage.REVEALED or round.card.question.round is Round.CLOSEST:
        match.script.listen(Say(match.evening.prompt.how_to_reply))
    elif round.card.question.round is Round.LIST:
        _take_item(match, "", right=right)
    else:
        _change(match, replace(round, unclaimed=Go(GoKind.CALL, right=right)))


def give_hint(match: Match, intent: Intent) -> None:
    if match.evening.prompt.clue:
        _take(match, Go(GoKind.NEXT_CLUE))
    else:
        match.script.listen(Say(lines.NO_HINTS))


def reveal(match: Match, *_: Intent) -> None:
    round = _open(match)
    match.spoil(round.card)
    _change(match, replace(round, card=replace(round.card, stage=CardStage.REVEALED, query=None)))


def after_gap(match: Match) -> None:
    match.evening.awaits_correction = False
    if match.evening.prompt.clue:
        _take(match, Go(GoKind.NEXT_CLUE))


def run_out_of_time(match: Match) -> None:
    match.script.say(narration.TIME_UP)
    _take_pass(match, Intent(Act.PASS))


def buzz(match: Match, person: str) -> bool:
    """Whether it wins them the floor. A late one is only noted, so as not to talk over the winner."""
    evening, side, round = match.evening, match.session.side_of(person), match.position.round
    if not (side and round and round.card.question.round is Round.CLUES):
        return False
    if floor_holder(match.session, evening.buzzers) or not evening.prompt.clue:
        evening.buzzers = tuple(dict.fromkeys((*(evening.buzzers or (EVERYBODY,)), side.id)))
        return False
    if is_legal(match.game, action_for(match.session, Go(GoKind.CALL, side.id))):
        evening.buzzers, evening.attention = (side.id,), replace(evening.attention, time_ups=0)
    return evening.buzzers == (side.id,)


def floor_holder(session: Session, buzzers: tuple[str, ...]) -> Seat | None:
    is_shouting = isinstance(session.game.phase, Shouting)
    return next((seat for seat in session.present if is_shouting and (seat.id,) == buzzers[:1]), None)


def call_own_round(match: Match, intent: Intent) -> None:
    """A card for everybody if the family has written one, and otherwise one of their cards for each side."""
    deck, position, game = match.dealer.deck, match.position, match.game
    has_round = (
        any(card.key in deck.own for card in deck.rounds) and len(game.present) > 1 and not game.rules.lives
    )
    match.script.reorient()
    if not deck.own or match.session.finished:
        match.script.say(housekeeping.NOT_NOW if deck.own or match.session.decks.only else lines.NO_OWN_CARDS)
        return
    match.checkpoint("that round")
    owed = {EVERYBODY} if has_round else {seat.id for seat in match.session.present}
    position = replace(position, owed_own_card=position.owed_own_card | owed)
    has_only_rolled = isinstance(game.phase, Moving) and not game.phase.bonus
    if has_round and has_only_rolled and match.evening.preferences.dice is not Dice.REAL:
        # The same roll comes again after the round.
        position = replace(
            position, game=replace(game, phase=Rolling()), rolls_drawn=max(position.rolls_drawn - 1, 0)
        )
    elif not isinstance(game.phase, Rolling) or not has_round:
        match.script.say(lines.OWN_ROUND_NEXT if has_round else lines.OWN_CARDS_NEXT)
    match.position = position


def action_for(session: Session, go: Go) -> RoundAction:
    place = session.place_of(go.player)
    seated = -1 if place is None else place  # which no round allows
    actions: dict[GoKind, RoundAction] = {
        GoKind.GUESS: Guess(seated, go.figure),
        GoKind.CALL: Call(seated, go.right),
        GoKind.PASS: Pass(seated),
        GoKind.NEXT_CLUE: NextClue(),
        GoKind.AWARD: Award(place),
    }
    return actions[go.kind]


def _take_pass(match: Match, intent: Intent) -> None:
    kind, seat = _open(match).card.question.round, match.seat
    if holder := floor_holder(match.session, match.evening.buzzers):
        _shouted(match, Go(GoKind.CALL, holder.id))  # or a buzz would be a free way to stop the others
    elif kind is Round.CLUES:
        # One person's spoken "no idea" is as good as a call for the next clue.
        speaker = None if intent.spoken else match.session.side_of(intent.speaker)
        go = Go(GoKind.PASS, speaker.id) if speaker else Go(GoKind.NEXT_CLUE)
        _shouted(match, go) if speaker else _take(match, go)
    elif is_legal(match.game, action_for(match.session, go := Go(GoKind.PASS, seat.id))):
        match.script.say(lines.out(seat, "", is_repeat=False))
        _take(match, go)


def _take_shout(match: Match, intent: Intent) -> None:
    assert intent.judgement
    seat, heard = match.session.side_of(intent.speaker), intent.judgement.heard
    holder = floor_holder(match.session, match.evening.buzzers)
    seat = seat or holder
    if holder and seat != holder:
        match.script.listen(Say(lines.buzzed_first(holder)))
        return
    go = Go(GoKind.CALL, seat.id if seat else EVERYBODY, heard, intent.is_right)
    voices.note_answer(match.evening, intent)
    if not (intent.is_right or intent.is_wrong) or not intent.judgement.attempt:
        again = intent.judgement.follow_up or questions.once_more(spoken=intent.spoken)
        match.script.listen(*([] if intent.is_remark else [Say(again)]))
    elif seat:
        _shouted(match, go)
    elif (
        intent.is_wrong and intent.spoken
    ):  # to find out who must sit out is not worth stopping the round for
        match.script.listen(Say(lines.not_it(heard)))
    else:
        _change(match, replace(_open(match), unclaimed=go))


def _shouted(match: Match, go: Go) -> None:
    seat, before = match.session.seat_of(go.player), match.game.phase
    _change(match, replace(_open(match), unclaimed=None))
    if not is_legal(match.game, action_for(match.session, go)):
        match.evening.buzzers = ()
        match.script.listen(Say(lines.barred(seat)))
        return
    if go.kind is GoKind.CALL:
        _give_verdict(match, seat, right=go.right)
        match.script.extend([] if go.right else [Say(lines.not_it(go.heard))])
    _take(match, go)
    while step_on(match):
        pass
    phase = match.game.phase
    if isinstance(phase, Shouting) and isinstance(before, Shouting) and phase.clue == before.clue:
        match.script.listen(Say(lines.ANYONE_ELSE))


def _take_item(match: Match, heard: str, *, right: bool) -> None:
    round, seat = _open(match), match.seat
    item = _item_named(round, heard) if heard else None
    is_repeat = item in round.named
    right = right and not is_repeat
    _give_verdict(match, seat, right=right)
    name = heard if item is None else round.card.question.items[item][0]
    match.script.say(lines.named(name) if right else lines.out(seat, name, is_repeat=is_repeat))
    _take(match, Go(GoKind.CALL, seat.id, heard, right, item=item if right else None))


def _item_named(round: TableRound, heard: str) -> int | None:
    """An exact name comes first, since one item's may be part of another's, and then one not yet said."""
    card = round.card.question
    items = sorted(enumerate(card.items), key=lambda item: item[0] in round.named)
    exact = (at for at, names in items if plain_words(heard) in map(plain_words, names))
    loose = (at for at, names in items if judge(Card(card.text, names), heard).verdict is Verdict.RIGHT)
    return next((at for found in (exact, loose) for at in found), None)


def _give_verdict(match: Match, seat: Seat, *, right: bool) -> None:
    match.script.announce("verdict", player=seat.name, verdict="right" if right else "wrong")
    match.script.sound(Cue.RIGHT if right else Cue.WRONG)


def _take(match: Match, go: Go) -> None:
    round, match.evening.buzzers = _open(match), ()
    _change(match, round := replace(round, card=replace(round.card, query=None), unclaimed=None))
    if go.kind is not GoKind.NEXT_CLUE:
        if match.session.ruling or not round.goes:  # the last card's verdict can no longer be disputed
            match.session = replace(match.session, ruling=None, checkpoints=())
        whose = match.session.seat_of(go.player) if go.kind in _STEPS else None
        match.checkpoint(_STEPS.get(go.kind, "the winner"), whose)
    _change(match, replace(round, goes=(*round.goes, go)))
    match.tell(match.act(action_for(match.session, go)))


def _open(match: Match) -> TableRound:
    assert match.position.open_round
    return match.position.open_round


def _change(match: Match, round: TableRound) -> None:
    match.position = replace(match.position, round=round)
