"""What a maker does to a table that works: clones it, upgrades it, and removes it.

In `clone`, a card in another Pi gets new SSH keys, and the log outlasts a power cut. In `upkeep`,
holding Power shows SAFE, and reinstalling and uninstalling keep the game and settings.
"""

from tests.boot.card import SAVES_DISK, SETTINGS
from tests.boot.kiosk import SAVE, WHOOWASIT, WIRING, Kiosk, digits_line
from tests.boot.machine import require
from tests.boot.systems import BUNDLE

OWNED = (
    "/opt/pi-controller /etc/pi-controller /usr/local/bin/pi-controller /etc/ssh/pi-controller* "
    "/etc/*/*pi-controller.* /etc/*/*/*pi-controller*.{service,socket,timer,path,conf,rules} "
    "/etc/systemd/system/*/pi-controller* /usr/lib/systemd/system-shutdown/pi-controller "
    "/boot/firmware/*.before-pi-controller"
)


def clone(kiosk: Kiosk):
    machine = kiosk.machine
    machine.card.make_writable()
    kiosk.switch_on()
    first = _host_keys(kiosk)
    machine.shell("systemctl start pi-controller-keys")
    require(_host_keys(kiosk) == first, "the keys changed on the same Pi")
    machine.shell("journalctl --sync; sync")
    machine.pull_the_plug()

    machine.card.put_in_a_pi(serial="1000000000000002")
    kiosk.switch_on()
    require(not _host_keys(kiosk) & first, "another Pi has the first one's SSH keys")
    yield "the card keeps its SSH host keys in one Pi, and gets new ones in another"

    log = machine.shell("journalctl --boot -1 --unit pi-controller")
    require("Started pi-controller.service" in log, f"the last boot's log is gone:\n{log}")
    yield "the last boot's log is there after the plug was pulled"


def upgrade_and_uninstall(kiosk: Kiosk):
    kiosk.switch_on()
    yield _keeps_its_system_read_only(kiosk)
    kiosk.machine.shell(_setup("--writable"))
    yield _shuts_down_when_power_is_held(kiosk)
    yield _boots_writable(kiosk)
    kiosk.start_game(WHOOWASIT)
    yield _installs_again(kiosk)
    yield uninstalls(kiosk)


def _setup(options):
    return (
        "mountpoint -q /media/stick || mount /media/stick; "
        "setpriv --reuid maker --regid maker --init-groups "
        f"bash '/media/stick/{BUNDLE}/setup.sh' {options}"
    )


def _host_keys(kiosk: Kiosk):
    kiosk.machine.await_line("Finished pi-controller-keys.service")
    return set(kiosk.machine.shell("cut -d ' ' -f 2 /etc/ssh/ssh_host_*_key.pub").split())


def _keeps_its_system_read_only(kiosk: Kiosk):
    machine = kiosk.machine
    lower = machine.shell("findmnt --noheadings --output OPTIONS /dev/vda")
    require(lower.startswith("ro,"), f"the root partition is mounted {lower}")
    require(not machine.shell("find /var/log -name '*.journal'"), "the log fills the overlay")
    code, told = machine.ask("shell", _setup("--offline"))
    require(code == 1 and "read-only" in told, f"setup.sh did not refuse:\n{told}")
    return "the root partition is read-only, and setup.sh refuses changes that would not last"


def _shuts_down_when_power_is_held(kiosk: Kiosk):
    machine = kiosk.machine
    since = len(machine.lines)
    machine.tell(*kiosk.finger_on("power", WIRING.hold_seconds + 0.5))
    machine.await_power_off()
    shown = [line for line in machine.lines[since:] if line.startswith("digits")]
    require(shown and shown[-1] == digits_line("SAFE")[1:], "the last word was not SAFE")
    require(machine.hears("Power down", since), "the machine did not power off")
    return "holding power shuts the machine down, and SAFE is left on the digits"


def _boots_writable(kiosk: Kiosk):
    kiosk.machine.card.delete(SAVES_DISK)
    kiosk.switch_on()
    disk = kiosk.machine.shell(f"findmnt --noheadings --output SOURCE --target {SAVE}")
    require(disk == "/dev/vda", f"the saves are on {disk}")
    return "after --writable it boots with its saves on the root partition"


def _installs_again(kiosk: Kiosk):
    machine, game, since = kiosk.machine, kiosk.game, len(kiosk.machine.lines)
    machine.shell(f"echo '# mine' >>/boot/firmware/{SETTINGS}")
    look = f"cd /boot/firmware; grep -v auto_initramfs {SETTINGS} cmdline.txt config.txt"
    files = machine.shell(look)
    machine.shell(_setup("--offline"))
    kiosk.await_start(since)
    require(machine.shell(look) == files, "the settings or the boot files changed")
    require(machine.shell("ls /opt/pi-controller").split() == ["b", "current"], "no upgrade")
    require(kiosk.game == game, "the game changed")
    kiosk.resume()
    return "a second install, as the user maker with no network, keeps the game and the settings"


def uninstalls(kiosk: Kiosk):
    machine = kiosk.machine
    machine.shell(_setup("--uninstall"))
    _, left = machine.ask("shell", f"ls -d {OWNED} 2>/dev/null || grep pi-controller /etc/passwd")
    require(not left, f"these are left:\n{left}")
    require("pi-controller" not in machine.shell("cat /boot/firmware/config.txt"), "config.txt")
    require(not machine.shell("systemctl list-units --quiet 'pi-controller*'"), "a unit is left")
    machine.shell(f"test -s {SAVE} -a -s /boot/firmware/{SETTINGS}")
    return "an uninstall leaves only the settings and the saves"
