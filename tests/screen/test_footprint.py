import platform
import subprocess
import sys

import pytest

KEEP_SMALL = "from pi_controller.screen.kiosk import keep_small; keep_small()\n"


def last_word_of(program):
    return subprocess.check_output([sys.executable, "-c", program], text=True).split()[-1]


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it is glibc's heap")
@pytest.mark.parametrize(("first", "in_the_heap"), [("", "True"), (KEEP_SMALL, "False")])
def test_a_picture_stays_out_of_the_heap_after_a_larger_one_is_freed(first, in_the_heap):
    program = """
import ctypes
bytearray(8_000_000)
picture = ctypes.create_string_buffer(1_000_000)
heap = [line.split()[0].split("-") for line in open("/proc/self/maps") if "[heap]" in line]
print(any(int(start, 16) <= ctypes.addressof(picture) < int(end, 16) for start, end in heap))
"""
    assert last_word_of(first + program) == in_the_heap
