"""The wiring test, from the menu of the whole table. The doctor's tests cover its diagnoses."""

from itertools import permutations

import pytest

from pi_controller.core.controls import BUTTONS, LAMPS, button_for
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.devices.wiring import Wiring
from pi_controller.devices.wiring_test.walk import REPORT_FILE, Topic, WiringTest
from tests.devices.script import heard


@pytest.fixture
def table():
    table = VirtualTable(game="whoowasit", seed=1)
    table.press("menu")
    table.press(button_for(8))
    assert heard(table).endswith("Please press the nursery button.")
    return table


def press_all(table, buttons):
    for button in buttons:
        table.press(button)


def finish(table, crossed=None):
    for lamp in LAMPS:
        assert table.mock.lit() == [lamp]
        table.press((crossed or {}).get(lamp, lamp))
    for digits in ("88:88", "1234"):
        assert table.mock.display() == digits
        table.press("yes")


def test_a_sound_panel_passes_and_the_game_carries_on(table):
    press_all(table, BUTTONS)
    finish(table)
    assert "The test is over, and everything works." in heard(table)
    assert (table.public_data["menu"], table.public_data["waiting"]) == (None, "join")


def test_a_slip_of_the_finger_is_not_a_fault(table):
    press_all(table, ["tower", *BUTTONS])
    finish(table)
    assert "everything works" in heard(table)


def test_a_button_that_has_no_wire_is_no_answer_for_one_that_has(table):
    press_all(table, ["next", "next", "power"])
    press_all(table, BUTTONS[1:])
    for _ in range(40):
        table.press("yes")
        table.wait(13)
    report = table.storage.read(REPORT_FILE).decode()
    assert f"The {BUTTONS[0]} button does nothing" in report


def test_swapped_buttons_are_named_aloud_and_the_setting_is_written_down(table):
    crossed = {"p1": ["p2", "p2", "dungeon"], "p2": ["p1", "p1", "dungeon"]}
    press_all(table, [press for button in BUTTONS for press in crossed.get(button, [button])])
    finish(table, crossed={"p1": "p2", "p2": "p1"})
    assert "mixed up between these two: the red buzzer. the yellow buzzer." in heard(table).lower()
    assert "[wiring.buttons]\np1 = 6\np2 = 5" in table.storage.read(REPORT_FILE).decode()


def honestly(felt_as):
    """The report, after a maker has pressed whatever was asked for."""
    saved = {}
    test = WiringTest(Wiring(), saved.__setitem__)
    test.start(0)
    while question := test.question:
        button = "yes" if question.topic is Topic.DIGITS else question.subject
        test.press(felt_as.get(button, button), 0)
    assert not test.stopped
    return saved[REPORT_FILE].decode()


def test_two_buttons_on_one_input_are_named_and_nothing_else_is_blamed():
    for moved, other in permutations(Wiring().fitted_buttons, 2):
        problem, _fix = honestly({moved: other}).splitlines()
        assert problem == f"Among the buttons, {moved} is wired as {other}."


def test_three_neighbours_on_one_input_are_named():
    report = honestly({"armory": "nursery", "chapel": "nursery"})
    assert ("armory is wired as nursery" in report, "chapel is wired as" in report) == (True, True)


def test_a_button_that_does_nothing_is_passed_over(table):
    table.wait(23)
    assert heard(table).endswith("move on. Please press the armory button.")


@pytest.mark.parametrize("button", ["nursery", "menu", "p3"])
def test_any_button_three_times_stops_it(table, button):
    press_all(table, [button] * 3)
    assert "We have stopped the test." in heard(table)
    assert table.public_data["menu"] is None
