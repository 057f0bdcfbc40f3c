"""Checks that go wrong, for the doctor's child process to import."""

import os
import signal

from voice_tp.app.doctor import Finding, Health, Step


def going_wrong(how):
    yield Step("trying", 30, "Try again.")
    yield Finding(Health.OK, "So far, so good.")
    if how == "dies":
        os.kill(os.getpid(), signal.SIGKILL)
    raise KeyError("oops")


def impatient_device_check():
    from voice_tp.app import doctor_checks

    doctor_checks.SOUND_SYSTEM_SECONDS = 1
    yield from doctor_checks._check_devices(doctor_checks.Audio())


def without_portaudio():
    import ctypes.util

    from voice_tp.app import doctor_checks

    find = ctypes.util.find_library
    ctypes.util.find_library = lambda name: None if "portaudio" in name else find(name)
    yield from doctor_checks._check_devices(doctor_checks.Audio())
