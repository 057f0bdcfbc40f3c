"""Plays one game: takes the table's decisions to the engine, and takes them back on request."""

from dataclasses import replace
from random import Random

from voice_tp.deck.question import Audience
from voice_tp.game.actions import DIE, Action, Answer, Move, Pick, Roll, WrapUp
from voice_tp.game.engine import apply, legal_actions
from voice_tp.game.events import Event, WedgeWon
from voice_tp.game.state import Asking, Moving, Picking, Rolling, RollingOff, Stake
from voice_tp.host import lessons, narration
from voice_tp.host.dealer import Dealer
from voice_tp.host.memory import Memory
from voice_tp.host.messages import Script, Travel
from voice_tp.host.moves import choices_for, route
from voice_tp.host.preferences import Dice, Preferences
from voice_tp.host.prompt import Prompt
from voice_tp.host.prompts import prompt_for, roll_line
from voice_tp.host.session import Checkpoint, OpenCard, Position, Result, Ruling, Session
from voice_tp.host.wording import number, sentence, short_name

_UNDO_DEPTH = 20


class Match:
    """Works on one input. Afterwards `session` and `memory` are the new state and `script` is the reply."""

    def __init__(
        self, session: Session, memory: Memory, preferences: Preferences, dealer: Dealer, script: Script
    ) -> None:
        self.session = session
        self.memory = memory
        self.preferences = preferences
        self.dealer = dealer
        self.script = script

    @property
    def position(self) -> Position:
        return self.session.position

    @position.setter
    def position(self, position: Position) -> None:
        self.session = replace(self.session, position=position)

    @property
    def open_card(self) -> OpenCard | None:
        return self.position.card if isinstance(self.session.game.phase, Asking) else None

    def change_card(self, card: OpenCard | None) -> None:
        self.position = replace(self.position, card=card)

    def prompt(self, *, every_move: bool = False) -> Prompt:
        return prompt_for(self.session, self.preferences, self.memory, every_move=every_move)

    def teach(self, lesson: str) -> None:
        if lesson not in self.memory.taught:
            self.memory = replace(self.memory, taught=self.memory.taught | {lesson})
            self.script.say(lesson)

    def advance(self) -> None:
        """Take every step that needs nobody's decision."""
        while True:
            match self.session.game.phase:
                case Rolling() | RollingOff() if self.preferences.dice is Dice.HOST:
                    self.roll()
                case Moving() as moving if self._steer(moving):
                    pass
                case Picking(final=False) if self.preferences.steer:
                    best = self.prompt().options[0].meaning
                    assert isinstance(best, Pick)
                    self._pick(best, confirm=True)
                case Asking() as asking:
                    return self._deal(asking)
                case _:
                    return None

    def roll(self) -> None:
        drawn = self.position.rolls_drawn
        self.position = replace(self.position, rolls_drawn=drawn + 1)
        self._roll(Roll(Random(f"{self.session.seed}/die/{drawn}").choice(DIE)))

    def choose(self, action: Move | Pick | Roll, *, confirm: bool) -> None:
        """`confirm` has the host say what was chosen, when the player's own words did not."""
        name, phase = self.session.seat.name, self.session.game.phase
        match action, phase:
            case Move() as move, Moving() as moving:
                self._checkpoint(f"{name}'s move")
                if confirm:
                    choices = choices_for(self.session.game, moving, self.session.categories)
                    self.script.say(sentence(choices.of(move).outcome))
                self._move(move)
            case Pick() as pick, _:
                self._checkpoint("the choice of category")
                self._pick(pick, confirm=confirm)
            case Roll() as roll, _:
                self._checkpoint(f"{name}'s roll")
                self._roll(roll)

    def reveal(self) -> None:
        """Hand the verdict to the table."""
        assert self.open_card is not None
        self.change_card(replace(self.open_card, revealed=True))

    def give_verdict(self, right: bool, *, heard: str = "", opener: str = "") -> None:
        card, name = self.open_card, self.session.seat.name
        assert card is not None
        # Its answer is about to be said, so going back deals another card.
        checkpoint = Checkpoint(f"{name}'s answer", replace(self.position, card=None), None)
        self.session = replace(self.session, checkpoints=(checkpoint,))
        count = sum(result.right == right for result in self.position.results)
        events = self._score(Ruling(self.position, right, heard))
        if card.revealed:
            self.script.say("Right it is." if right else "Not this time.")
        elif right:
            narration.tell_right(self.script, card.question, count)
        else:
            narration.tell_wrong(self.script, card.question, count, opener=opener, heard=heard)
            if heard:
                self.teach(lessons.DISPUTE)
        self._tell(events)
        self._teach_what_follows(right, events)

    def overrule(self, right: bool) -> None:
        """Turn the latest verdict round."""
        ruling = self.session.ruling
        if ruling is None or ruling.right == right:
            counted = f"I've already counted that as {'right' if right else 'wrong'}."
            self.script.say(counted if ruling else "There's no answer to change yet.")
            return
        before = ruling.before.game
        self._checkpoint("that correction")
        self._return_to(ruling)
        events = self._score(replace(ruling, before=self.position, right=right))
        if right:
            self.script.say(f"My mistake. {before.player.name} was right.")
        else:
            stake = before.phase.stake if isinstance(before.phase, Asking) else Stake.PLAIN
            lost = {Stake.WEDGE: " I've taken back the wedge.", Stake.FINAL: " The game goes on."}
            self.script.say(f"Thank you. That's a miss for {before.player.name}.{lost.get(stake, '')}")
        self._tell(events)
        self._teach_what_follows(right, events)
        if right and ruling.heard:
            self.teach(lessons.REMEMBER)

    def undo(self) -> None:
        if not self.session.checkpoints:
            self.script.say("There's nothing to take back.")
            return
        *earlier, checkpoint = self.session.checkpoints
        restored, held = checkpoint.position, self.position.card
        lost_wedge = any(
            now.wedges - then.wedges
            for now, then in zip(self.session.game.players, restored.game.players, strict=True)
        )
        if isinstance(restored.game.phase, Moving | Picking) and held and not held.revealed:
            restored = replace(restored, card=held)  # choosing the same again gets the same question
        self.session = replace(
            self.session, position=restored, ruling=checkpoint.ruling, checkpoints=tuple(earlier)
        )
        self.script.say(f"I've taken back {checkpoint.what}{', and the wedge' if lost_wedge else ''}.")
        if isinstance(restored.game.phase, Asking) and restored.card is None:
            self.script.say("Here's a new card.")

    def retire_card(self, *, just_judged: bool) -> None:
        """Replace the open card, or else the one last judged, as if it had never been asked."""
        ruling = self.session.ruling
        if ruling and (just_judged or self.open_card is None):
            self._return_to(ruling)
            self.session = replace(self.session, ruling=None, checkpoints=())
        card = self.open_card
        if card is None:
            self.script.say("There's no question to replace yet.")
            return
        self.memory = replace(self.memory, retired=self.memory.retired | {card.question.key})
        self.change_card(None)
        self.script.say("I've retired that card. Here's another.")

    def remember_answer(self) -> None:
        ruling = self.session.ruling
        if not (ruling and ruling.right and ruling.heard and ruling.before.card):
            self.script.say("I can remember an answer once you've told me that it was right.")
            return
        self.memory = self.memory.after_learning(ruling.before.card.question.key, ruling.heard)
        self.script.say(f"From now on I'll accept {ruling.heard} for that card.")

    def wrap_up(self) -> None:
        if WrapUp() not in legal_actions(self.session.game):
            self.script.say(
                "This is already the last round." if self.session.game.last_round else "Not just now."
            )
            return
        self._checkpoint("the last round")
        self._act(WrapUp())
        self.script.say("This is the last round. Most wedges wins.")

    def _checkpoint(self, what: str) -> None:
        checkpoint = Checkpoint(what, self.position, self.session.ruling)
        self.session = replace(
            self.session, checkpoints=(*self.session.checkpoints, checkpoint)[-_UNDO_DEPTH:]
        )

    def _return_to(self, ruling: Ruling) -> None:
        """Back to the question that was judged, still in the last round if that was called since."""
        last_round = self.session.game.last_round
        self.position = ruling.before
        if last_round and not self.session.game.last_round:
            self._act(WrapUp())

    def _act(self, action: Action) -> tuple[Event, ...]:
        game, events = apply(self.session.game, action)
        self.position = replace(self.position, game=game)
        return events

    def _tell(self, events: tuple[Event, ...]) -> None:
        for event in events:
            narration.tell_event(self.script, self.session, event)

    def _roll(self, roll: Roll) -> None:
        if isinstance(self.session.game.phase, RollingOff):
            self.teach("The highest roll starts.")
            self.script.say(f"{self.session.seat.name}, {number(roll.value)}.")
        self._tell(self._act(roll))

    def _steer(self, moving: Moving) -> bool:
        """Take the best move, if there is no need to ask."""
        preferences = self.preferences
        choices = choices_for(self.session.game, moving, self.session.categories)
        no_real_choice = len(choices.offered) == 1 and not preferences.real_board
        if not (preferences.steer or no_real_choice or (moving.bonus and preferences.steer_bonus)):
            return False
        best, line = choices.offered[0], roll_line(self.session.seat.name, moving)
        if not moving.bonus:
            self.script.say(f"{line} {sentence(best.outcome)}")
        elif preferences.real_board:
            self.script.say(line)
        else:
            self.teach(lessons.BONUS)
        self._move(best.move)
        return True

    def _move(self, move: Move) -> None:
        if self.preferences.real_board:
            self.script.say(route(move))
        spaces = (*move.path, move.destination) if move.shortcut else move.path
        self.script.append(Travel(self.session.game.turn, spaces))
        self._act(move)

    def _pick(self, pick: Pick, *, confirm: bool) -> None:
        if confirm:
            self.script.say(sentence(short_name(self.session.categories, pick.colour)))
        self._act(pick)

    def _deal(self, asking: Asking) -> None:
        seat, card = self.session.seat, self.position.card
        if card and card.question.colour is asking.colour:
            return
        audience = Audience.CHILD if seat.child else Audience.ADULT
        question = self.dealer.draw(self.memory, asking.colour, audience, asking.difficulty)
        self.memory = self.memory.after_asking(question.key)
        choices = self.dealer.choices(question) if question.needs_choices or seat.multiple_choice else ()
        self.change_card(OpenCard(question, choices))
        if asking.stake in (Stake.FINAL, Stake.TIE_BREAK):
            self.script.say(f"For the game, {seat.name}." if asking.stake is Stake.FINAL else f"{seat.name}.")

    def _score(self, ruling: Ruling) -> tuple[Event, ...]:
        game = self.session.game
        assert isinstance(game.phase, Asking)
        results = (*self.position.results, Result(game.turn, game.phase.colour, ruling.right))
        self.session = replace(self.session, ruling=ruling)
        self.position = replace(self.position, card=None, results=results)
        events = self._act(Answer(ruling.right))
        self.script.announce("verdict", player=game.player.name, verdict="right" if ruling.right else "wrong")
        self.script.sound(narration.cue_for(ruling.right, events))
        return events

    def _teach_what_follows(self, right: bool, events: tuple[Event, ...]) -> None:
        game = self.session.game
        match events:
            case () if right and game.tie_break is None:
                self.teach(lessons.ROLL_ON)
            case (WedgeWon(),) if game.rules.wedge_ends_turn:
                self.teach(lessons.WEDGE_ENDS_TURN)
