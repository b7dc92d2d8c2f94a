"""Plays one scripted game again and again, with each kind of fault at each of its transfers.

    python -m tests.checks.bus_faults [STRIDE]

Every game must pass through the same states as the faultless one, end with the same lamps and
digits, and name a fault no more than once.

The chip refuses, breaks off, resets, or leaves for 2.5 s. A failed transfer must cost no move.
"""

import logging
import sys
from functools import cache

from pi_controller.mock.ports import BUS_ERROR, NO_ACKNOWLEDGE
from tests.devices.script import heard, open_table, play

AWAY_SECONDS = 2.5
# How often a player may have to try a move. One failed transfer must not cost even that.
FAULTS = {"refuses": 1, "breaks off": 1, "resets": 3, "leaves and returns": 8}


class Saboteur:
    """Strikes the chip that the nth transfer is for."""

    def __init__(self, fault, nth):
        self.fault, self.nth = fault, nth
        self.away = None

    def attach(self, mock, clock):
        self.mock, self.clock = mock, clock
        mock.bus.on_transfer = self.after_transfer
        if self.fault == "refuses":
            mock.bus.fail(self.nth, NO_ACKNOWLEDGE)
        elif self.fault == "breaks off":
            mock.bus.fail(self.nth, BUS_ERROR, delivered=1 + self.nth % 9)
        self.after_transfer(None)

    def after_transfer(self, _):
        if self.mock.bus.transfers == self.nth - 1:
            address = faultless()["addresses"][self.nth - 1]
            part = next(part for part, chip in self.mock.chips.items() if chip.address == address)
            if self.fault == "resets":
                self.mock.reset(part)
            elif self.fault == "leaves and returns":
                self.mock.unplug(part)
                self.away = part, self.clock.now + AWAY_SECONDS
        if self.away and self.clock.now >= self.away[1]:
            self.mock.replug(self.away[0])


def outcome(table, tries=1):
    states = play(table, tries)
    table.wait(AWAY_SECONDS + 2)
    return {"states": states, "lit": table.mock.lit(), "display": table.mock.display()}


@cache
def faultless():
    addresses = []

    def listen(mock, _clock):
        mock.bus.on_transfer = lambda transfer: addresses.append(transfer.address)

    table = open_table(before=listen)
    play(table)
    during_play = addresses.copy()
    assert table.public_data["waiting"] == "over"
    return {"addresses": during_play, "outcome": outcome(open_table())}


def what_went_wrong(fault, nth):
    table = open_table(before=Saboteur(fault, nth).attach)
    ended, expected = outcome(table, FAULTS[fault]), faultless()["outcome"]
    wrong = [key for key in expected if ended[key] != expected[key]]
    if heard(table).count("I have lost touch") > (fault == "leaves and returns"):
        wrong.append("complaints")
    return wrong


def misses(fault, stride):
    transfers = range(1, len(faultless()["addresses"]) + 1, stride)
    return {nth: wrong for nth in transfers if (wrong := what_went_wrong(fault, nth))}


def main(stride=1):
    logging.disable(logging.WARNING)
    print(f"The game takes {len(faultless()['addresses'])} transfers.")
    missed = False
    for fault in FAULTS:
        found = misses(fault, stride)
        print(f"A chip {fault}: {found or 'every game ends as it should'}", flush=True)
        missed |= bool(found)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
