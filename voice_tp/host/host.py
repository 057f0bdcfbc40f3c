"""The host: takes one input at a time and replies with a script, which ends at a prompt."""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from voice_tp.deck.question import Deck
from voice_tp.host import answering, lessons, reports
from voice_tp.host.adjusting import adjust
from voice_tp.host.asides import Aside
from voice_tp.host.commands import Then, obey
from voice_tp.host.dealer import Dealer
from voice_tp.host.match import Match
from voice_tp.host.memory import Memory
from voice_tp.host.messages import (
    Cue,
    DeviceNews,
    Input,
    Leave,
    NewGame,
    Said,
    Say,
    Script,
    Silence,
    Source,
    TimeUp,
)
from voice_tp.host.mishearing import Hearing
from voice_tp.host.phrases import Command
from voice_tp.host.plan import Plan
from voice_tp.host.preferences import Preferences
from voice_tp.host.prompt import Meaning, Prompt, Reply
from voice_tp.host.session import DeckSource, Position, Session
from voice_tp.host.setup import Setup, Stage, begin_setup
from voice_tp.host.understanding import is_answer, is_free_words, names_its_choice, understand
from voice_tp.host.view import View, view_of


class Host:
    """Every attribute holds an immutable value, so a shallow copy can play ahead without harm."""

    def __init__(
        self,
        plan: Plan,
        load_deck: Callable[[DeckSource], Deck],
        *,
        seed: int,
        preferences: Preferences,
        memory: Memory,
        saved: Session | None = None,
        appliance: bool = False,
        how_to_join: Say | None = None,
    ) -> None:
        self.preferences = preferences
        self.memory = memory
        self.session = saved
        self.plan = plan
        self.prompt_id = 0
        self.prompt = Aside.ASLEEP.prompt("")
        self._load_deck = load_deck
        self._next_seed = seed
        self._appliance = appliance
        self._how_to_join = how_to_join
        self._dealer: Dealer | None = None  # set while a game is on
        self._setup: Setup | None = None
        self._aside: Aside | None = None
        self._hearing = Hearing()

    @property
    def view(self) -> View:
        seats = self._setup.seats if self._setup else ()
        session = self.session if self._dealer else None
        return view_of(
            self.prompt, self.prompt_id, session, seats, self._load_deck(self.plan.decks).categories
        )

    def start(self, *, resume: bool = False) -> Script:
        script = Script()
        if resume:
            self._resume(script)
        elif self._appliance:
            script.say("Hello!")
            self._sleep(script)
        else:
            script.say("Welcome to trivia!")
            self._set_up(script)
        return script

    def handle(self, message: Input) -> Script | None:
        """None when the input was meant for an earlier prompt, and has changed nothing."""
        if not isinstance(message, DeviceNews) and message.prompt_id not in (None, self.prompt_id):
            return None
        script = Script()
        match message:
            case Said():
                if message.text or message.judgement:
                    script.announce("heard", text=message.text, source=message.source.value)
                self._hear(script, message)
            case NewGame(plan):
                self.plan = replace(self.plan, seats=(), first=0)  # the first players are not the next
                self._begin(script, plan)
            case TimeUp():
                self._play(script, Match.run_out_of_time)
            case Silence() if self._aside is Aside.SHUTTING_DOWN and not (self._setup or self._dealer):
                self._sleep(script)
            case Silence() if self._finished or (self._appliance and not self._dealer):
                self._leave(script)
            case Silence():
                script.say("It's gone quiet.")
                self._open_aside(script, Aside.WAITING)
            case DeviceNews():
                self._device_news(script, message)
        return script

    def likely_lines(self) -> Iterator[Say]:
        """What the host may say next, likeliest first, so that a slow voice can get ahead."""
        card = self.prompt.card
        replies = (
            (card.answers[0], *card.decoys[:1]) if card else (o.phrases[0] for o in self.prompt.options[:3])
        )
        for reply in replies:
            script = copy.copy(self).handle(Said(reply, Source.VOICE))
            yield from (effect for effect in script or () if isinstance(effect, Say))

    @property
    def _finished(self) -> bool:
        return bool(self._dealer and self.session and self.session.finished)

    @property
    def _in_play(self) -> bool:
        return self._dealer is not None and not self._finished

    def _hear(self, script: Script, said: Said) -> None:
        understood = understand(said, self.prompt)
        if self._aside is Aside.WAITING and said.source is not Source.VOICE and understood is not Reply.YES:
            self._aside = None
            self.prompt = self._prompt_beneath(script)
            understood = understand(said, self.prompt)
        if isinstance(understood, Command):
            self._command(script, understood, early=said.early)
        elif self.prompt.card and isinstance(understood, str):
            self._answer(script, replace(said, text=understood))
        elif understood is not None:
            self._reply(script, understood, said)
        elif is_answer(said, self.prompt):
            self._answer(script, said)
        elif self._setup and self.prompt.names and is_free_words(said):
            self._continue_setup(script, self._setup.after_names(said.text, script))
        elif self._setup and self.prompt.names and said.source is Source.VOICE:
            self._continue_setup(script, self._setup.after_missed_name(script))
        else:
            self._hearing, lines = self._hearing.puzzled(said, self.prompt, self.preferences, script)
            self._put(script, self.prompt, lines)

    def _answer(self, script: Script, said: Said) -> None:
        with self._playing(script) as match:
            assert self.prompt.card and match.open_card
            judgement = answering.judgement_of(said, self.prompt.card, match.open_card)
            if said.source is Source.VOICE:
                self._hearing = self._hearing.after_answer(judgement, script)
            again = answering.settle(match, judgement, said.source)
        self._ask(script, Then.ASK if again is None else Then.LISTEN, again or ())

    def _reply(self, script: Script, meaning: Meaning, said: Said) -> None:
        if self._aside:
            self._close_aside(script, agreed=meaning is Reply.YES)
        elif self._setup:
            later = self._setup.after(meaning, script)
            # A reply that changed nothing has had its explanation, which asks again.
            self._continue_setup(script, later, Then.LISTEN if later == self._setup else Then.ASK)
        elif self._finished:
            (self._set_up if meaning is Reply.YES else self._leave)(script)
        elif meaning is Reply.OTHER_OPTIONS:
            with self._playing(script) as match:
                prompt = match.prompt(every_move=True)
            self._put(script, prompt, prompt.lines)
        else:
            confirm = not names_its_choice(said, self.prompt, meaning)
            self._play(script, lambda match: match.decide(meaning, confirm=confirm))

    def _command(self, script: Script, command: Command, *, early: bool) -> None:
        match command:
            case _ if adjusted := adjust(self.preferences, command):
                self.preferences, acknowledgement = adjusted
                script.say(acknowledgement)
                self._ask(script, Then.LISTEN if self.prompt.idle else Then.ASK)
            case Command.HELP:
                script.extend(map(Say, lessons.help_at(self.prompt)))
                self._ask(script, Then.REORIENT)
            case Command.JOIN_CODE:
                script.append(self._how_to_join or Say("There is no page for phones to join."))
                self._ask(script, Then.LISTEN if self.prompt.idle else Then.REORIENT)
            case Command.REPEAT:
                self._put(script, self.prompt, self.prompt.lines)
            case _ if self._aside is Aside.ASLEEP and command is not Command.SHUT_DOWN:
                self._ask(script, Then.ASK)
            case Command.PAUSE if self._aside is not Aside.PAUSED:
                self._open_aside(script, Aside.PAUSED)
            case Command.PAUSE | Command.RESUME:
                self._close_aside(script, agreed=False)
            case Command.SHUT_DOWN if self._appliance:
                self._open_aside(script, Aside.SHUTTING_DOWN)
            case Command.QUIT | Command.SHUT_DOWN:
                self._open_aside(script, Aside.QUITTING)
            case Command.MARK_RIGHT | Command.MARK_WRONG if self._aside and self._aside.asks_to_leave:
                self._close_aside(script, agreed=command is Command.MARK_RIGHT)
            case Command.UNDO if self._setup:
                self._aside = None
                self._continue_setup(script, self._setup.undone(script))
            case _ if not self._dealer:
                script.say("The game hasn't started yet.")
                self._ask(script, Then.ASK)
            case _:
                with self._playing(script) as match:
                    before = match.position
                    then = obey(match, command, early=early)
                if match.position != before:
                    self._aside = None  # the table is playing again
                self._ask(script, then)

    def _device_news(self, script: Script, news: DeviceNews) -> None:
        script.say(news.message)
        if news.all_well and self._aside is Aside.WAITING:
            self._aside = None
        elif not news.all_well and self._aside is None:
            self._aside = Aside.WAITING
        self._ask(script, Then.REORIENT if news.all_well else Then.LISTEN)

    def _open_aside(self, script: Script, aside: Aside) -> None:
        self._aside = aside
        self._ask(script, Then.ASK)

    def _close_aside(self, script: Script, *, agreed: bool) -> None:
        if self._aside is Aside.ASLEEP:
            self._set_up(script)
        elif agreed and self._aside is Aside.QUITTING:
            self._leave(script)
        elif agreed and self._aside is Aside.SHUTTING_DOWN:
            script.say("Shutting down. Wait half a minute before you pull the plug.")
            script.append(Leave(power_off=True))
        elif self._setup or self._dealer:
            self._aside = None
            self._ask(script, Then.REORIENT)
        else:
            self._sleep(script)

    def _leave(self, script: Script) -> None:
        script.say("Goodbye. We can carry on next time." if self._in_play else "Goodbye!")
        if self._appliance:
            self._sleep(script)
        else:
            script.append(Leave())

    def _sleep(self, script: Script) -> None:
        self._setup = self._dealer = None
        self._open_aside(script, Aside.ASLEEP)

    def _set_up(self, script: Script) -> None:
        if self.plan.seats:
            return self._begin(script, self.plan)
        unfinished = self.session.seats if self.session and not self.session.finished else ()
        self._dealer = self._aside = None
        setup = begin_setup(unfinished, self.memory.last_seats, self.plan.preset, teams=self.plan.teams)
        return self._continue_setup(script, setup)

    def _continue_setup(self, script: Script, setup: Setup, then: Then = Then.ASK) -> None:
        if setup.stage is Stage.RESUMING:
            self._resume(script)
        elif setup.stage is Stage.READY:
            self._begin(script, replace(self.plan, seats=setup.seats, preset=setup.preset))
        else:
            self._setup = setup
            self._ask(script, then)

    def _begin(self, script: Script, plan: Plan) -> None:
        categories = self._load_deck(plan.decks).categories
        self.session = Session(plan.seats, categories, self._next_seed, plan.decks, Position(plan.game()))
        self._next_seed += 1
        self.memory = self.memory.after_seating(plan.seats)
        self._open_box(self.session)
        self._play(script, lambda match: match.teach(lessons.goal(match.session)))

    def _resume(self, script: Script) -> None:
        assert self.session
        self._open_box(self.session)
        script.say("Welcome back.")
        script.say(reports.score(self.session))
        self._ask(script, Then.REORIENT)

    def _open_box(self, session: Session) -> None:
        self._setup = self._aside = None
        self._dealer = Dealer(self._load_deck(session.decks), session.seed)

    @contextmanager
    def _playing(self, script: Script) -> Iterator[Match]:
        assert self.session and self._dealer
        match = Match(self.session, self.memory, self.preferences, self._dealer, script)
        yield match
        self.session, self.memory = match.session, match.memory

    def _play(self, script: Script, step: Callable[[Match], None]) -> None:
        with self._playing(script) as match:
            step(match)
        self._ask(script, Then.ASK)

    def _prompt_beneath(self, script: Script) -> Prompt:
        """The set-up's prompt, or else the game's, once it has gone as far as it can unasked."""
        if self._setup:
            return self._setup.prompt()
        with self._playing(script) as match:
            match.advance()
            prompt = match.prompt()
            for lesson in lessons.before(prompt, match.session, self.preferences):
                match.teach(lesson)
        return prompt

    def _ask(self, script: Script, then: Then, instead: tuple[Say, ...] = ()) -> None:
        if self._aside:
            prompt = self._aside.prompt(self.session.seat.name if self.session and self._in_play else "")
        else:
            prompt = self._prompt_beneath(script)
        if prompt.context and (then is Then.REORIENT or (then is Then.ASK and prompt.for_the_game)):
            script.say(prompt.context)
        self._put(script, prompt, instead if then is Then.LISTEN else prompt.lines)

    def _put(self, script: Script, prompt: Prompt, lines: tuple[Say, ...]) -> None:
        if prompt != self.prompt:
            self._hearing = self._hearing.at_new_prompt()
        self.prompt = prompt
        self.prompt_id += 1
        script.extend(replace(line, asks=True) for line in lines)
        if any(isinstance(effect, Say) for effect in script):
            script.sound(Cue.CHIME)
