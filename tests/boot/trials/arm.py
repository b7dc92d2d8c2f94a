"""A card from setup.sh in an emulated Pi 3: as the morning's table, and then with no wires.

The morning's build answers a pin, and lights the right pixels of its strip. With no wires, a
keyboard plays both games to the end, and the screenshots match.

The start is timed with QEMU's `-icount`, at 1 ns an instruction, and the four cores share that
count. It begins with the kernel. The host's delays count while the guest is idle.
"""

import re

from pi_controller.mock.hardware import MockHardware
from tests.boot.card import SETTINGS
from tests.boot.kiosk import SAVE, Kiosk
from tests.boot.machine import require
from tests.boot.parts import HDMI_SOUND, PI_AMPLIFIER, PI_KEYBOARD, PI_SCREEN
from tests.boot.systems import CHECKOUT, PI_3, Build
from tests.boot.trials import usb

BUILD = Build("arm", options=("--build", "morning"), computer=PI_3)
AMPLIFIER = "/proc/asound/MAX98357A/pcm0p/sub0/status"
# To the next game, into it, and then two players, whose pieces show in their colours.
PRESSES = "next", "next", "yes", "p1", "p2"


def on_a_pi_3(kiosk: Kiosk):
    machine = kiosk.machine
    machine.parts = (PI_AMPLIFIER,)
    kiosk.switch_on()
    yield _times_the_start(kiosk)
    yield _takes_a_press(kiosk)
    yield _lights_the_strip(kiosk)
    machine.shell(f"systemctl stop pi-controller; rm {SAVE}*; sync")
    machine.pull_the_plug()

    machine.card.write(SETTINGS, (CHECKOUT / "hardware/settings/usb.toml").read_text())
    machine.parts = HDMI_SOUND, PI_SCREEN, PI_KEYBOARD
    usb.start(kiosk)
    yield f"with a screen and no wires, the first line comes at {kiosk.first_line_at():.2f} s"
    yield from usb.play_both_games(kiosk)


def _times_the_start(kiosk: Kiosk):
    """A word is heard once its line is logged and the card runs, which may come in either order."""
    machine = kiosk.machine
    kiosk.await_truth(f"grep -qs RUNNING {AMPLIFIER}")
    sound = float(re.search(r"trigger_time: (\S+)", machine.shell(f"cat {AMPLIFIER}"))[1])
    first_word = max(kiosk.first_line_at(), sound)
    basic = kiosk.time_of("basic.target")
    python = kiosk.time_of("pi-controller.service", "ExecMainHandoff")
    failed = machine.shell("systemctl list-units --failed --quiet")
    require(not failed, f"a unit has failed: {failed}")
    return (
        f"the first word comes {first_word:.2f} s after power: {basic:.2f} s to basic.target, "
        f"{python - basic:.2f} s to start the unit, and {first_word - python:.2f} s in Python"
    )


def _takes_a_press(kiosk: Kiosk):
    kiosk.play("yes")
    require(kiosk.said, "the press has no answer to listen for")
    return f'a press on a pin of the BCM2837 is answered: "{kiosk.said[0].text}"'


def _lights_the_strip(kiosk: Kiosk):
    """The booklet's checks would come first, and a TM1637 cannot answer them here."""
    kiosk.machine.shell(f"sed -i /check_stages/d /boot/firmware/{SETTINGS}; sync")
    kiosk.read_the_settings()
    kiosk.start_afresh()
    pictures = _compare_the_strip(kiosk)
    for button in PRESSES:
        kiosk.play(button)
        pictures |= _compare_the_strip(kiosk)
    require(len(pictures) > 2, "the strip hardly changed")
    return (
        f"over {len(PRESSES)} presses, the bytes from the Pi's SPI driver make "
        f"the right {len(pictures)} pictures on the strip"
    )


def _compare_the_strip(kiosk: Kiosk):
    """A blinking lamp has several pictures, so both strips are watched for a while."""
    due = set()
    for _ in range(40):
        kiosk.twin.wait(0.05)
        due.add(tuple(kiosk.twin.mock.chips["strip"].pixels))
    with kiosk.machine.spi_transfers() as transfers:
        kiosk.machine.ask("sleep", 2)
    seen = {_picture(kiosk, *transfer) for transfer in transfers}
    require(seen == due, f"the strip shows {seen - due} and lacks {due - seen}")
    return seen


def _picture(kiosk: Kiosk, hertz, data):
    """By the length of each pulse, as the model of the strip reads them."""
    strip = MockHardware(kiosk.settings.wiring, kiosk.twin.clock).chips["strip"]
    strip.write(hertz, data)
    return tuple(strip.pixels)
