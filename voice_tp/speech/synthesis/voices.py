"""The host's voices. Each runs in a child process, which is restarted when it hangs or dies."""

import json
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import soundfile

from voice_tp.models import catalogue, folders
from voice_tp.models.rewriting import voice_stages
from voice_tp.speech.audio.clip import Clip

log = logging.getLogger(__name__)

# -P keeps this package's own folders, and the user's, off the child's import path.
_WORKER = (sys.executable, "-P", str(Path(__file__).with_name("voice_worker.py")))
# Left to itself, glibc keeps Piper's freed buffers: 150 MB more.
_HEAP = {"MALLOC_MMAP_THRESHOLD_": "1000000", "MALLOC_TRIM_THRESHOLD_": "4000000"}
_START_SECONDS = 60.0
_TRIES = 3


class VoiceFailed(Exception):
    pass


class VoiceProcess:
    def __init__(self, name: str, command: Sequence[str], seconds_a_letter: float) -> None:
        self.name = name
        self.command = command
        self._seconds_a_letter = seconds_a_letter
        self._child: subprocess.Popen[bytes] | None = None
        self._is_ready = False

    def start(self) -> "subprocess.Popen[bytes]":
        """Lets the voice load while the caller does something else."""
        if self._child is None:
            self._is_ready = False
            self._child = subprocess.Popen(
                self.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | _HEAP,
            )
        return self._child

    def render(self, text: str, speed: float) -> Clip:
        request = json.dumps({"text": text, "speed": speed}).encode() + b"\n"
        silences = 0
        for _ in range(_TRIES):
            try:
                child = self.start()
                if not self._is_ready:
                    _exchange(child, b"", _START_SECONDS)
                    self._is_ready = True
                patience = 3 + len(text) * self._seconds_a_letter
                clip = Clip.from_file(_exchange(child, request, patience)).tidied()
                # pyttsx3 now and then saves an empty file. From a fresh process, silence is the text's fault.
                if clip.seconds or silences:
                    return clip
                silences += 1
            except (OSError, EOFError, soundfile.SoundFileError) as error:
                log.info("Restarting the %s voice: %r", self.name, error)
            self.close()
        raise VoiceFailed(self.name)

    def close(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            with suppress(OSError), child:
                child.kill()


def _exchange(child: "subprocess.Popen[bytes]", request: bytes, seconds: float) -> bytes:
    assert child.stdin and child.stdout
    watchdog = threading.Timer(seconds, child.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        child.stdin.write(request)
        child.stdin.flush()
        header = child.stdout.read(4)
        length = int.from_bytes(header, "big")
        data = child.stdout.read(length)
    finally:
        watchdog.cancel()
    if len(header) < 4 or len(data) < length:
        raise EOFError("the voice process stopped")
    return data


def plain_voice() -> VoiceProcess:
    return VoiceProcess("pyttsx3", _WORKER, seconds_a_letter=0.01)


def natural_voice() -> VoiceProcess | None:
    """None unless both Piper and its voice are there."""
    folder = folders.find(catalogue.VOICE)
    if folder is None:
        return None
    files = (str(file.absolute()) for file in (folder / "voice.onnx.json", *voice_stages(folder)))
    return VoiceProcess("Piper", (*_WORKER, *files), seconds_a_letter=0.15)
