"""Typed guesses on a whole table: from the console, the window and a USB keyboard."""

import json
import logging
import subprocess
import sys
import threading
from ctypes.util import find_library
from pathlib import Path

import pygame
import pytest
from pygame.event import Event

from pi_controller.console.people import talk
from pi_controller.console.programs import answer_in_json
from pi_controller.core.events import Typing
from pi_controller.daemon.loop import Loader
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.devices.usb import keymap
from pi_controller.devices.usb.node import EV_KEY
from pi_controller.games.whatzit.cards import CardSettings, load_cards
from pi_controller.mock.usb import KEYBOARD
from pi_controller.sim.inputs import Inputs
from tests.devices.usb_devices import KEY
from tests.screen.reading import words_in
from tests.sim.desk import LAPTOP, Desk
from tests.table.tables import heard, press, restart, whoowasit_at_first_turn

ANSWERS = {card.number: card.answer for card in load_cards(CardSettings())}
SECRET = "Zebra {crossing} %s <b>"
needs_xkb = pytest.mark.skipif(not find_library("xkbcommon"), reason="needs libxkbcommon")


def showing(table=None, mode="all"):
    """Red, whose turn it is, and Yellow look at a puzzle."""
    table = table or VirtualTable(LAPTOP, game="whatzit", seed=1)
    press(table, "p1", "p2", "yes")
    for die, face in ("white", "6"), ("white", "1"), ("white", "1"), ("black", mode):
        table.roll(die, face)
    table.press("yes")
    table.hear()
    return table


def answer(table):
    return ANSWERS[table.public.card]


def line(table):
    return table.daemon.status.scene.typist.line


def tap(table, *keys):
    for key in keys:
        for down in 1, 0:
            table.mock.usb.send(KEYBOARD, EV_KEY, KEY[key], down)
            table.wait(0.06)


def test_the_console_keeps_a_guess_secret_until_the_answer_is_told(caplog):
    caplog.set_level(logging.DEBUG)
    table = showing()
    lines = f"guess red {SECRET}\x1b", f"guess {SECRET}", f"GUESS p2 {answer(table)}"
    _, wrong, bad, right = answer_in_json(table, lines)
    assert "Zebra" not in wrong + bad + caplog.text + repr(table.hear())
    assert (json.loads(wrong)["said"], list(json.loads(bad))) == ([], ["error"])
    assert json.loads(right)["table"]["typed"][0] == {
        "player": "p1",
        "text": SECRET,
        "right": False,
    }
    assert table.public.positions["p2"] == 1


def test_a_person_at_the_console_is_told_of_a_miss_and_need_not_wait():
    table = showing()
    *_, wrong, right = talk(table, [f"guess red {SECRET}", f"guess red {answer(table)}"])
    assert wrong.startswith("That is not it.")
    assert f"Red typed (wrong): {SECRET}" in right


def test_a_player_has_one_guess_a_second():
    table = showing()
    table.guess("p1", "no idea")
    table.guess("p1", answer(table))
    assert ("Not so fast" in heard(table), table.public.waiting) == (True, "guess")
    table.guess("p1", answer(table))
    assert table.public.waiting != "guess"


def test_a_wrong_guess_outlasts_a_power_cut():
    table = showing()
    table.guess("p1", SECRET)
    table = restart(table, "whatzit")
    table.guess("p2", answer(table))
    assert table.public.typed[0].text == SECRET


def test_a_guess_does_not_reach_the_menu_or_a_game_that_takes_none(monkeypatch):
    in_the_menu = showing()
    in_the_menu.press("menu")
    for table in in_the_menu, whoowasit_at_first_turn():
        monkeypatch.setattr(table.daemon.table.session.match.game, "step", None)
        table.daemon.inbox.put(Typing("p1", "a", table.clock.now))
        table.guess("p1", "anything")
        assert "can't type" in heard(table)


def test_the_first_guess_waits_for_the_judge_to_load_and_a_buzz_does_not():
    table, loaded, woken = showing(), threading.Event(), threading.Event()
    table.daemon.loader.started = True
    table.daemon.judges = Loader([loaded.wait], woken.set)
    table.press("p1")
    assert not table.daemon.judges.started
    table.guess("p2", answer(table))
    table.press("search")
    assert (table.public.waiting, table.public.hints) == ("guess", 1)
    loaded.set()
    assert woken.wait(60)
    table.wait(0)
    assert table.public.waiting == "verdict"


@needs_xkb
@pytest.mark.parametrize(
    ("layout", "typed"), [("gb", "qy;"), ("fr", "aym"), ("de", "qzö"), ("ru", "йнж")]
)
def test_an_installed_table_types_by_the_systems_layout(tmp_path, monkeypatch, layout, typed):
    monkeypatch.setattr(keymap, "SYSTEM_KEYBOARD", tmp_path / "keyboard")
    keymap.SYSTEM_KEYBOARD.write_text(f'# Don\'t edit\nXKBMODEL="pc105"\nXKBLAYOUT="{layout}"\n')
    table = showing(mode="solo")
    tap(table, "q", "space", "q", "y", ";", "x", "backspace")
    assert (line(table), table.public.waiting, table.public.queue) == (typed, "guess", ())


@needs_xkb
def test_a_layout_that_does_not_exist_leaves_the_keys_as_buttons(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(keymap, "SYSTEM_KEYBOARD", tmp_path / "keyboard")
    keymap.SYSTEM_KEYBOARD.write_text("XKBLAYOUT=nowhere")
    table = showing()
    tap(table, "q", "space", "a", "esc", "z")
    assert (table.public.queue, "nowhere" in caplog.text) == (("p2",), True)


@needs_xkb
def test_the_line_is_dots_while_others_guess_and_stays_open_after_a_miss():
    table = showing()
    tap(table, "z", "space", "1", "2")
    assert line(table) == "••"
    tap(table, "enter")
    assert (line(table), table.daemon.status.scene.typist.was_wrong) == ("", True)
    tap(table, "esc", "q")
    assert (line(table), table.public.queue) == (None, ("p1",))


@needs_xkb
def test_letters_that_are_typed_on_after_the_time_is_up_press_nothing():
    table = showing()
    tap(table, "z", "space", "a")
    table.wait(table.daemon.status.scene.seconds_left - 1)
    tap(table, *"zuy" * 15)
    assert (table.public.waiting, table.public.dice) == ("roll", {})
    table.wait(2)
    tap(table, "z")
    assert table.public.dice


def test_the_window_takes_the_text_that_the_system_gives_it():
    desk = Desk("whatzit", settings=LAPTOP, with_panel=False)
    table, inputs = showing(desk.table), Inputs(desk.simulator)

    def type_key(key, text=""):
        for kind in pygame.KEYDOWN, *[pygame.TEXTINPUT] * bool(text), pygame.KEYUP:
            details = {"key": key, "scancode": 0, "mod": 0, "text": text}
            inputs.handle(Event(kind, details), (1280, 720), desk.now)
        desk.wait(0.1)

    right = answer(table)
    for sign in f"z {right}":
        type_key(ord(sign.lower()), sign)
    assert (line(table), table.public.queue) == ("•" * len(right), ())
    type_key(pygame.K_RETURN)
    assert [(each.player, each.text, each.right) for each in table.public.typed] == [
        ("p2", right, True)
    ]


def test_a_table_where_nobody_types_never_loads_the_judge():
    play = "from tests.table.test_guesses import *; showing().wait(40); print(*sys.modules)"
    root = Path(__file__).parents[2]
    imported = subprocess.check_output([sys.executable, "-c", play], cwd=root, text=True).split()
    assert "pi_controller.games.whatzit.game" in imported
    assert "jellyfish" not in imported


def test_the_screen_names_the_key_and_shows_a_guess_only_once_the_answer_is_told():
    desk = Desk("whatzit", settings=LAPTOP, with_panel=False)
    table = showing(desk.table)
    table.press("p2")
    assert "Space" in words_in(desk.frame())
    table.daemon.inbox.put(Typing("p2", SECRET, desk.now))
    table.guess("p1", SECRET)
    assert "Zebra" not in words_in(desk.frame())
    table.wait(30)
    assert SECRET in words_in(desk.frame())
