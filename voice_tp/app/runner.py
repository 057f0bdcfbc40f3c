"""The game's thread: it owns the host, and turns each script into speech, saves and events."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from voice_tp.app.audio import Senses
from voice_tp.app.floor import Floor
from voice_tp.app.inbox import Inbox, Interruption, Letter
from voice_tp.app.stage import Stage
from voice_tp.host.host import Host
from voice_tp.host.messages import (
    Announce,
    Cue,
    DeviceNews,
    Input,
    Leave,
    Said,
    Say,
    Script,
    Sound,
    Source,
    Travel,
)
from voice_tp.host.prompt import Kind
from voice_tp.storage.store import Store
from voice_tp.ui.display import Control, Display, Status
from voice_tp.ui.plain import Pipe

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.1


class Runner:
    def __init__(
        self,
        host: Host,
        store: Store,
        inbox: Inbox,
        senses: Senses,
        floor: Floor,
        displays: Sequence[Display],
        pipe: Pipe | None = None,
        *,
        exit_at_end_of_input: bool = True,
    ) -> None:
        self._host = host
        self._store = store
        self._inbox = inbox
        self._mouth = senses.mouth
        self._floor = floor
        self._stage = Stage(senses.mouth, inbox, self._on_part, floor.expect_chime, self._on_end)
        self._displays = displays
        self._pipe = pipe
        self._exit_at_end_of_input = exit_at_end_of_input
        self._status: Status | None = None
        self._began = 0.0  # the current script
        self._interrupted = False
        self._leaving: Leave | None = None
        self._done = False

    def run(self, *, resume: bool = False, heartbeat: Callable[[], None] = lambda: None) -> Leave:
        """Plays until the table leaves. Every step is saved as it happens, so any exit is safe."""
        try:
            self._perform(self._host.start(resume=resume))
            while not self._done:
                letter = self._inbox.next(0) or self._piped() or self._inbox.next(_TICK_SECONDS)
                self._open_letter(letter or self._floor.expiry())
                self._show_status()
                heartbeat()
        finally:
            self._stage.halt()
        return self._leaving or Leave()

    def _piped(self) -> Letter | None:
        if self._pipe is None or self._leaving:
            return None
        line = self._pipe.take(typed_since=None if self._floor.is_open else self._began)
        if line is None:
            return None
        if line.text is None:
            return Control.EXIT if self._exit_at_end_of_input else None
        return Said(line.text) if line.text or self._floor.is_open else Control.SKIP_SPEECH

    def _open_letter(self, letter: Letter | None) -> None:
        if callable(letter):
            letter()
        elif letter is Control.EXIT:
            self._done = True
        elif letter is None or self._leaving:
            pass
        elif isinstance(letter, Control):
            self._press(letter)
        elif isinstance(letter, Interruption):
            self._give_way(letter)
        else:
            self._hand_to_host(letter)

    def _hand_to_host(self, message: Input) -> None:
        if isinstance(message, DeviceNews):
            log.warning("%s", message.message)
        elif isinstance(message, Said) and (message.source is not Source.VOICE or self._interrupted):
            message = replace(message, early=not self._stage.asked)
        before = self._host.prompt
        script = self._host.handle(message)
        if script is not None:
            self._perform(script, same_question=before.card is not None and before == self._host.prompt)

    def _press(self, key: Control) -> None:
        if key is Control.MUTE:
            self._floor.press(key)
            line = Say("Microphone off." if self._floor.muted else "Microphone on.")
            unasked = (
                () if self._stage.asked else (replace(line, asks=True) for line in self._host.prompt.lines)
            )
            self._perform(Script([line, *unasked, Sound(Cue.CHIME)]), same_question=True)
        elif key is not Control.SKIP_SPEECH:
            self._skip()
            self._floor.press(key)
        elif self._floor.push_to_talk and self._floor.is_open:
            self._floor.press(Control.TALK)  # Enter is the only key that plain lines have
        else:
            self._skip()

    def _skip(self) -> None:
        if self._interrupted:
            self._give_way(Interruption.ENDED)
        self._stage.skip()

    def _give_way(self, interruption: Interruption) -> None:
        if interruption is Interruption.BEGAN and not self._floor.is_open:
            self._interrupted = True
            self._stage.halt()
        elif interruption is Interruption.ENDED and self._interrupted:
            self._interrupted = False
            self._stage.carry_on(self._host.preferences)

    def _perform(self, script: Script, *, same_question: bool = False) -> None:
        host = self._host
        self._began, self._interrupted = time.monotonic(), False
        self._leaving = next((effect for effect in script if isinstance(effect, Leave)), None)
        parts = [*map(Say, self._inbox.take_warnings()), *(e for e in script if isinstance(e, Say | Sound))]
        self._stage.asked &= same_question
        # Sound starts first, so that a slow disk does not delay the reply. No event goes out before the save.
        self._stage.perform(parts, host.preferences)
        self._floor.take(host.prompt_id, host.prompt, keep_clock=same_question)
        self._store.keep(host.session, host.memory, host.preferences)
        self._show(script)
        if self._mouth and not self._leaving:
            self._mouth.rehearse(host.likely_lines(), host.preferences.speed)

    def _show(self, script: Script) -> None:
        view = self._host.view
        for display in self._displays:
            for effect in script:
                if isinstance(effect, Announce):
                    display.event(effect.event, effect.fields)
                elif isinstance(effect, Travel):
                    display.travel(effect)
            display.view(view)

    def _on_part(self, part: Say | Sound) -> None:
        if isinstance(part, Sound):
            self._publish("sound", name=part.cue.value)
        else:
            self._publish("say", text=part.text)

    def _on_end(self) -> None:
        if self._leaving:
            self._done = True
            return
        prompt = self._host.prompt
        self._floor.give(self._host.prompt_id, prompt)
        question = {"question": prompt.question} if prompt.kind is Kind.ANSWER else {}
        options = [option.phrases[0] for option in prompt.options]
        self._publish("prompt", kind=prompt.kind.value, player=prompt.player, options=options, **question)

    def _publish(self, name: str, /, **fields: object) -> None:
        for display in self._displays:
            display.event(name, fields)

    def _show_status(self) -> None:
        status = self._floor.status
        if status != self._status:
            self._status = status
            for display in self._displays:
                display.status(status)
