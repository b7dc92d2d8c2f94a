"""A card from Raspberry Pi Imager, with the project copied onto it, installs itself.

It must then play, though it has no network at first and loses power in dpkg. The trial runs only on
Trixie. Its pip has ready wheels, and it has no screen libraries.
"""

import subprocess
import zipfile

from tests.boot.card import SETTINGS
from tests.boot.kiosk import WHATZIT, Kiosk
from tests.boot.machine import PATIENCE, require
from tests.boot.systems import CHECKOUT, GIT, HERE, Build

BUILD = Build("blank", extras=HERE / "guest/blank.sh", is_installed=False)
ZIP, REPORT = "pi-controller-main.zip", "install-report.txt"
KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA leader"
FROM_IMAGER = {
    "meta-data": "dsmode: local\ninstance-id: rpi-imager-1\n",
    "user-data": "#cloud-config\nhostname: table-one\nlocale: false\n"
    f"users: [{{name: leader, ssh_authorized_keys: [{KEY}]}}]\n",
    "network-config": "network: {version: 2, wifis: {wlan0: "
    "{dhcp4: true, optional: true, access-points: {School: {password: swordfish}}}}}\n",
}
WHAT_IMAGER_SET = "cat /etc/hostname /home/leader/.ssh/authorized_keys /etc/netplan/*"
INSTALLING = 6 * PATIENCE


def installs_itself(kiosk: Kiosk):
    machine, card = kiosk.machine, kiosk.machine.card
    _prepare(card)
    machine.switch_on()
    machine.await_line("cannot reach the internet", seconds=INSTALLING)
    _require_on_screen(kiosk, "cannot reach the internet", "no-network")
    kiosk.await_truth(f"grep -q 'cannot reach the internet' /boot/firmware/{REPORT}")
    yield "with no network and no answer to the user dialog, the screen and a file say why it waits"

    machine.plug_the_cable_in()
    machine.await_line("installing system packages", seconds=INSTALLING)
    _require_on_screen(kiosk, "now   installing system packages", "installing")
    machine.await_line("Unpacking ", seconds=INSTALLING)
    machine.pull_the_plug()
    require(not machine.hears("Err:"), "apt refused the mirror")
    require("has not finished" in card.read(REPORT), f"the report is {card.read(REPORT)!r}")
    yield "with a network, it sets the clock and shows its steps; the plug is pulled in dpkg"

    machine.switch_on()
    machine.plug_the_cable_in()
    machine.await_line("reboot: Restarting|is not installed|stopped while", seconds=INSTALLING)
    require("is installed" in card.read(REPORT), f"the report is {card.read(REPORT)!r}")
    require(machine.hears("finishing an installation that was cut short"), "the cut missed dpkg")
    machine.await_power_off()
    yield "at the next start, it mends dpkg's work, finishes and restarts"

    settings = card.read(SETTINGS)
    require("Stage 5" in settings and "enabled = false" in settings, f"it has {settings}")
    kiosk.read_the_settings()
    machine.hurries = False
    kiosk.switch_on()
    kept = machine.shell(WHAT_IMAGER_SET)
    require(all(each in kept for each in ("table-one", KEY, "swordfish")), f"Imager's are {kept}")
    require(not machine.shell("dpkg --audit"), "a package is broken")
    require(not machine.hears("Starting cloud-|Starting userconfig"), "the start was held up")
    machine.await_line("pi-controller-installer.service: Deactivated successfully")
    kiosk.start_game(WHATZIT)
    yield "the chosen build speaks and plays, without cloud-init, and with all that Imager set"


def _prepare(card):
    for name, text in FROM_IMAGER.items():
        card.write(name, text)
    card.write("cmdline.txt", f"{card.read('cmdline.txt').strip()} ds=nocloud;i=rpi-imager-1")
    card.copy_in(CHECKOUT / "vendor-data", "")
    card.copy_in(_zip_the_project(card.folder), "")
    card.write("Build.txt.txt", "Stage 5\r\n", "utf-8-sig")
    # Emulation would spend most of its time on the screen's libraries.
    (card.folder / "pi-controller").mkdir()
    (card.folder / SETTINGS).write_text("[screen]\nenabled = false\n")
    card.copy_in(card.folder / "pi-controller", "")


def _zip_the_project(folder):
    """As GitHub does, but with the changes that are not yet committed."""
    listed = [*GIT, "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.run(listed, capture_output=True, text=True, check=True).stdout.split("\0")
    with zipfile.ZipFile(folder / ZIP, "w") as archive:
        for name in names:
            if (CHECKOUT / name).is_file():
                archive.write(CHECKOUT / name, f"pi-controller-main/{name}")
    return folder / ZIP


def _require_on_screen(kiosk: Kiosk, words, name):
    machine = kiosk.machine
    kiosk.await_truth(f"grep -qa '{words}' /dev/vcs", seconds=PATIENCE)
    machine.control("screendump", filename=str(machine.card.folder / f"{name}.png"), format="png")
