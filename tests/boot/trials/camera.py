"""The kernel's `vivid` stands for a webcam. It shows colour bars, so no die is read.

It must give frames without stalling the table.
"""

from itertools import pairwise

from tests.boot.kiosk import WHATZIT, Kiosk
from tests.boot.machine import require
from tests.boot.systems import Build

BUILD = Build(
    "camera", '[table]\nrolls = "camera"\n[camera]\nkind = "usb"\n[sound]\ncard = "MAX98357A"\n'
)
# These bits make the kernel log each call on the device, even those that fetch a frame.
LOG_CALLS = "echo 9 >/sys/class/video4linux/video0/dev_debug"
FRAMES_TAKEN = "dmesg | grep -c 'VIDIOC_DQBUF$' || :"
NOTE_FEEDS = (
    "while sleep 2; do systemctl show -p WatchdogTimestampMonotonic --value pi-controller; done"
)
# Well past the camera's warm-up.
ENOUGH_FRAMES = 30
# The daemon feeds its watchdog every 5 s.
LONGEST_FAST_SECONDS = 6


def watches_the_tray(kiosk: Kiosk):
    machine = kiosk.machine
    machine.switch_on()
    machine.shell(LOG_CALLS)
    # OpenCV loads as the daemon starts, so the watchdog is watched from before then.
    machine.shell(f"({NOTE_FEEDS}) >/run/feeds 2>/dev/null &")
    kiosk.await_start(since=0)
    kiosk.start_game(WHATZIT)
    kiosk.await_truth(f'[ "$({FRAMES_TAKEN})" -ge {ENOUGH_FRAMES} ]')
    machine.ask("sleep", LONGEST_FAST_SECONDS)

    feeds = sorted({int(stamp) / 1e6 for stamp in machine.shell("cat /run/feeds").split()} - {0})
    fast = max(later - earlier for earlier, later in pairwise(feeds))
    require(fast <= LONGEST_FAST_SECONDS, f"the watchdog went {fast:.1f} s unfed")
    require(not machine.hears("Watchdog timeout|Traceback|gives no pictures"), "see console.log")
    frames = machine.shell(FRAMES_TAKEN)
    yield f"a webcam gives {frames} frames, and the watchdog waits at most {fast:.1f} s meanwhile"
