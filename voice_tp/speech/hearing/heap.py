"""Keeps the C heap from holding on to freed audio."""

import ctypes
import platform

_M_MMAP_THRESHOLD = -3


def return_large_blocks() -> None:
    """Left alone, glibc keeps raising this threshold, and a long game holds a tenth more memory."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 128 * 1024)
