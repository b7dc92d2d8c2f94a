"""A plain install on a Pi with no wires: no GPIO chip, no I2C, and only USB to play with.

In `usb-games`, a keyboard plays both games to the end, and no key reaches the login prompt. In
`usb-devices`, a pointer, a gamepad and Buzz! handsets work, and the owner can log in.
"""

import re

from pi_controller.art.geometry import Box
from pi_controller.core.controls import Equipment
from pi_controller.core.structs import replace
from pi_controller.games.interface import Press, Wait
from pi_controller.games.whatzit.bots import Bots, Skill
from pi_controller.screen.stage import Stage
from tests.boot.card import SETTINGS
from tests.boot.kiosk import WHATZIT, WHOOWASIT, Kiosk
from tests.boot.machine import require
from tests.boot.parts import SCREEN_SIZE
from tests.boot.trials.screen import compare, screenshot, signal_the_screen

NEVER_STUMPED = Skill(regular=1, wicked=1, wrong_guess=0, one_guess=1)
MOST_MOVES = 1000
TYPED = "/run/typed"
# It reads the console as a login prompt does.
# A console forgets its mode when it is closed, and would then pass on only whole lines.
LISTEN = f"exec 3</dev/tty1; stty raw <&3; setsid cat <&3 >{TYPED} 2>/dev/null &"
# HID descriptors: a pad with eight buttons; and the Buzz!, with two axes, 20 buttons and lamps.
PAD = "0501 0904 a101 0509 1901 2908 1500 2501 7501 9508 8102 c0"
BUZZ = (
    "0501 0904 a101 a102 7508 9502 1500 26ff00 0930 0931 8102 7501 9514 2501 0509 1901 2914 8102"
    "9504 8101 c0 a102 0600ff 7508 9507 26ff00 0902 9102 c0 c0"
)


def start(kiosk: Kiosk):
    card = kiosk.machine.card
    # The twin's clock is not the guest's, so no timer may run out.
    games = '[whatzit]\ntimer_seconds = 3600\nlength = "quick"\n[whoowasit]\nlength = "quick"\n'
    card.write(SETTINGS, card.read(SETTINGS) + games)
    kiosk.read_the_settings()
    kiosk.switch_on()
    kiosk.await_truth("grep -qs RUNNING /proc/asound/vc4hdmi/pcm0p/sub0/status")
    kiosk.machine.shell(LISTEN)


def _start_with_no_wires(kiosk: Kiosk):
    kiosk.machine.card.write("bare", "")
    start(kiosk)
    require(not kiosk.machine.shell("ls /dev | grep -E 'gpiochip|i2c-1' || :"), "it has wires")


def both_games(kiosk: Kiosk):
    _start_with_no_wires(kiosk)
    yield from play_both_games(kiosk)


def play_both_games(kiosk: Kiosk):
    kiosk.start_game(WHATZIT)
    yield compare(kiosk, "whatzit-begun")
    yield _plays_to_the_end(kiosk, Bots(1, tuple(kiosk.twin.public.positions), NEVER_STUMPED))
    yield compare(kiosk, "whatzit-won")
    kiosk.start_afresh()
    kiosk.start_game(WHOOWASIT)
    # This cuts the opening story short.
    kiosk.play(kiosk.twin.public.turn)
    yield compare(kiosk, "whoowasit-begun")
    yield _plays_to_the_end(kiosk, kiosk.twin.daemon.table.session.match.game.bot(1))
    yield compare(kiosk, "whoowasit-ended")
    _require_nothing_typed(kiosk)
    yield "none of those keys reached the login prompt"


def _require_nothing_typed(kiosk: Kiosk):
    """The console itself answers when a late getty asks where the cursor is."""
    typed = re.sub(r"\x1b\[\d+;\d+R", "", kiosk.machine.shell(f"cat {TYPED}"))
    require(not typed, f"keys reached the login prompt: {typed!r}")


def _plays_to_the_end(kiosk: Kiosk, bot):
    """The table rolls the dice, and no time is taken to think."""
    presses = 0
    # Emulated drawing would take far longer than the game, so the screen catches up at the end.
    signal_the_screen(kiosk, "STOP")
    for _ in range(MOST_MOVES):
        if (public := kiosk.twin.public).waiting == "over":
            break
        if kiosk.twin.public_data.get("counts_in"):
            kiosk.await_the_next_step()
        elif not isinstance(move := kiosk.twin.ask(bot), Wait):
            kiosk.play(move.button if isinstance(move, Press) else public.turn)
            presses += 1
    signal_the_screen(kiosk, "CONT")
    require(public.waiting == "over", f"the bots cannot finish {public.game}")
    require(kiosk.saved_game == kiosk.game, "the saved game differs")
    return f"plays {public.game} to its end, in {presses} presses of the USB keyboard"


def devices(kiosk: Kiosk):
    _start_with_no_wires(kiosk)
    kiosk.play(WHATZIT)
    yield _takes_a_pointer(kiosk)
    yield _learns_a_pad(kiosk)
    yield _takes_buzz_handsets(kiosk)
    yield _lets_the_owner_log_in(kiosk)


def _takes_a_pointer(kiosk: Kiosk):
    machine = kiosk.machine
    machine.control("device_add", driver="usb-tablet", id="tablet")
    machine.ask("sleep", 4)
    status = replace(kiosk.twin.daemon.status, equipment=Equipment(keyboard=True))
    sprites = Stage(kiosk.settings).frame(status, Box(0, 0, *SCREEN_SIZE), 0)
    centre = next(sprite.box.centre for sprite in sprites if sprite.target == "p6")
    place = zip("xy", centre, SCREEN_SIZE, strict=True)
    moves = [("abs", {"axis": axis, "value": int(0x7FFF * at / side)}) for axis, at, side in place]

    def click():
        for kind, data in *moves, *(("btn", {"button": "left", "down": d}) for d in (True, False)):
            machine.control("input-send-event", events=[{"type": kind, "data": data}])
            machine.ask("sleep", 0.1)

    kiosk.expect("Purple is in", click)
    machine.ask("sleep", 3)
    screenshot(kiosk).save(machine.card.folder / "pointer.png")
    return "a pointer that is plugged in later clicks Purple's buzzer on the screen"


def _learns_a_pad(kiosk: Kiosk):
    machine = kiosk.machine

    def press(number, words, port="usb-3", seconds=0.1):
        kiosk.expect(words, machine.ask, "press_hid", port, f"{1 << number:02x}", "00", seconds)

    machine.ask("plug_hid", "usb-3", "1209:0001", PAD)
    machine.ask("sleep", 2)
    press(0, "will be the red buzzer", seconds=2.5)
    press(3, "will be the yellow buzzer")
    press(5, "will be the green buzzer")
    for words in ("yes button", "repeat button", "search button", "nursery button", "I know those"):
        press(3, words)
    press(5, "Yellow is in")
    kiosk.expect("have been unplugged", machine.ask, "unplug_hid", "usb-3")
    kiosk.expect("buttons are ready", machine.ask, "plug_hid", "usb-4", "1209:0001", PAD)
    press(3, "Red is in", port="usb-4")
    return "a pad is taught, unplugged, and known again in another port"


def _takes_buzz_handsets(kiosk: Kiosk):
    machine = kiosk.machine
    kiosk.expect("buttons are ready", machine.ask, "plug_hid", "usb-5", "054c:0002", BUZZ)
    kiosk.expect("Green is in", machine.ask, "press_hid", "usb-5", "0000 000400", "00" * 5, 0.1)
    kiosk.await_truth("grep -qs 1 /sys/class/leds/*::buzz3/brightness")
    return "the third Buzz! handset joins as Green, and its lamp lights through the kernel's driver"


def _lets_the_owner_log_in(kiosk: Kiosk):
    machine = kiosk.machine
    _require_nothing_typed(kiosk)
    kiosk.expect("screen are yours", machine.type, "ctrl", "alt", "f1")
    kiosk.await_truth("! grep -qsa 'screen[.]kiosk' /proc/[0-9]*/cmdline")
    machine.type("m")
    kiosk.await_truth(f"grep -q m {TYPED}")
    screenshot(kiosk).save(machine.card.folder / "login.png")
    machine.type("ctrl", "alt", "f7")
    kiosk.expect("Blue is in", machine.type, "m")
    kiosk.await_truth("grep -qsa 'screen[.]kiosk' /proc/[0-9]*/cmdline")
    return "Ctrl+Alt+F1 gives the keyboard and screen to the login prompt, and F7 takes them back"
