"""Races a pin against a USB key, 1 ms apart, 10,000 times on the virtual clock.

Each press is delivered up to 4 ms late.
"""

import random
import sys

from pi_controller.mock.usb import KEYBOARD
from tests.devices.bench import Bench
from tests.devices.test_usb import race

PAIRS = 10_000

if __name__ == "__main__":
    bench, chance = Bench(before=lambda mock: mock.usb.plug(KEYBOARD)), random.Random(2)
    bench.wait(1)
    in_order = sum(race(bench, chance) for _ in range(PAIRS))
    print(f"{in_order} of {PAIRS} pairs came out in order.")
    sys.exit(in_order < PAIRS)
