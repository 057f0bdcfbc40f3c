"""Puts the program together for one evening's play."""

import logging
import re
import secrets
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from voice_tp.app.audio import open_senses
from voice_tp.app.dead_microphone import DeadMicrophoneWatch
from voice_tp.app.decks.cache import DeckCache
from voice_tp.app.decks.moved import after_moves
from voice_tp.app.loop.inbox import Inbox
from voice_tp.app.loop.playback import Playback
from voice_tp.app.loop.runner import Runner
from voice_tp.app.loop.stopping import HangUp, stop_gently
from voice_tp.app.loop.turn_taking import TurnTaking
from voice_tp.app.loop.waking_clock import WakingClock
from voice_tp.host.host import Host
from voice_tp.host.lines.troubles import Fault
from voice_tp.host.messages import Leave
from voice_tp.host.state.session import Session
from voice_tp.storage.settings import Settings
from voice_tp.storage.store import Store
from voice_tp.ui.display import Control, Display
from voice_tp.ui.event_log import EventLog
from voice_tp.ui.plain import Pipe, PlainLines, is_terminal, read_terminal
from voice_tp.understanding.learned import models

if TYPE_CHECKING:
    from voice_tp.speech.synthesis.voices import VoiceProcess

log = logging.getLogger(__name__)

_LULL_SECONDS = 0.5


@dataclass(frozen=True, kw_only=True)
class Launch:
    settings: Settings
    seed: int
    hear: bool = True
    keyboard: bool = True
    voices: "Sequence[VoiceProcess]" = ()  # with none, the host's lines are only shown
    plain: bool = False
    resume: bool = False
    names_decks: bool = False  # whether the plan's decks came from the command line
    model: Path | None = None
    events: Path | None = None
    appliance: bool = False  # wait for the wake phrase between games, and never look at standard input


def play(launch: Launch, inbox: Inbox, heartbeat: Callable[[], None] = lambda: None) -> Leave:
    """`heartbeat` is called several times a second for as long as the game's thread is well."""
    settings, now = launch.settings, WakingClock()
    with ExitStack() as stack:
        displays: list[Display] = []
        if launch.events:
            displays.append(events := EventLog(launch.events))
            stack.callback(events.close)
        # The pipe is opened early, so that lines written ahead are not taken for interruptions.
        pipe = Pipe(inbox.post, now) if launch.keyboard and not is_terminal() else None
        deck_cache = DeckCache(inbox.warn)
        load_deck = deck_cache.load_or_builtin
        if launch.names_decks or not launch.resume:
            deck_cache.load(settings.plan.decks)  # raises, where `load_deck` would fall back
        store = Store(settings.table, inbox.warn, resume=launch.resume)
        stack.callback(store.close)
        saved = _saved_game(store, launch)
        deck = load_deck(saved.decks if saved and launch.resume else settings.plan.decks)
        if launch.appliance:
            from voice_tp.speech.audio.devices import require_portaudio

            require_portaudio()  # an appliance cannot play without sound, so it fails and restarts
        senses = open_senses(
            stack, inbox, settings.audio, deck, launch.model, hear=launch.hear, voices=launch.voices
        )
        keyboard = launch.keyboard or not (launch.appliance or senses.microphone_works())
        if keyboard and pipe is None and not is_terminal():
            pipe = Pipe(inbox.post, now)
        how_to_join = None
        if settings.web.serve:
            from voice_tp.app.web import open_web

            how_to_join = open_web(stack, inbox, settings, deck_cache, displays)
            for address in re.findall(r"http://[^ ]+:\d+", how_to_join.text if how_to_join else ""):
                log.info("The page is at %s", Fault(address))  # the join code stays out of the log
        host = Host(
            settings.plan,
            load_deck,
            seed=launch.seed,
            run_id=secrets.token_hex(6),
            now=datetime.now(),
            preferences=settings.table,
            memory=store.memory,
            saved=saved,
            appliance=launch.appliance,
            how_to_join=how_to_join,
            has_page=settings.web.serve,
        )
        playback = Playback(senses.mouth, inbox)
        turns = TurnTaking(
            playback, senses.ears, senses.microphone_works, push_to_talk=settings.audio.push_to_talk, now=now
        )
        # A voice-only game that is waiting for its microphone outlives its standard input.
        exit_at_end = launch.keyboard or senses.ears is None
        runner = Runner(host, store, inbox, playback, turns, displays, pipe, exit_at_end_of_input=exit_at_end)
        stop_gently(stack, inbox)
        hang_up = HangUp(stack, partial(inbox.post, Control.EXIT))
        displays.append(dead_microphone := DeadMicrophoneWatch(senses, inbox))

        def on_tick() -> None:
            hang_up.check()
            dead_microphone.check(now())
            if senses.devices:
                senses.devices.let_rest(turns.is_at_rest)
            if senses.ears is None and turns.seconds_waited > _LULL_SECONDS:
                models.load_all()  # or the first line in someone's own words would wait for them
            heartbeat()

        run = partial(runner.run, resume=launch.resume, may_ask=is_terminal(), heartbeat=on_tick)
        if not launch.plain and is_terminal() and sys.stdout.isatty():
            from voice_tp.app.full_screen import run_on_screen

            leave = run_on_screen(run, inbox, displays, hang_up, keyboard=keyboard)
        else:
            if not launch.appliance:
                displays.append(PlainLines())
            if keyboard and pipe is None:
                read_terminal(inbox.post)
            leave = run()
        kept = store.session
        if kept and host.session and kept.position == host.session.position and not kept.finished:
            print("The game is saved. To carry on: voice-tp play --resume")
        return leave


def _saved_game(store: Store, launch: Launch) -> Session | None:
    """The saved game, if there is one, with the new path of any deck that has moved."""
    if store.session is None:
        return None
    tonight, is_asked = launch.settings.plan.decks, launch.resume and launch.names_decks
    decks = after_moves(store.session.decks, tonight, renamed_too=is_asked)
    if is_asked and not set(tonight.paths) <= set(decks.paths):
        log.warning("A saved game keeps its own decks, so --deck waits for the next.")
    return replace(store.session, decks=decks)
