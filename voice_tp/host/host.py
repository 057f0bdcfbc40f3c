"""The host: takes one input at a time and replies with a script, which ends at a prompt."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import chain, zip_longest

from voice_tp.deck.question import Deck
from voice_tp.host import changes, modes, transitions
from voice_tp.host.messages import (
    Buzz,
    Chatter,
    Cue,
    DeviceNews,
    Ending,
    Input,
    Lapse,
    NewGame,
    Pressed,
    Said,
    Say,
    Script,
    Silence,
    Source,
    TimeUp,
)
from voice_tp.host.play import attending, hosting, profiles, rounds, voices
from voice_tp.host.play.evening import Evening
from voice_tp.host.play.match import Match
from voice_tp.host.prompt import Prompt
from voice_tp.host.state.bookkeeping import opened
from voice_tp.host.state.memory import Memory
from voice_tp.host.state.plan import Plan
from voice_tp.host.state.preferences import Preferences
from voice_tp.host.state.session import DeckSource, Session
from voice_tp.host.view import View, view_of
from voice_tp.understanding.acts import Act
from voice_tp.understanding.intent import Intent
from voice_tp.understanding.phrases import COMMANDS, REVEAL
from voice_tp.understanding.understand import understand

_GREETINGS = (Act.YES, Act.NO, Act.TALK, Act.WAIT, Act.UNKNOWN)  # any will do from someone asked to speak


class Host:
    def __init__(
        self,
        plan: Plan,
        load_deck: Callable[[DeckSource], Deck],
        *,
        seed: int,
        run_id: str,
        now: datetime,
        preferences: Preferences,
        memory: Memory,
        saved: Session | None = None,
        appliance: bool = False,
        how_to_join: Say | None = None,
        has_page: bool = False,
    ) -> None:
        """`run_id` must differ from that of every other host that has used this memory."""
        if saved:
            saved, memory = opened(saved, memory)
        self.mode: modes.Mode = modes.Asleep()
        self.prompt_id = 0
        self._evening = Evening(
            plan=plan,
            load_deck=load_deck,
            next_seed=seed,
            run_id=run_id,
            now=now,
            preferences=preferences,
            lasting_preferences=preferences,
            memory=memory,
            session=saved,
            appliance=appliance,
            how_to_join=how_to_join,
            has_page=has_page,
        )

    @property
    def prompt(self) -> Prompt:
        return self._evening.prompt

    @property
    def session(self) -> Session | None:
        return self._evening.session

    @property
    def memory(self) -> Memory:
        return self._evening.memory

    @property
    def preferences(self) -> Preferences:
        return self._evening.preferences

    @property
    def lasting_preferences(self) -> Preferences:
        return self._evening.lasting_preferences

    @property
    def view(self) -> View:
        mode, session = modes.main_mode(self.mode), self.session
        seats = mode.setup.seats if isinstance(mode, modes.SettingUp) else ()
        keeps_results_up = isinstance(mode, modes.Asleep) and session and session.finished
        shown = session if modes.is_in_game(mode) or keeps_results_up else None
        return view_of(self._evening, self.prompt_id, shown, seats)

    def start(self, *, resume: bool = False, may_ask: bool = True) -> Script:
        """Without `may_ask`, a plan that has its players replaces an unfinished game unasked."""
        return self._enter(changes.at_start(self._evening, resume=resume, may_ask=may_ask))

    def note_time(self, seconds: float, now: datetime) -> None:
        """Notes that `seconds` have passed since the last call. Only unpaused play counts as game time."""
        evening, session = self._evening, self.session
        evening.now = now
        is_stopped = evening.is_paused or isinstance(self.mode, modes.Waiting)
        if session and isinstance(modes.main_mode(self.mode), modes.Playing):
            played = round(session.seconds_played + (0 if is_stopped else seconds), 2)
            evening.session = replace(session, seconds_played=played, limit=session.limit.at(played, now))

    def note_saving(self, *, game: bool, history: bool) -> None:
        """Notes whether the game and the history are safely on the disk."""
        self._evening.is_saved, self._evening.is_history_saved = game, history

    def handle(self, message: Input) -> Script | None:
        """None when the input was for an earlier prompt, or not for the host, and needs no reply."""
        if not isinstance(message, DeviceNews | Buzz) and message.prompt_id not in (None, self.prompt_id):
            return None
        evening = self._evening
        evening.script = Script()
        match message:
            case Said():
                return self._hear(message)
            case Pressed():
                return self._obey(message)
            case Buzz(player_id):
                has_floor = isinstance(self.mode, modes.Playing) and rounds.buzz(Match(evening), player_id)
                return self._enter(self.mode) if has_floor else None
            case NewGame(plan, _, region):
                if region:
                    evening.preferences = replace(evening.preferences, region=region)
                    evening.lasting_preferences = replace(evening.lasting_preferences, region=region)
                return self._enter(changes.on_form(evening, self.mode, plan))
            case TimeUp():
                return self._enter(changes.on_time_up(evening))
            case Silence():
                return self._enter(changes.on_silence(evening, self.mode))
            case Lapse():
                return self._enter(changes.on_lapse(evening, self.mode))
            case Chatter():
                if evening.attention.has_nudged or self.prompt.idle:
                    return None
                attending.nudge(evening)
                return self._enter(self.mode)
            case DeviceNews():
                return self._enter(changes.on_device_news(evening, self.mode, message))

    def likely_lines(self) -> Iterator[Say]:
        """What the host may say next, so that a slow voice can get ahead. Each reply's opening is first."""
        card, options = self.prompt.card, self.prompt.options
        wrong = (*card.decoys, "something else")[0] if card else ""
        scripts = []
        chosen = (Said.aloud(Intent(each.act, each.phrases[0], each, spoken=True)) for each in options[:3])
        gap = [Lapse(self.prompt_id)] * bool(self.prompt.gap)
        for reply in (*gap, *((Said(card.answers[0]), Said(wrong)) if card else chosen)):
            twin = copy.copy(self)
            twin._evening = copy.copy(self._evening)
            script = twin.handle(reply)
            scripts.append([effect for effect in script or () if isinstance(effect, Say)])
        return filter(None, chain.from_iterable(zip_longest(*scripts)))

    def _hear(self, said: Said) -> Script | None:
        evening, words = self._evening, said.words
        session = self.session if modes.is_in_game(self.mode) else None
        speaker, line = voices.signed(words, session) if session and isinstance(words, str) else ("", words)

        def meaning() -> Intent:
            if isinstance(line, str):
                return replace(understand(line, self.prompt.expectation), speaker=speaker)
            return line

        intent = meaning()
        voices.note_hearing(evening, intent)
        is_greeting = bool(self.prompt.meets) and intent.act in _GREETINGS
        if intent.act is Act.TALK and intent.spoken and not is_greeting:
            return self._enter(changes.on_lapse(evening, self.mode)) if self.prompt.lapses else None
        if isinstance(words, str) and (woken := transitions.woken_by(intent, self.mode)):
            self.mode, evening.prompt = woken, transitions.prompt_for(evening, woken)
            intent = meaning()
            is_greeting = bool(self.prompt.meets) and intent.act in _GREETINGS
        intent = voices.as_meant_by_speaker(intent, evening) if session else intent
        if intent.text or intent.judgement or not intent.spoken:
            known = voices.speaker_of(intent, session)
            evening.script.announce(
                "heard", **_heard(intent, said.source), **({"speaker": known.name} if known else {})
            )
        if is_greeting:
            voices.meet(evening, intent)
            return self._enter(self.mode)
        if voices.refuses_yes(evening, intent):
            return self._enter(self.mode)
        return self._act_on(intent, early=said.early)

    def _obey(self, pressed: Pressed) -> Script | None:
        act = pressed.intent.act
        has_card = self.prompt.card or self.prompt.expectation.round
        words = REVEAL if act is Act.REVEAL and has_card else COMMANDS.get(act)
        if not words or act not in self.prompt.expectation.acts:
            return None
        intent = replace(pressed.intent, text=words[0])
        self._evening.script.announce("heard", **_heard(intent, Source.WEB), button=True)
        return self._act_on(intent, early=pressed.about_last_card)

    def _act_on(self, intent: Intent, *, early: bool) -> Script:
        evening = self._evening
        evening.prompt_is_unread = early
        evening.attention = replace(evening.attention, time_ups=0)
        return self._enter(transitions.after(intent, evening, self.mode))

    def _enter(self, mode: modes.Mode) -> Script:
        """Close the script with the mode's prompt, and the chime."""
        evening, script = self._evening, self._evening.script
        self.mode = mode = modes.settled(evening, mode)
        if script.leave:
            return script
        prompt = transitions.prompt_for(evening, mode)
        if (settled := modes.settled(evening, mode)) != mode:  # the game ended as it ran on
            self.mode, prompt = settled, transitions.prompt_for(evening, settled)
        if modes.is_in_game(mode):
            evening.remember_game()
        if prompt != evening.prompt:
            evening.attention = evening.attention.at_new_prompt()
        evening.prompt = prompt
        self.prompt_id += 1
        is_due = script.ending is Ending.REORIENT or (script.ending is Ending.ASK and prompt.needs_context)
        if prompt.context and is_due:
            script.say(prompt.context)
        lines = script.closing_lines if script.ending is Ending.LISTEN else prompt.lines
        script.extend(replace(line, asks=True) for line in lines)
        hosting.keep_it_short(evening)
        if session := evening.session:
            script[:] = (
                profiles.with_names_said_right(each, session) if isinstance(each, Say) else each
                for each in script
            )
        if any(isinstance(effect, Say) for effect in script):
            script.sound(Cue.CHIME)
        return script


def _heard(intent: Intent, source: Source) -> dict[str, object]:
    fields: dict[str, object] = {"text": intent.text, "source": source.value, "intent": intent.act.value}
    if intent.act is Act.GUESS:
        fields |= {"intent": Act.ANSWER.value, "figure": intent.figure}
    if transitions.needs_checking(intent):
        return fields | {"intent": Act.UNKNOWN.value, "guess": intent.act.value}
    if intent.option and intent.act is Act.CHOOSE:
        fields["option"] = intent.option.phrases[0]
    if intent.names or intent.act is Act.NAMES:
        fields["names"] = list(intent.names)
    return fields
