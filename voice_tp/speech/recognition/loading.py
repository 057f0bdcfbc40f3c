"""Puts a listener together with every model that this machine has, in as little memory as it can."""

import ctypes
import gc
import platform
from collections.abc import Iterable
from pathlib import Path

from voice_tp.speech.recognition.listener import Listener
from voice_tp.speech.recognition.moonshine.second_opinion import open_second_opinion
from voice_tp.understanding.learned import models

_M_MMAP_THRESHOLD = -3


def load_listener(model_folder: Path, other_answers: Iterable[str]) -> Listener:
    glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    if glibc:  # left alone, it keeps raising this threshold, and a long game holds a tenth more memory
        glibc.mallopt(_M_MMAP_THRESHOLD, 128 * 1024)
    # These go first, since each briefly needs twice its size.
    second = open_second_opinion()
    models.load_all()
    if glibc:
        glibc.malloc_trim(0)
    listener = Listener(model_folder, other_answers, second)
    gc.freeze()  # walking the models for garbage stalls every thread, and finds none
    return listener
