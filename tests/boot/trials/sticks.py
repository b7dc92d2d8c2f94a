"""A read-only table is looked after with USB sticks, in the middle of a game.

FAT and exFAT sticks add numbered cards and a HEIC photograph, and the menu takes a change back. Bad
sticks, pulled sticks and power cuts change nothing. A stranger's stick is left unwritten.
"""

import base64
import io
import time
from pathlib import Path

import pillow_heif
from PIL import Image

from pi_controller.devices.usb.layouts import KEYS
from tests.boot.card import SETTINGS
from tests.boot.kiosk import DAEMON, READY, SAVE, SPOKEN, WHATZIT, Kiosk, game_in
from tests.boot.machine import require
from tests.boot.stick import Stick

# With only our own cards in play, they are soon drawn.
ONLY_OURS = "[cards]\nreplace = true\n[whatzit]\ntimer_seconds = 3600\n"
LIST_THE_CARDS = "pi-controller cards --config /etc/pi-controller/settings.toml"
CARDS = "answer,layout,deck\n{0},big {1},regular\n{0} too,small {1},wicked\n"


def closed_box(kiosk: Kiosk):
    machine, card = kiosk.machine, kiosk.machine.card
    card.write("cmdline.txt", f"{card.read('cmdline.txt').strip()} cloud-init=disabled")
    card.write(SETTINGS, f"{card.read(SETTINGS)}{ONLY_OURS}")
    kiosk.switch_on()
    # The doctor asks systemd whether the table is running, as it can on a Pi.
    machine.shell("systemctl unmask dbus.socket dbus.service; systemctl start dbus")
    yield from _adds_a_card_from_fat(kiosk)
    yield _refuses_a_bad_stick(kiosk)
    yield _leaves_a_strangers_stick_alone(kiosk)
    yield _outlasts_a_pulled_stick(kiosk)
    yield _adds_a_card_from_exfat(kiosk)
    yield _takes_it_back(kiosk)
    yield _forgets_a_change_that_a_power_cut_interrupts(kiosk)
    yield _leaves_notes_on_the_boot_partition(kiosk)


def _adds_a_card_from_fat(kiosk: Kiosk):
    stick = _stick(kiosk, "fat", "vfat", {"cards/Bär.csv": CARDS.format("Big bear", "BEAR")})
    _take(kiosk, stick, "New puzzle cards: 2")
    report = stick.in_a_laptop("cd pi-controller/reports/*-1; cat doctor.txt log.txt; ls saves")
    for part in "Every pin is claimed", "host: I have found a stick", "table.json":
        require(part in report, f"the report lacks {part!r}:\n{report}")
    numbers = stick.in_a_laptop("cat pi-controller/cards/card-numbers.json")
    require('"number": 1002' in numbers, f"the stick's ledger is:\n{numbers}")
    yield "a stick gets the doctor's whole report, the log, the saves and its cards' numbers"
    kiosk.play(WHATZIT, "p1", "p2", "yes")
    play_until_shown(kiosk, 1001)
    yield "a FAT stick adds a card, which is then played"


def _refuses_a_bad_stick(kiosk: Kiosk):
    stick = _stick(kiosk, "bad", "vfat", {"cards/bad.csv": "answer,layout\nOops,A ovr B\n"})
    before, since = _as_it_is(kiosk), _plug_in(kiosk, stick)
    _await(kiosk, "Something is wrong with the cards on the stick", since)
    _await(kiosk, "You can pull it out now", since)
    _pull_out(kiosk, stick)
    report = stick.in_a_laptop("cd pi-controller/reports/*-1; cat stick.txt doctor.txt")
    for part in "pi-controller/cards/bad.csv, line 2", "A game was being played":
        require(part in report, f"the report lacks {part!r}:\n{report}")
    require(_as_it_is(kiosk) == before, "a bad stick changed the table")
    return "a bad stick is refused aloud, its report names the line, and the game is untouched"


def _leaves_a_strangers_stick_alone(kiosk: Kiosk):
    stick = Stick(kiosk.machine, "holiday", "vfat")
    stick.in_a_laptop("mkdir DCIM; echo rent,food >budget.csv")
    _await(kiosk, "I have left it alone", _plug_in(kiosk, stick))
    _pull_out(kiosk, stick)
    files = stick.in_a_laptop("find . -mindepth 1 | sort").split()
    require(files == ["./DCIM", "./budget.csv"], f"the stick now holds {files}")
    return "a stick that is not meant for the table is left unwritten"


def _outlasts_a_pulled_stick(kiosk: Kiosk):
    stick = _stick(kiosk, "pulled", "vfat", {"cards/lost.csv": CARDS.format("Lost", "LOST")})
    _add_photograph(stick, "Large.png")
    stick.in_a_laptop("truncate --size 40M pi-controller/picture-cards/Large.png")
    before, since = _as_it_is(kiosk), _plug_in(kiosk, stick)
    _await(kiosk, "I have found a stick", since)
    while (read := stick.bytes_read()) < 4 * 2**20:
        time.sleep(0.01)
    stick.pull_out()
    _await(kiosk, "I could not read that stick", since)
    require(_as_it_is(kiosk) == before, "a pulled stick changed the table")
    return f"a stick that is pulled after {read // 2**20} of its 40 MiB changes nothing"


def _adds_a_card_from_exfat(kiosk: Kiosk):
    game = kiosk.game
    stick = _stick(kiosk, "exfat", "exfat", {"fox.csv": CARDS.format("Big fox", "FOX")})
    _add_photograph(stick, "Green fingers.heic")
    _take(kiosk, stick, "New puzzle cards: 3")
    require(kiosk.game == game, "the game came back changed")
    kiosk.resume()
    play_until_shown(kiosk, 2001)
    return "an exFAT stick adds cards in mid-game; the game goes on, and plays its HEIC photograph"


def _takes_it_back(kiosk: Kiosk):
    machine, since = kiosk.machine, len(kiosk.machine.lines)
    for button, words in (("menu", "Or press undo"), ("undo", "I would remove: 3")):
        machine.ask(*kiosk.finger_on(button))
        _await(kiosk, words, since)
    machine.ask("sleep", 1)
    # The USB keyboard's yes.
    machine.type(KEYS["yes"])
    _await(kiosk, "I have taken back", since)
    cards = machine.shell(LIST_THE_CARDS)
    require("Big bear" in cards and "fox" not in cards, f"the cards are:\n{cards}")
    return "the menu takes that change back"


def _forgets_a_change_that_a_power_cut_interrupts(kiosk: Kiosk):
    machine = kiosk.machine
    files = {"settings.toml": "[wiring.buttons]\nyes = 26\n", "a.csv": CARDS.format("Ant", "ANT")}
    stick = _stick(kiosk, "cut", "vfat", files)
    _, *before = _as_it_is(kiosk)
    since = _plug_in(kiosk, stick)
    _say_yes(kiosk, since)
    _await(kiosk, "Press yes if you can hear me", since)
    machine.pull_the_plug()
    require("yes = 26" in machine.card.read(SETTINGS), "the change had not been made")
    machine.switch_on()
    machine.await_line(READY)
    require(_as_it_is(kiosk)[1:] == tuple(before), "the cut changed the settings or the game")
    return "after a power cut in mid-change it starts on its old settings, cards and game"


def _leaves_notes_on_the_boot_partition(kiosk: Kiosk):
    machine = kiosk.machine
    machine.shell("echo Move a wire >/var/lib/pi-controller/wiring-report.txt")
    # This waits for the timer, which runs once a minute.
    kiosk.await_truth("grep -qs 'Move a wire' /boot/firmware/*/wiring-report.txt", seconds=90)
    machine.shell(f"kill -SEGV {DAEMON}")
    kiosk.await_truth("grep -qs 'Segmentation fault' /boot/firmware/*/last-errors.txt", seconds=90)
    machine.shell("sync")
    machine.pull_the_plug()
    errors = machine.card.read("pi-controller/last-errors.txt")
    require("host:" not in errors, f"speech is among the errors:\n{errors}")
    require("status=11/SEGV" in errors, f"systemd's warning is not among the errors:\n{errors}")
    return "with no stick, the wiring report and a crash's trace are on the boot partition"


def _stick(kiosk: Kiosk, name, kind, files):
    stick = Stick(kiosk.machine, name, kind)
    writes = (f"cat >'pi-controller/{file}' <<'END'\n{text}END\n" for file, text in files.items())
    stick.in_a_laptop(f"mkdir -p pi-controller/cards\n{''.join(writes)}")
    return stick


def _add_photograph(stick, name):
    pillow_heif.register_heif_opener()
    kind = Image.registered_extensions()[Path(name).suffix]
    Image.new("RGB", (1200, 900), "green").save(data := io.BytesIO(), kind)
    stick.in_a_laptop(
        "mkdir pi-controller/picture-cards; "
        f"base64 -d >'pi-controller/picture-cards/{name}' <<'END'\n"
        f"{base64.encodebytes(data.getvalue()).decode()}END\n"
    )


def _plug_in(kiosk: Kiosk, stick):
    since = len(kiosk.machine.lines)
    stick.plug_in()
    return since


def _pull_out(kiosk: Kiosk, stick):
    stick.pull_out()
    kiosk.await_truth("! ls /dev/sd?")


def _await(kiosk: Kiosk, words, since):
    kiosk.machine.await_line(f"{SPOKEN}.*{words}", since)


def _say_yes(kiosk: Kiosk, since):
    _await(kiosk, "Shall I take them", since)
    kiosk.machine.ask("sleep", 2)
    kiosk.machine.ask(*kiosk.finger_on("yes"))


def _take(kiosk: Kiosk, stick, words):
    since = _plug_in(kiosk, stick)
    _await(kiosk, words, since)
    _say_yes(kiosk, since)
    _await(kiosk, "I have taken what was on the stick", since)
    _await(kiosk, "You can pull it out now", since)
    _pull_out(kiosk, stick)
    kiosk.machine.shell("sync")
    kiosk.machine.card.copy_out("pi-controller/from-sticks")
    kiosk.read_the_settings()
    kiosk.await_start(since)


def play_until_shown(kiosk: Kiosk, number):
    """Each press must get the twin's words, which name the card."""
    for _ in range(60):
        public = kiosk.twin.public
        if public.waiting == "guess" and public.card == number:
            return
        kiosk.play(kiosk.next_step_in_whatzit())
    require(False, f"card {number} was never played")


def _as_it_is(kiosk: Kiosk):
    machine = kiosk.machine
    files = machine.shell(f"cd /boot/firmware; cat {SETTINGS} */from-sticks/card-numbers.json")
    return machine.shell(f"echo {DAEMON}"), files, game_in(machine.shell(f"cat {SAVE}"))
