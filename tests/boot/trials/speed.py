"""The table is ready soon after the system is, and rests when it is left alone.

It must then wake at a tap of 20 ms. The trial needs an idle host, since the host's waits for its
disk count as the guest's time.
"""

import re
from datetime import datetime

from tests.boot.card import SETTINGS
from tests.boot.kiosk import DAEMON, SPOKEN, Kiosk
from tests.boot.machine import require

MOST_TIMES_BASIC = 1.15
MOST_SECONDS_TO_SPEAK = 0.1
MOST_WAKE_UPS = 25
WATCHED_SECONDS = 20
# Shorter than any finger, and four times the debounce.
TAP_SECONDS = 0.02
# The first is on a pin, and the second on the expander.
TAPPED = "p1", "no"


def starts_and_rests(kiosk: Kiosk):
    card = kiosk.machine.card
    card.write(SETTINGS, f"{card.read(SETTINGS)}[table]\nstandby_minutes = 0.05\n")
    kiosk.switch_on()
    yield _is_soon_ready(kiosk)
    yield _rests(kiosk)
    yield _wakes_at_a_tap(kiosk)


def _is_soon_ready(kiosk: Kiosk):
    kiosk.await_digits("BOOT", seconds=0)
    basic, started = map(kiosk.time_of, ("basic.target", "pi-controller.service"))
    ready = started - _seconds_copying_notes(kiosk)
    spoke = kiosk.first_line_at()
    finding = (
        f"basic.target at {basic:.2f} s, ready at {ready:.2f} s ({ready / basic:.3f} times), "
        f"the first line at {spoke:.2f} s, and the notes copied at {started:.2f} s"
    )
    require(ready <= MOST_TIMES_BASIC * basic and spoke <= ready + MOST_SECONDS_TO_SPEAK, finding)
    return finding


def _rests(kiosk: Kiosk):
    _await_standby(kiosk)
    start, before = _switches(kiosk)
    kiosk.machine.ask("sleep", WATCHED_SECONDS)
    end, after = _switches(kiosk)
    rate = (after - before) / (end - start)
    finding = f"in standby the daemon's threads wake {rate:.1f} times a second"
    # It feeds the watchdog, so a count of nothing is no count.
    require(0 < rate <= MOST_WAKE_UPS, finding)
    return finding


def _wakes_at_a_tap(kiosk: Kiosk):
    machine, taps = kiosk.machine, TAPPED * 2
    for button in taps:
        _await_standby(kiosk)
        since = len(machine.lines)
        machine.ask(*kiosk.finger_on(button, TAP_SECONDS))
        machine.await_line(SPOKEN, since, seconds=60)
    return f"each of {len(taps)} taps of {TAP_SECONDS * 1000:.0f} ms wakes it"


def _seconds_copying_notes(kiosk: Kiosk):
    """systemd starts that at the daemon's READY=1, and calls the unit active only at its end."""
    show = "systemctl show --timestamp us+utc --property ExecStartPost,ActiveEnterTimestamp"
    text = kiosk.machine.shell(f"{show} pi-controller")
    start, end = (
        datetime.fromisoformat(re.search(rf"{name}\w+ (\S+ \S+) UTC", text)[1])
        for name in (r"start_time=\[", "ActiveEnterTimestamp=")
    )
    return (end - start).total_seconds()


def _await_standby(kiosk: Kiosk):
    """Only then is the sound card closed."""
    kiosk.await_truth("grep -qs closed /proc/asound/MAX98357A/pcm0p/sub0/status")


def _switches(kiosk: Kiosk):
    """The guest's time, and the context switches of both kinds, over all the daemon's threads."""
    text = kiosk.machine.shell(f"cat /proc/uptime /proc/{DAEMON}/task/*/status")
    return float(text.split()[0]), sum(map(int, re.findall(r"ctxt_switches:\s+(\d+)", text)))
