"""A card as Raspberry Pi Imager leaves it: its first boot, and then a read-only one.

cloud-init must run only once.
"""

from tests.boot.kiosk import WHATZIT, Kiosk
from tests.boot.machine import require

INSTANCE = "rpi-imager-1"
# Each time that cloud-init takes the card for a new one, it adds a line.
USER_DATA = """\
#cloud-config
hostname: table-one
locale: false  # The small test system has no locales.
users: [{name: maker, shell: /bin/bash}]
runcmd: ["echo again >>/boot/firmware/first-boots"]
"""


def cloud_init_and_swap(kiosk: Kiosk):
    machine, card = kiosk.machine, kiosk.machine.card
    read_only = f"{card.read('cmdline.txt').strip()} ds=nocloud;i={INSTANCE}"
    card.write("meta-data", f"instance-id: {INSTANCE}\n")
    card.write("user-data", USER_DATA)
    card.write("cmdline.txt", read_only.partition(" ")[2])
    kiosk.switch_on()
    machine.await_line("Finished pi-controller-cloud-init.service")
    result = machine.shell("cat /run/cloud-init/result.json")
    require("NoCloud" in result and '"errors": []' in result, f"cloud-init ended with {result}")
    kiosk.start_game(WHATZIT)
    game = kiosk.game
    machine.tell("shell", "systemctl poweroff")
    machine.await_power_off()
    yield "on a writable first boot, cloud-init applies its seed, and the table plays"

    card.write("cmdline.txt", read_only)
    kiosk.switch_on()
    require(not machine.hears("Starting cloud-"), "the table waited for cloud-init again")
    facts = machine.shell("cat /proc/sys/kernel/hostname /boot/firmware/first-boots").split()
    require(facts == ["table-one", "again"], f"cloud-init has left {facts}")
    require(machine.shell("findmnt --noheadings --output FSTYPE /") == "overlay", "it is writable")
    require(kiosk.game == game, "the game came back changed")
    kiosk.resume()
    yield "read-only, cloud-init does not run again, what it set up is kept, and the table resumes"

    swap = machine.shell("swapon --noheadings --show=NAME")
    is_trixie = "trixie" in machine.shell("cat /etc/os-release")
    require(swap == ("/dev/zram0" if is_trixie else ""), f"the swap is {swap!r}")
    megabytes = int(machine.shell("df --block-size=1M --output=used /media/root-rw").split()[-1])
    require(megabytes < 8, f"{megabytes} MiB have been written to memory")
    yield f"its swap is {swap or 'off'}, and the overlay holds {megabytes} MiB"
