"""A ready image, which setup.sh --image makes on a machine that is full of secrets.

No secret may be left in the image. A card plays at first power with no network or user, and is then
read-only. A second card keeps what Imager would set.
"""

import os
import re
import shutil
from pathlib import Path

from tests.boot.card import Card, call
from tests.boot.kiosk import WHATZIT, Kiosk
from tests.boot.machine import require
from tests.boot.systems import CHECKOUT, HERE, Build
from tests.install import disks

BUILD = Build("official", extras=HERE / "guest/official.sh", is_installed=False)
CARD_BYTES = 4 * 2**30
ZSTD = bytes.fromhex("28b52ffd")
SECRET = "planted-secret"
USER_NUMBER = 4242
# Only in a namespace of its own does this machine have that name, and those lines in its files.
AS_THE_MAKERS_MACHINE = f"""echo {SECRET} >/proc/sys/kernel/hostname
for file in /etc/hosts /etc/resolv.conf /etc/ssl/certs/ca-certificates.crt; do
    {{ cat "$file"; echo "# {SECRET}"; }} >"$0/${{file##*/}}"
    mount --bind "$0/${{file##*/}}" "$file"
done
exec "$@"
"""
HER_VARIABLES = dict.fromkeys(("USER", "SUDO_USER", "no_proxy", "PIP_USER_AGENT_USER_DATA"), SECRET)
# With no screen there is far less to install and to compress.
HER_SETTINGS = '[table]\nrolls = "controller"\n[screen]\nenabled = false\n'
USER_DATA = "#cloud-config\nhostname: table-one\nlocale: false\nusers: [{name: leader}]\n"
FIRST_RUN = """#!/bin/sh
echo table-one >/etc/hostname
useradd leader
rm /boot/firmware/firstrun.sh
sed -i 's| systemd.run.*||g' /boot/firmware/cmdline.txt
"""
RUN_IT = "systemd.run=/boot/firmware/firstrun.sh systemd.run_success_action=reboot"


class ReadyCard(Card):
    """One disk, written from the image that setup.sh makes of an official-looking system."""

    def __init__(self, folder: Path, system: Path):
        super().__init__(folder)
        self.disk = folder / "card.img"
        self.disks, self.boot = [self.disk], f"{self.disk}@@{disks.BOOT_START}"
        home = folder / SECRET
        brought = home / "class"
        (brought / "cards").mkdir(parents=True)
        (brought / "cards/class.csv").write_text("answer,layout\nLong division,wide ÷\n")
        (brought / "settings.toml").write_text(HER_SETTINGS)
        call("chown", "-R", f"{USER_NUMBER}:{USER_NUMBER}", home)
        download = _download(system, home)
        setup = CHECKOUT / "setup.sh", "--image", download, "--bring", brought
        with (folder / "setup.log").open("w") as log:
            call(
                *("unshare", "--mount", "--uts", "sh", "-ec", AS_THE_MAKERS_MACHINE, home),
                *(*setup, "--build", "table", "--read-only"),
                env=os.environ | HER_VARIABLES,
                stdout=log,
                stderr=log,
            )
        self.image = home / "pi-controller-table.img.xz"
        self.flash()

    def flash(self):
        os.truncate(disks.unpack(self.image, self.disk), CARD_BYTES)
        self.put_in_a_pi(serial="1000000000000001")
        # For the twin.
        self.copy_out("pi-controller/from-sticks")

    def discard(self):
        super().discard()
        shutil.rmtree(self.image.parent)


def _download(system: Path, folder: Path):
    root, download = folder / "root", folder / "lite.img"
    call("cp", "-a", system / "root", root)
    # prepare.sh spares the other trials this part of a first boot.
    (root / "etc/ssh/pi-controller-serial").unlink()
    (root / "etc/systemd/system/systemd-machine-id-commit.service").unlink()
    # Too small for the table, so that it must be grown.
    used = int(disks.output("du", "-sm", root).split()[0])
    disks.make_disk(download, root, boot_mebibytes=256, root_mebibytes=used + 128)
    shutil.rmtree(root)
    return download


def plays_at_first_power(kiosk: Kiosk):
    machine, card = kiosk.machine, kiosk.machine.card
    yield _holds_no_secret(card)

    kiosk.switch_on()
    _await_the_first_boots_end(kiosk)
    kiosk.start_game(WHATZIT)
    game = kiosk.game
    listed = machine.shell("pi-controller cards --config /etc/pi-controller/settings.toml")
    require(re.search(r"1001\b.*Long division", listed), "the card that was brought is not there")
    megabytes = int(machine.shell("df --block-size=1M --output=size /").split()[-1])
    require(megabytes > 3500, f"the root has grown only to {megabytes} MiB")
    first = _identity(kiosk)
    yield "with no network and no user, its first boot fills the card, asks nothing, and plays"

    _restart_read_only(kiosk)
    require(kiosk.game == game, "the game came back changed")
    require(_identity(kiosk) == first, "its machine id or its keys did not last")
    machine.pull_the_plug()
    yield "after a pulled plug it is read-only, and has its game, its machine id and its keys"

    card.flash()
    _customise(kiosk)
    kiosk.switch_on()
    _await_the_first_boots_end(kiosk)
    _restart_read_only(kiosk)
    facts = machine.shell("cat /proc/sys/kernel/hostname; id --name --user leader").split()
    require(facts == ["table-one", "leader"], f"Imager's settings have left {facts}")
    require(not _identity(kiosk) & first, "two cards share a machine id or a key")
    yield "a second card keeps Imager's name and user when read-only, and has keys of its own"


def _holds_no_secret(card: ReadyCard):
    servers = re.findall(r"(?m)^nameserver (?!127\.)\S+", Path("/etc/resolv.conf").read_text())
    secrets = SECRET, str(CHECKOUT), str(card.folder), *servers
    initramfs = card.folder / "initramfs.img"
    with disks.opened(card.disk, card.folder / "opened") as (root, boot):
        # What comes before this part is not compressed.
        data = (boot / "initramfs").read_bytes()
        with initramfs.open("wb") as unpacked:
            call("chroot", root, "zstd", "-d", input=data[data.index(ZSTD) :], stdout=unpacked)
        owned = disks.output("find", root, "-uid", USER_NUMBER, "-o", "-gid", USER_NUMBER)
        keys = [*root.glob("etc/ssh/ssh_host_*")]
        accounts = (root / "etc/shadow").read_text() + (root / "etc/machine-id").read_text()
    found = disks.found_in(card.disk, secrets) | disks.found_in(initramfs, secrets)
    require(not found, f"the image holds {found}")
    require(not owned and not keys, f"the image holds {owned or keys}")
    require(not re.search(r":\$|[0-9a-f]{32}", accounts), "it has a password or a machine id")
    return "no byte of the image or its initramfs tells of the machine that made it"


def _customise(kiosk: Kiosk):
    """As Imager does, for the format that the manifest gives."""
    card = kiosk.machine.card
    cmdline = card.read("cmdline.txt").strip()
    (manifest,) = card.image.parent.glob("*.rpi-imager-manifest")
    if "cloudinit-rpi" in manifest.read_text():
        card.write("meta-data", "dsmode: local\ninstance-id: rpi-imager-1\n")
        card.write("user-data", USER_DATA)
        card.write("cmdline.txt", f"{cmdline} ds=nocloud;i=rpi-imager-1")
    else:
        card.write("firstrun.sh", FIRST_RUN)
        card.write("cmdline.txt", f"{cmdline} {RUN_IT} systemd.unit=kernel-command-line.target")
        kiosk.machine.switch_on()
        kiosk.machine.await_power_off()


def _await_the_first_boots_end(kiosk: Kiosk):
    kiosk.machine.await_line("Finished pi-controller-read-only|Starting userconfig")
    require(not kiosk.machine.hears("Starting userconfig"), "it asks for a user")


def _restart_read_only(kiosk: Kiosk):
    kiosk.machine.pull_the_plug()
    kiosk.switch_on()
    kind = kiosk.machine.shell("findmnt --noheadings --output FSTYPE /")
    require(kind == "overlay", "it is still writable")


def _identity(kiosk: Kiosk):
    look = "cat /etc/machine-id; cut -d ' ' -f 2 /etc/ssh/ssh_host_*_key.pub"
    return set(kiosk.machine.shell(look).split())
