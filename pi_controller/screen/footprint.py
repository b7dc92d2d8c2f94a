"""Keeps the screen's process small enough to share a Pi Zero 2 W with the daemon and a camera."""

import ctypes
import platform

# From glibc's malloc.h, and the value with which it starts.
_M_MMAP_THRESHOLD, _LARGE_BYTES = -3, 128 * 1024


def keep_small() -> None:
    """Call it before any thread starts."""
    if platform.libc_ver()[0] == "glibc":
        # Left alone, the threshold rises, and freed pictures stay in the heap as holes.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
