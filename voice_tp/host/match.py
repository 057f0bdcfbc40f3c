"""Plays one game: takes the table's decisions to the engine, and says what came of them."""

from dataclasses import replace
from random import Random

from voice_tp.deck.question import Audience
from voice_tp.game.actions import DIE, Action, Answer, Move, Pick, Roll, WrapUp
from voice_tp.game.board import HUB
from voice_tp.game.engine import apply, legal_actions
from voice_tp.game.events import Event, WedgeWon
from voice_tp.game.state import Asking, Moving, Picking, Rolling, RollingOff
from voice_tp.host import lessons, narration
from voice_tp.host.dealer import Dealer
from voice_tp.host.memory import Memory
from voice_tp.host.messages import Script, Travel
from voice_tp.host.moves import choices_for, route
from voice_tp.host.preferences import Dice, Preferences
from voice_tp.host.prompt import Meaning, Prompt, Reply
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

    @property
    def needs_card(self) -> bool:
        phase, card = self.session.game.phase, self.position.card
        return isinstance(phase, Asking) and not (card and card.question.colour is phase.colour)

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
                    self._throw_die()
                case Moving() as moving if self._steer(moving):
                    pass
                case Picking(final=False) if self.preferences.steer:
                    best = self.prompt().options[0].meaning
                    assert isinstance(best, Pick)
                    self._pick(best, confirm=True)
                case Asking() as asking if self.needs_card:
                    self._deal(asking)
                case _:
                    return

    def decide(self, meaning: Meaning, *, confirm: bool) -> None:
        """`confirm` has the host say what was chosen, when the player's own words did not."""
        whose = self.session.seat.possessive
        match meaning, self.session.game.phase:
            case Move() as move, Moving() as moving:
                self.checkpoint(f"{whose} move")
                if confirm:
                    choices = choices_for(self.session.game, moving, self.session.categories)
                    self.script.say(sentence(choices.of(move).outcome))
                self._move(move)
            case Pick() as pick, Picking(final):
                self.checkpoint("the choice of category")
                self._pick(pick, confirm=confirm and not final)  # a final question names its own
            case Roll() as roll, _:
                self.checkpoint(f"{whose} roll")
                self._roll(roll)
            case Reply.ROLL, _:
                self._throw_die()
            case Reply.REVEAL, _:
                self.reveal()
            case _:
                self.give_verdict(meaning is Reply.YES)

    def run_out_of_time(self) -> None:
        if self.preferences.table_judged:
            self.script.say(narration.TIME_UP)
            self.reveal()
        else:
            self.give_verdict(False, opener=narration.TIME_UP)

    def reveal(self) -> None:
        """Hand the verdict to the table."""
        assert self.open_card is not None
        self.spoil(self.open_card)
        self.change_card(replace(self.open_card, revealed=True))

    def spoil(self, card: OpenCard) -> None:
        """See that no undo brings this card back."""

        def without(checkpoint: Checkpoint) -> Checkpoint:
            held = checkpoint.position.card
            if held and held.question == card.question:
                return replace(checkpoint, position=replace(checkpoint.position, card=None))
            return checkpoint

        self.session = replace(self.session, checkpoints=tuple(map(without, self.session.checkpoints)))

    def give_verdict(self, right: bool, *, heard: str = "", opener: str = "") -> None:
        card = self.open_card
        assert card is not None
        self.session = replace(self.session, ruling=None, checkpoints=())
        self.checkpoint(f"{self.session.seat.possessive} answer")
        self.spoil(card)
        count = sum(result.right == right for result in self.position.results)
        events = self.score(Ruling(self.position, right, heard))
        if card.revealed:
            self.script.say("Right it is." if right else "Not this time.")
        elif right:
            narration.tell_right(self.script, card.question, count)
        else:
            narration.tell_wrong(self.script, card.question, count, opener=opener, heard=heard)
            if heard:
                self.teach(lessons.DISPUTE)
        self.follow(events, right=right)

    def wrap_up(self) -> None:
        if WrapUp() not in legal_actions(self.session.game):
            self.script.say(
                "This is already the last round." if self.session.game.last_round else "Not just now."
            )
            return
        self.checkpoint("the last round")
        self.act(WrapUp())
        self.script.say("This is the last round. Most wedges wins.")

    def checkpoint(self, what: str) -> None:
        checkpoint = Checkpoint(what, self.position, self.session.ruling)
        self.session = replace(
            self.session, checkpoints=(*self.session.checkpoints, checkpoint)[-_UNDO_DEPTH:]
        )

    def act(self, action: Action) -> tuple[Event, ...]:
        game, events = apply(self.session.game, action)
        self.position = replace(self.position, game=game)
        return events

    def score(self, ruling: Ruling) -> tuple[Event, ...]:
        game = self.session.game
        assert isinstance(game.phase, Asking)
        results = (*self.position.results, Result(game.turn, game.phase.colour, ruling.right))
        self.session = replace(self.session, ruling=ruling)
        self.position = replace(self.position, card=None, results=results)
        events = self.act(Answer(ruling.right))
        self.script.announce("verdict", player=game.player.name, verdict="right" if ruling.right else "wrong")
        self.script.sound(narration.cue_for(ruling.right, events))
        return events

    def follow(self, events: tuple[Event, ...], *, right: bool) -> None:
        """Say what came of a verdict."""
        self._tell(events)
        game = self.session.game
        match events:
            case () if right and game.tie_break is None:
                self.teach(lessons.ROLL_ON)
            case (WedgeWon(),) if game.rules.wedge_ends_turn:
                self.teach(lessons.WEDGE_ENDS_TURN)

    def _tell(self, events: tuple[Event, ...]) -> None:
        for event in events:
            narration.tell_event(self.script, self.session, event)

    def _throw_die(self) -> None:
        drawn = self.position.rolls_drawn
        self.position = replace(self.position, rolls_drawn=drawn + 1)
        self._roll(Roll(Random(f"{self.session.seed}/die/{drawn}").choice(DIE)))

    def _roll(self, roll: Roll) -> None:
        if isinstance(self.session.game.phase, RollingOff):
            self.teach(lessons.ROLL_OFF)
            self.script.say(f"{self.session.seat.name}, {number(roll.value)}.")
        self._tell(self.act(roll))

    def _steer(self, moving: Moving) -> bool:
        """Take the best move, if there is no need to ask."""
        preferences = self.preferences
        choices = choices_for(self.session.game, moving, self.session.categories)
        no_real_choice = len(choices.offered) == 1 and not preferences.real_board
        if not (preferences.steer or no_real_choice or (moving.bonus and preferences.steer_bonus)):
            return False
        best, line = choices.offered[0], roll_line(self.session.seat, moving)
        if not moving.bonus:
            self.script.say(f"{line} {sentence(best.outcome)}")
        elif preferences.real_board:
            self.script.say(line)
        elif best.move.destination == HUB and self.session.game.has_every_wedge(self.session.game.player):
            self.script.say("Your bonus move takes you to the hub.")
        else:
            self.teach(lessons.BONUS)
        self._move(best.move)
        return True

    def _move(self, move: Move) -> None:
        if self.preferences.real_board:
            self.script.say(route(move))
        spaces = (*move.path, move.destination) if move.shortcut else move.path
        self.script.append(Travel(self.session.game.turn, spaces))
        self.act(move)

    def _pick(self, pick: Pick, *, confirm: bool) -> None:
        if confirm:
            self.script.say(sentence(short_name(self.session.categories, pick.colour)))
        self.act(pick)

    def _deal(self, asking: Asking) -> None:
        seat = self.session.seat
        audience = Audience.CHILD if seat.child else Audience.ADULT
        question = self.dealer.draw(self.memory, asking.colour, audience, asking.difficulty)
        self.memory = self.memory.after_asking(question.key)
        choices = self.dealer.choices(question) if question.needs_choices or seat.multiple_choice else ()
        self.change_card(OpenCard(question, choices))
