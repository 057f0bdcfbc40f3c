"""Takes an open card through its stages to a verdict.

A card is first `ASKED`. An incomplete answer gets one follow-up (`FOLLOWED_UP`), and one that was not
heard gets one more try. When the host cannot judge, or is not to, it reads the answer out (`REVEALED`)
and the table rules. Otherwise the verdict is scored first and the answer revealed afterwards, and
between the two a missed card may be asked again, as a steal. `checking.py` has the questions that the host
may ask before it rules.
"""

from dataclasses import replace

from voice_tp.english.words import plain_words
from voice_tp.game.actions import Hint
from voice_tp.game.engine import legal_actions
from voice_tp.game.state import Asking
from voice_tp.host.lines import clues, disputes, lessons, narration, questions
from voice_tp.host.messages import Say
from voice_tp.host.play import attending, checking, dealing, hosting, voices
from voice_tp.host.play.match import Match
from voice_tp.host.state.session import Attempt, CardStage, OpenCard, Ruling
from voice_tp.judge.answers import judge_follow_up
from voice_tp.judge.verdict import Judgement, Verdict
from voice_tp.understanding.acts import Act
from voice_tp.understanding.intent import Asks, Intent
from voice_tp.understanding.understand import ruling_on


def take_answer(match: Match, intent: Intent) -> None:
    card, asked, judgement = match.open_card, match.evening.prompt.card, intent.judgement
    assert card and asked and judgement
    if intent.is_too_late:
        _refuse_correction(match, intent)
        return
    if intent.asks in (Asks.COMMIT, Asks.WHICH) or (intent.asks and card.stage is CardStage.ASKED):
        voices.note_answer(match.evening, intent)
        checking.ask(match, intent)
        return
    if judgement.verdict is Verdict.UNSURE and (card.query or intent.is_remark):
        # It may have been talk, or a yes, so it uses up no try.
        match.script.listen(Say(questions.once_more(spoken=intent.spoken)))
        return
    has_been_checked = card.query is not None and not intent.utterance
    match.change_card(card := replace(card, query=None))
    is_open = not judgement.passed and judgement.verdict not in (Verdict.RIGHT, Verdict.UNSURE)
    if card.stage is CardStage.FOLLOWED_UP and is_open:
        judgement = judge_follow_up(asked, card.first_part, intent.text)
    if intent.spoken:
        is_unheard = judgement.verdict is Verdict.UNSURE
        (attending.note_failure if is_unheard else attending.note_success)(match.evening)
    if not judgement.attempt:
        attending.give_time(match.evening, intent)
    elif judgement.verdict is Verdict.UNSURE:
        _announce(match, judgement)
        _mishear(match, card, judgement.follow_up or questions.once_more(spoken=intent.spoken))
    elif judgement.verdict is Verdict.INCOMPLETE and card.stage is CardStage.ASKED:
        _announce(match, judgement)
        match.change_card(replace(card, stage=CardStage.FOLLOWED_UP, first_part=judgement.heard))
        match.script.listen(Say(judgement.follow_up or questions.A_LITTLE_MORE))
    elif judgement.passed:
        give_verdict(match, right=False, gave_up=narration.PASS)
    else:
        if not has_been_checked:
            voices.note_answer(match.evening, intent)
        voices.learn(match, intent, match.seat)
        give_verdict(match, right=judgement.verdict is Verdict.RIGHT, heard=judgement.heard)


def take_choice(match: Match, choice: str, intent: Intent) -> None:
    """Judges a multiple-choice pick by its exact text, however little the choices differ."""
    assert match.open_card
    if match.open_card.query:
        _rule_on(match, choice, intent)
        return
    if intent.spoken:
        attending.note_success(match.evening)
    give_verdict(match, right=choice == match.open_card.question.answers[0], heard=choice)


def take_ruling(match: Match, intent: Intent) -> None:
    """A yes or no: from the table, to "is that your answer?", or a thief's "no thanks"."""
    card, is_yes = match.open_card, intent.act is Act.YES
    assert card
    if card.stage is CardStage.REVEALED:
        give_verdict(match, right=is_yes, heard=card.query.answers[0] if card.query else "")
    elif card.query and is_yes:
        _rule_on(match, card.query.answers[0], intent)
    elif card.query:
        checking.withdraw(match)
    else:
        give_verdict(match, right=False, gave_up=narration.PASS)


def _rule_on(match: Match, answer: str, reply: Intent) -> None:
    voices.learn_from_check(match, reply)
    take_answer(match, replace(ruling_on(answer, match.evening.prompt.expectation), spoken=reply.spoken))


def _refuse_correction(match: Match, intent: Intent) -> None:
    """If the correction has given the answer away, the steal goes on with another card."""
    assert match.open_card
    match.script.say(questions.TOO_LATE)
    if intent.is_right:
        match.script.append(narration.the_answer(match.open_card.question, 0))
        steal_with_new_card(match)
    else:
        match.script.listen(Say(questions.steal(match.session)))


def steal_with_new_card(match: Match) -> None:
    ruling, asking = match.session.ruling, match.game.phase
    assert ruling and ruling.before.card and isinstance(asking, Asking)
    match.spoil(ruling.before.card)
    dealing.deal(match, asking)
    before = replace(ruling.before, card=match.open_card)
    match.session = replace(match.session, ruling=Ruling(before, ruling.attempt))
    match.script.say(disputes.NEW_CARD)


def give_hint(match: Match, intent: Intent) -> None:
    card, game = match.open_card, match.game
    if card is None or card.stage is CardStage.REVEALED:
        match.script.say(clues.NO_QUESTION)
    elif Hint() not in legal_actions(game):
        match.script.listen(Say(clues.none_left(match.seat, game.rules)))
    elif clue := next((each for each in clues.clues_for(card) if each.text not in card.hints), None):
        match.checkpoint("hint", match.seat)
        match.act(Hint())
        match.change_card(replace(card, hints=(*card.hints, clue.text), query=None))
        match.script.say(clues.left(match.game.hints_left(game.answerer)))
        match.script.listen(clue)
    else:
        match.script.listen(Say(clues.WOULD_GIVE_IT_AWAY))


def run_out_of_time(match: Match) -> None:
    if match.evening.preferences.table_judged:
        match.script.say(narration.TIME_UP)
        reveal(match)
    else:
        give_verdict(match, right=False, gave_up=narration.TIME_UP)


def reveal(match: Match, *_: Intent) -> None:
    """Hand the verdict to the table."""
    assert match.open_card
    match.spoil(match.open_card)
    match.change_card(replace(match.open_card, stage=CardStage.REVEALED, query=None))


def give_verdict(match: Match, *, right: bool, heard: str = "", gave_up: str = "") -> None:
    """`gave_up` is what to say where there was no answer."""
    card, was_steal, earlier = match.open_card, match.is_steal, match.session.ruling
    assert card
    attempt = Attempt(match.seat.id, right, heard, passed=bool(gave_up))
    if was_steal and earlier:
        match.session = replace(
            match.session, ruling=replace(earlier, steal=attempt), checkpoints=match.session.checkpoints[:1]
        )
    elif not was_steal:
        match.change_card(replace(card, query=None))
        match.session = replace(match.session, ruling=None, checkpoints=())
        match.checkpoint("answer", match.seat)
        match.session = replace(match.session, ruling=Ruling(match.position, attempt))
    count = sum(result.right == right for result in match.position.results)
    by_table = card.stage is CardStage.REVEALED or match.evening.preferences.table_judged
    is_given_away = f" {plain_words(card.question.answers[0])} " in f" {plain_words(heard)} "
    events = match.score(
        right,
        may_be_stolen=not (by_table or card.choices or is_given_away),
        is_fresh=not (by_table or gave_up),
    )
    is_brisk = match.session.is_brisk

    if card.stage is CardStage.REVEALED:
        match.script.say(narration.table_ruled(right))
    elif right:
        match.script.append(narration.right_answer(card.question, count, heard=heard, is_brisk=is_brisk))
    elif not (was_steal and gave_up):
        match.script.extend(narration.miss(count, opener=gave_up, heard=heard, is_brisk=is_brisk))
    if match.is_steal:
        match.change_card(OpenCard(card.question, hints=card.hints))
        match.teach(lessons.STEAL)
        match.script.listen(Say(questions.steal(match.session)))
        return
    if not (right or card.stage is CardStage.REVEALED):
        match.script.append(narration.the_answer(card.question, count, is_brisk=is_brisk))
        if heard:
            match.teach(lessons.DISPUTE)
    match.spoil(card)
    hosting.follow_verdict(match, events, card.question.fact)


def _announce(match: Match, judgement: Judgement) -> None:
    match.script.announce("verdict", player=match.seat.name, verdict=judgement.verdict.value)


def _mishear(match: Match, card: OpenCard, ask_again: str) -> None:
    choices = match.dealer.choices(card.question)
    if card.mishearings == 0:
        match.change_card(replace(card, mishearings=1))
        match.script.listen(Say(ask_again))
    elif match.seat.child and choices and not (card.choices or match.is_steal):
        match.change_card(replace(card, choices=choices, mishearings=0))
        match.script.listen(Say(questions.TRY_WITH_CHOICES), questions.choices(choices))
    else:
        match.script.say(questions.TABLE_DECIDES)
        reveal(match)
