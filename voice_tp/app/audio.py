"""Assembles whatever of the ears and mouth this machine can provide."""

import gc
import os
import sys
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from voice_tp.app.loop.inbox import Inbox, Interruption
from voice_tp.app.sound_cards import with_best_cards
from voice_tp.deck.question import Deck
from voice_tp.errors import UserError
from voice_tp.host.lines import troubles
from voice_tp.host.messages import DeviceNews, Said, TimeUp
from voice_tp.storage.settings import Audio
from voice_tp.understanding.intent import Intent

if TYPE_CHECKING:
    from voice_tp.speech.audio.devices import Devices
    from voice_tp.speech.recognition.ears import Ears
    from voice_tp.speech.recognition.listener import Listener
    from voice_tp.speech.synthesis.mouth import Mouth
    from voice_tp.speech.synthesis.voices import VoiceProcess

_LOADER_NICENESS = 4  # any more, and on half a core the first reply waits for the models
_TURN_SECONDS = 0.001  # for each thread: to fill one block, the speaker's callback needs several turns


@dataclass(frozen=True)
class Senses:
    ears: "Ears | None" = None
    mouth: "Mouth | None" = None
    devices: "Devices | None" = None

    def microphone_works(self) -> bool:
        return bool(self.ears and self.devices and self.devices.working(self.ears.microphone))


def open_senses(
    stack: ExitStack,
    inbox: Inbox,
    settings: Audio,
    deck: Deck,
    model: Path | None,
    *,
    hear: bool,
    voices: "Sequence[VoiceProcess]",
) -> Senses:
    """Warns of each missing piece. The imports are late so that typed play needs none of them."""
    if not (hear or voices):
        return Senses()
    from voice_tp.speech.audio.canceller import EchoCanceller
    from voice_tp.speech.audio.devices import Devices, require_portaudio
    from voice_tp.speech.audio.late_echo import LateEcho
    from voice_tp.speech.audio.streams import Microphone, Speaker
    from voice_tp.speech.recognition.ears import Ears
    from voice_tp.speech.synthesis.mouth import Mouth
    from voice_tp.speech.synthesis.renderer import Renderer

    def on_intent(prompt_id: int, intent: Intent) -> None:
        inbox.post(Said.aloud(intent, prompt_id))

    def on_interruption(talking: bool) -> None:
        inbox.post(Interruption.BEGAN if talking else Interruption.ENDED)

    def on_time_up(prompt_id: int) -> None:
        inbox.post(TimeUp(prompt_id))

    ears = mouth = None
    try:
        require_portaudio()
    except UserError as problem:
        inbox.warn(str(problem))
        for voice in voices:
            voice.close()
        return Senses()
    settings = with_best_cards(settings)
    if voices:
        renderer = Renderer(voices, inbox.warn)
        mouth = Mouth(Speaker(settings.speaker, lambda: with_best_cards(settings).speaker), renderer)
        stack.callback(mouth.close)
    # Walking the deck for garbage stalls every thread, and drops audio.
    gc.freeze()
    stack.callback(gc.unfreeze)
    stack.callback(sys.setswitchinterval, sys.getswitchinterval())
    sys.setswitchinterval(_TURN_SECONDS)
    if hear and (folder := _speech_model(inbox, model)):
        loader = stack.enter_context(ThreadPoolExecutor(thread_name_prefix="loader", initializer=_give_way))
        listener = loader.submit(_load_listener, folder, deck, settings)  # while the host greets the table
        listener.add_done_callback(lambda done: inbox.post(partial(_raise_any_error, done)))
        stack.callback(_raise_any_error, listener)  # the game may end first
        microphone = Microphone(settings.microphone, lambda: with_best_cards(settings).microphone)
        try:
            canceller = EchoCanceller(microphone, mouth.speaker) if mouth and settings.interrupt else None
        except ImportError:
            canceller = None
            inbox.warn(troubles.NO_INTERRUPTING)
        late_echo = LateEcho(microphone, mouth.speaker) if mouth else None
        ears = Ears(microphone, listener, on_intent, on_interruption, canceller, late_echo, on_time_up)
        stack.callback(ears.close)
    streams = [*([ears.microphone] if ears else []), *([mouth.speaker] if mouth else [])]
    devices = Devices(streams, lambda message, all_well: inbox.post(DeviceNews(message, all_well)))
    stack.callback(devices.close)
    for problem_found in devices.start():
        inbox.warn(problem_found)
    return Senses(ears, mouth, devices)


def _speech_model(inbox: Inbox, named: Path | None) -> Path | None:
    from voice_tp.speech.models import fetch_model, find_model

    folder = find_model(named)
    try:
        return folder or fetch_model()
    except UserError as problem:
        inbox.warn(troubles.no_model(problem))
        return None


def _give_way() -> None:
    """So that loading does not make the greeting click. Only Linux gives each thread its own priority."""
    if sys.platform == "linux":
        os.nice(_LOADER_NICENESS)


def _load_listener(folder: Path, deck: Deck, settings: Audio) -> "Listener":
    from voice_tp.speech.recognition.loading import load_listener
    from voice_tp.speech.recognition.speakers.company import Company

    listener = load_listener(folder, (question.answers[0] for question in deck.questions))
    listener.company = Company() if settings.know_voices else None
    return listener


def _raise_any_error(loading: "Future[Listener]") -> None:
    loading.result()
