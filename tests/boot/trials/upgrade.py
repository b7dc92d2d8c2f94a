"""A table of an earlier release, with a family's own things on it, is upgraded in mid-game.

`upgrade` starts from the first release, and `upgrade-last` from the last. The table must keep
everything, and adding a row to its card file must then renumber no card.
"""

import numpy as np
import soundfile

from tests.boot.card import SETTINGS
from tests.boot.kiosk import READY, SAVE, SPOKEN, WHATZIT, Kiosk, game_in
from tests.boot.machine import Miss, require
from tests.boot.systems import BUNDLE, CHECKOUT, USUAL, Build
from tests.boot.trials.sticks import CARDS, LIST_THE_CARDS, play_until_shown

FIRST = Build("first-release", USUAL.settings, commit="6f78687")
LAST = Build("last-release", USUAL.settings, commit="692c660")
OWN_SETTINGS = """folder = "ours"
[cards]
files = ["ours/cards.csv"]
replace = true
[whatzit]
timer_seconds = 3600
[wiring]
# The first release cannot find the header by itself.
gpio_chip = 5
"""
RECORDING = "ours/clips/host/Press your buzzer to roll.wav"
# As those releases save it. No stand-in in the kernel can show the cradle a die.
LESSON = CHECKOUT / "tests/samples/cradle-1.json"
THEIR_THINGS = (
    "cd /boot/firmware/pi-controller; "
    "find settings.toml ours /var/lib/pi-controller/cradle.json -type f ! -name 'card-numbers*' "
    "-exec sha256sum {} +"
)


def in_mid_game(kiosk: Kiosk):
    machine = kiosk.machine
    _make_it_their_own(kiosk)
    machine.switch_on()
    machine.await_line(READY)
    _teach_the_cradle(kiosk)
    game = _play_until_a_puzzle(kiosk)
    things = machine.shell(THEIR_THINGS)
    yield "the release is in mid-puzzle, with its own cards, recording and lesson"

    machine.shell("sync")
    machine.pull_the_plug()
    machine.card.install_from_the_stick(BUNDLE)
    kiosk.switch_on()
    require(machine.shell("ls /opt/pi-controller").split() == ["b", "current"], "no upgrade")
    require(machine.shell(THEIR_THINGS) == things, "the family's files changed")
    require(not machine.hears(r"pi-controller\[\d+\]: (WARNING|ERROR)"), "it complained")
    require(_holds(kiosk.game, game), f"the game was\n{game}\nand is\n{kiosk.game}")
    yield "today's setup.sh keeps them all, and the settings and the game"

    kiosk.resume()
    _play_until_the_recording_is_due(kiosk)
    play_until_shown(kiosk, 1001)
    yield "the game goes on, with their cards and their recording"

    kiosk.await_truth("grep -qs 'Big bear' /etc/pi-controller/ours/card-numbers.json")
    machine.shell("sed -i '1a Ant,big ANT,regular' /etc/pi-controller/ours/cards.csv")
    cards = " ".join(machine.shell(LIST_THE_CARDS).split())
    require("1001 regular Big bear" in cards, f"a new first row renumbered the cards:\n{cards}")
    yield "the table records their cards' numbers, so that a new first row moves none"


def _make_it_their_own(kiosk: Kiosk):
    """The files stay beside the disks too, for the twin."""
    card = kiosk.machine.card
    (card.folder / RECORDING).parent.mkdir(parents=True)
    soundfile.write(card.folder / RECORDING, np.sin(np.arange(11025) / 8) / 4, 22050)
    (card.folder / "ours/cards.csv").write_text(CARDS.format("Big bear", "BEAR"))
    card.copy_in(card.folder / "ours", "pi-controller")
    card.write(SETTINGS, card.read(SETTINGS) + OWN_SETTINGS)
    kiosk.read_the_settings()


def _teach_the_cradle(kiosk: Kiosk):
    machine, since = kiosk.machine, len(kiosk.machine.lines)
    machine.shell(
        "install -o pi-controller /dev/stdin /var/lib/pi-controller/cradle.json <<'END'\n"
        f"{LESSON.read_text()}END\nsystemctl restart pi-controller"
    )
    machine.await_line(READY, since)


def _play_until_a_puzzle(kiosk: Kiosk):
    """That release has no twin here. A press out of turn is only refused."""
    machine = kiosk.machine
    since = len(machine.lines)
    machine.ask(*kiosk.finger_on(WHATZIT))
    machine.await_line(SPOKEN, since)
    for button in ("p1", "p2", "p3", "yes") * 15:
        machine.ask(*kiosk.finger_on(button))
        machine.ask("sleep", 0.5)
        game = game_in(machine.shell(f"cat {SAVE}"))
        if game["puzzles_shown"]:
            return game
    raise Miss("no puzzle was shown")


def _holds(new, old):
    """Today's save has more fields, and leaves out some that are empty."""
    if isinstance(old, dict):
        return all(_holds(new[k], old[k]) if k in new else old[k] in ({}, []) for k in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(_holds, new, old))
    return new == old


def _play_until_the_recording_is_due(kiosk: Kiosk):
    recording = kiosk.machine.card.folder / RECORDING
    for _ in range(30):
        if any(recording in each.clips for each in kiosk.said):
            return
        kiosk.play(kiosk.next_step_in_whatzit())
    raise Miss("their recording was never played")
