"""The service starts by itself, plays, and outlives its own faults.

In `play`, the table starts without root, finds a late sound card, plays both games, and is
restarted when it freezes. In `bad-files`, it starts despite bad settings or a ruined saves.img, and
says so. In `output-pins`, it drives an LED and a TM1637.
"""

from tests.boot.card import SAVES_DISK, SETTINGS
from tests.boot.kiosk import DAEMON, SAVE, SPOKEN, WHATZIT, WHOOWASIT, WIRING, Kiosk
from tests.boot.machine import require

PROBLEM = "pi-controller/settings-problem.txt"
# The high byte of ALL_LED_OFF, and its bit for "fully off".
ALL_OFF, FULLY = 0xFD, 0x10


def play(kiosk: Kiosk):
    kiosk.machine.card.write("late-sound", "")
    kiosk.switch_on()
    yield _boots_unattended(kiosk)
    yield _finds_a_late_sound_card(kiosk)
    yield _cannot_tune_the_kernel(kiosk)
    yield _plays(kiosk, WHATZIT)
    kiosk.start_afresh()
    yield _plays(kiosk, WHOOWASIT)
    yield _revives_a_frozen_daemon(kiosk)


def bad_files(kiosk: Kiosk):
    yield _starts_on_bad_settings(kiosk)
    yield _warns_of_a_ruined_saves_disk(kiosk)


def _boots_unattended(kiosk: Kiosk):
    machine = kiosk.machine
    kiosk.await_digits("BOOT")
    kiosk.await_digits("PLAY")
    # ls fails if the daemon closes a file meanwhile, but still lists the others.
    facts = machine.shell(
        f"p=/proc/{DAEMON}; stat -c %U $p; cat $p/status $p/maps; ls -l $p/fd || true"
    )
    for fact in ("pi-controller\nName", "CapEff:\t" + "0" * 16, "gpio-line", "gpiochip5", "i2c-1"):
        require(fact in facts, f"the daemon's process shows no {fact!r}")
    require(machine.shell("cat /sys/class/watchdog/*/state") == "active", "no hardware watchdog")
    failed = machine.shell("systemctl list-units --failed --quiet 'pi-controller*'")
    require(not failed, f"a unit has failed: {failed}")
    return "boots into the game, unprivileged, and finds a Pi 5's header as the sixth GPIO chip"


def _finds_a_late_sound_card(kiosk: Kiosk):
    kiosk.await_digits("HUSH")
    kiosk.machine.shell("modprobe snd-dummy id=MAX98357A index=2")
    kiosk.await_truth("grep -qs RUNNING /proc/asound/card2/pcm0p/sub*/status")
    return "shows that it is mute, then plays through ALSA when the card comes, as number 2"


def _cannot_tune_the_kernel(kiosk: Kiosk):
    """As the daemon, and with its view of the files. Its unit lets it write to devices."""
    enter = f"nsenter --mount --target {DAEMON} setpriv --reuid pi-controller --regid pi-controller"
    groups = "$(systemctl show --property SupplementaryGroups --value pi-controller | tr ' ' ,)"
    passed_over = r"\( -path '/proc/[0-9]*' -o -path /sys/devices -o -type d ! -readable \) -prune"
    # Writing to a pressure file only asks for news. The save shows that the search works.
    find = f"find /proc /sys {SAVE} {passed_over} -o -type f ! -path '*pressure*' -writable -print"
    found = kiosk.machine.shell(f"{enter} --groups {groups} {find}").split()
    require(found == [SAVE], f"the daemon can write to {found}")
    return "the daemon can write to none of the kernel's settings"


def _plays(kiosk: Kiosk, game):
    kiosk.start_game(game)
    for _ in range(12):
        kiosk.play(kiosk.choose_a_move())
        kiosk.machine.ask("sleep", 0.3)
        lit, due = kiosk.lit(), kiosk.twin.mock.lit()
        require(lit == due, f"the lit lamps are {lit}, not {due}")
    return f"plays {kiosk.twin.public_data['game']}: 17 presses get the right words and lamps"


def _revives_a_frozen_daemon(kiosk: Kiosk):
    machine, game, since = kiosk.machine, kiosk.game, len(kiosk.machine.lines)
    machine.ask("write", WIRING.lamps_address, ALL_OFF, [0])
    machine.shell(f"kill -STOP {DAEMON}")
    machine.await_line("Watchdog timeout", since)
    kiosk.await_digits("----", since)
    dark = machine.ask("read", WIRING.lamps_address, ALL_OFF, 1) == [FULLY]
    require(dark, "the lamps stayed lit")
    kiosk.await_start(since)
    require(kiosk.game == game, "the game came back changed")
    kiosk.resume()
    return "a frozen daemon is killed by the watchdog, its lamps go dark, and it resumes"


def _starts_on_bad_settings(kiosk: Kiosk):
    machine, card = kiosk.machine, kiosk.machine.card
    good = card.read(SETTINGS)
    card.write(SETTINGS, "[wiring]\r\ndigits_adress = 0x72\r\n", "utf-16")
    kiosk.switch_on()
    machine.await_line(f"{SPOKEN}.*settings")
    kiosk.await_digits("BOOT")
    require("digits_adress" in card.read(PROBLEM), "the cause is not beside the settings")

    kiosk.restart(meanwhile=f"cat >/boot/firmware/{SETTINGS} <<'END'\n{good}END")
    require(not card.has(PROBLEM), "the old complaint is still there")
    return "starts on bad settings, says so, and writes the cause on the boot partition"


def _warns_of_a_ruined_saves_disk(kiosk: Kiosk):
    since = len(kiosk.machine.lines)
    kiosk.machine.shell(
        "systemctl stop pi-controller pi-controller-saves; "
        f"dd if=/dev/zero of=/boot/firmware/{SAVES_DISK} bs=1M count=32 conv=notrunc; "
        "systemctl start pi-controller"
    )
    kiosk.machine.await_line(f"{SPOKEN}.*save", since)
    return "with its saves disk ruined it still starts, and says that it cannot save"


def pins_as_outputs(kiosk: Kiosk):
    """Nothing in the kernel can answer as a TM1637, so this shows only that it is clocked."""
    machine = kiosk.machine
    wiring = '[wiring]\ndisplay = "TM1637"\nlamps = { nursery = "GPIO 16" }\n'
    machine.card.write(SETTINGS, machine.card.read(SETTINGS) + wiring)
    kiosk.read_the_settings()
    kiosk.switch_on()
    led = "/sys/devices/platform/gpio-sim.5/gpiochip5/sim_gpio16/value"
    kiosk.await_truth(f"grep -q 1 {led}")
    kiosk.play(WHATZIT)
    kiosk.await_truth(f"grep -q 0 {led}")
    yield "an LED on a pin lights and goes dark"
    machine.await_line("Lost the digits.*nothing acknowledges")
    yield "a TM1637 is clocked, and is missed when it does not answer"
