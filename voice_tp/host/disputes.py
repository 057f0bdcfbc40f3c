"""Takes back what the table says should not have happened."""

from dataclasses import replace

from voice_tp.game.actions import Answer, WrapUp
from voice_tp.game.engine import apply
from voice_tp.game.state import Game, Moving, Over, Picking
from voice_tp.host import lessons
from voice_tp.host.match import Match
from voice_tp.host.session import Ruling
from voice_tp.host.wording import listed


def overrule(match: Match, *, right: bool) -> None:
    """Turn the latest verdict round."""
    ruling, script = match.session.ruling, match.script
    if ruling is None:
        script.say("There's no answer to change yet.")
        return
    if ruling.right == right:
        script.say(f"I've already counted that as {'right' if right else 'wrong'}.")
        return
    match.checkpoint("that correction")
    seat = match.session.seats[ruling.before.game.turn]
    if right:
        script.say(f"My mistake. {seat.doing('was', 'were')} right.")
    else:
        script.say(f"Thank you. That's a miss for {seat.name}.")
    _return_to(match, ruling)
    match.follow(match.score(replace(ruling, before=match.position, right=right)), right=right)
    if right and ruling.heard:
        match.teach(lessons.REMEMBER)


def undo(match: Match) -> None:
    if not match.session.checkpoints:
        match.script.say("There's nothing to take back.")
        return
    *earlier, checkpoint = match.session.checkpoints
    game, held, restored = match.session.game, match.position.card, checkpoint.position
    still_choosing = isinstance(restored.game.phase, Moving | Picking) and restored.game.turn == game.turn
    if still_choosing and held and not held.revealed:
        restored = replace(restored, card=held)  # choosing the same again gets the same question
    match.session = replace(
        match.session, position=restored, ruling=checkpoint.ruling, checkpoints=tuple(earlier)
    )
    match.script.say(f"I've taken back {listed([checkpoint.what, *_prizes_lost(game, restored.game)])}.")
    if match.needs_card:
        match.script.say("Here's a new card.")


def retire_card(match: Match, *, just_judged: bool) -> None:
    """Replace the open card, or else the one last judged, as if it had never been asked."""
    ruling = match.session.ruling
    if ruling and (just_judged or match.open_card is None):
        _return_to(match, ruling)
        match.session = replace(match.session, ruling=None, checkpoints=())
    card = match.open_card
    if card is None:
        match.script.say("There's no question to replace yet.")
        return
    match.memory = replace(match.memory, retired=match.memory.retired | {card.question.key})
    match.spoil(card)
    match.change_card(None)
    match.script.say("I've retired that card. Here's another.")


def remember_answer(match: Match) -> None:
    ruling = match.session.ruling
    if not (ruling and ruling.heard and ruling.before.card):
        match.script.say("I didn't catch an answer to remember.")
    elif not ruling.right:
        match.script.say("I can remember an answer once you've told me that it was right.")
    else:
        match.memory = match.memory.after_learning(ruling.before.card.question.key, ruling.heard)
        match.script.say(f"From now on I'll accept {ruling.heard} for that card.")


def _return_to(match: Match, ruling: Ruling) -> None:
    """Back to the question that was judged, still in the last round if that was called since."""
    game = match.session.game
    judged, _ = apply(ruling.before.game, Answer(ruling.right))
    moves = (
        f"{seat.possessive} move"
        for seat, now, then in zip(match.session.seats, game.players, judged.players, strict=True)
        if now.space != then.space
    )
    if lost := [*_prizes_lost(game, ruling.before.game), *moves]:
        match.script.say(f"I've taken back {listed(lost)}.")
    match.position = ruling.before
    if game.last_round and not ruling.before.game.last_round:
        match.act(WrapUp())


def _prizes_lost(game: Game, restored: Game) -> list[str]:
    pairs = zip(game.players, restored.players, strict=True)
    lost = {
        "the wedge": any(now.wedges - then.wedges for now, then in pairs),
        "the win": isinstance(game.phase, Over) and game.phase != restored.phase,
    }
    return [prize for prize, is_lost in lost.items() if is_lost]
