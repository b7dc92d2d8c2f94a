"""The plug is pulled in the middle of a move.

Across 20 power cuts (`--cuts`), no announced move may be lost, and no move half saved. `cuts` has a
read-only card, and `cuts-writable` a writable one.
"""

import time

from tests.boot.kiosk import SPOKEN, WHATZIT, WHOOWASIT, Kiosk
from tests.boot.machine import PATIENCE, require

# A save is several writes. At this pace the plug can be pulled between any two of them.
SLOW_WRITES_A_SECOND = 5
WRITES_IN_A_SAVE = 4


def cuts_when_read_only(kiosk: Kiosk):
    yield f"read-only: {_survives_power_cuts(kiosk, WHATZIT, (kiosk.cuts + 1) // 2)}"


def cuts_when_writable(kiosk: Kiosk):
    kiosk.machine.card.make_writable()
    yield f"writable: {_survives_power_cuts(kiosk, WHOOWASIT, kiosk.cuts // 2)}"


def _survives_power_cuts(kiosk: Kiosk, game, count):
    kiosk.switch_on()
    kiosk.start_game(game)
    early = sum(not _cut_the_power(kiosk, at_first_word=n % 2 == 1) for n in range(count))
    require(early, f"none of the {count} cuts fell before the move's first word")
    return f"{count} power cuts in mid-move lose nothing; {early} came before its first word"


def _cut_the_power(kiosk: Kiosk, *, at_first_word):
    """Returns whether the move had been announced."""
    machine = kiosk.machine
    before = after = kiosk.game
    # A lamp may be lit only to show whose turn it is, and a refusal has nothing to lose.
    while after == before:
        button = kiosk.choose_a_move()
        kiosk.twin.press(button)
        after = kiosk.game
    press = kiosk.finger_on(button)
    since = len(machine.lines)
    if at_first_word:
        machine.tell(*press)
        machine.await_line(SPOKEN, since)
    else:
        _press_until_the_save_is_half_written(kiosk, press)
    machine.pull_the_plug()
    announced = machine.hears(SPOKEN, since)
    kiosk.switch_on()
    allowed = [after] if announced else [before, after]
    require(kiosk.game in allowed, f"the cut after {button} lost or changed the game")
    kiosk.resume()
    return announced


def _press_until_the_save_is_half_written(kiosk: Kiosk, press):
    machine = kiosk.machine
    machine.shell("sync")
    machine.slow_the_card(SLOW_WRITES_A_SECOND)
    enough = machine.writes() + kiosk.chance.randint(1, WRITES_IN_A_SAVE)
    machine.tell(*press)
    give_up_at = time.monotonic() + PATIENCE
    while machine.writes() < enough:
        require(time.monotonic() < give_up_at, "the move was not written to the card")
        time.sleep(0.01)
