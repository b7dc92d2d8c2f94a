"""Keyboards, pads and Buzz! handsets, played through the whole daemon."""

import random
from pathlib import Path

import pytest

from pi_controller.core.controls import BUTTONS, Glow
from pi_controller.core.structs import replace
from pi_controller.daemon.storage import MemoryStorage
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.devices.usb import layouts
from pi_controller.devices.usb.node import EV_ABS, EV_KEY, Node
from pi_controller.doctor.examination import examine
from pi_controller.doctor.findings import Verdict
from pi_controller.doctor.mock_pi import MockPi
from pi_controller.games.registry import GAMES
from pi_controller.mock.usb import KEYBOARD
from pi_controller.settings import Settings, load_settings
from pi_controller.table.settings import TableSettings
from tests.devices.bench import Bench
from tests.devices.usb_devices import (
    BUZZ,
    ENCODER,
    KEY,
    KEYBOARD_AND_MOUSE,
    MEDIA_KEYS,
    MOUSE,
    TOUCHPAD,
    TV_REMOTE,
    TWIN,
    XBOX_PAD,
    chord,
    plug,
    tap,
)
from tests.panels import USB
from tests.table.tables import heard, play_to_the_end, restart, whatzit_guessing

SAMPLE = Path(__file__).parents[1] / "samples/usb-buttons-1.json"


def joining(lessons=None, settings=USB, **parts):
    storage = MemoryStorage()
    if lessons:
        storage.write(layouts.FILE, lessons)
    table = VirtualTable(settings, game="whatzit", storage=storage, **parts)
    table.wait(6)
    table.hear()
    return table


def seats(table):
    return sorted(table.public.positions)


def taught(table):
    data = table.storage.read(layouts.FILE)
    return [each.buttons for each in layouts.decode(data)] if data else []


def teach_a_buzzer(table, node):
    """One buzzer and nothing else: pressing it again skips each group."""
    tap(table, node, 1, seconds=2.2)
    tap(table, node, 1, 1, 1, 1, 1, 1)
    assert "I know those buttons now" in heard(table)


@pytest.mark.parametrize("game", GAMES)
def test_a_keyboard_plays_a_whole_game_with_no_pin_and_no_bus(game):
    table = play_to_the_end(VirtualTable(USB, game=game, seed=1))
    assert (table.mock.bus.transfers, table.mock.pins.pins) == (0, {})


def test_each_key_is_its_own_button_and_a_held_one_is_one_press():
    bench = Bench(USB.wiring)
    bench.wait(1)
    for button in BUTTONS:
        for value in (1, 2, 2, 0):
            bench.mock.usb.send(KEYBOARD, EV_KEY, KEY[layouts.KEYS[button]], value)
            bench.wait(0.2)
    assert bench.pressed == list(BUTTONS)


def test_a_tap_that_takes_no_time_counts():
    table = joining()
    for value in (1, 0):
        table.mock.usb.send(KEYBOARD, EV_KEY, KEY["z"], value)
    table.wait(0.1)
    assert seats(table) == ["p2"]


def test_pins_and_keys_are_ordered_by_their_timestamps_whichever_is_read_first():
    bench, chance = Bench(before=lambda mock: mock.usb.plug(KEYBOARD)), random.Random(1)
    bench.wait(1)
    for _ in range(300):
        assert race(bench, chance)


def race(bench, chance):
    """Two buzzes 1 ms apart, each of which reaches the daemon up to 4 ms late."""
    start, order = bench.clock.now, chance.sample(["p1", "p2"], 2)
    works = {
        "p1": lambda down, at: bench.mock.set_button("p1", down, at),
        "p2": lambda down, at: bench.mock.usb.send(KEYBOARD, EV_KEY, KEY["z"], down, at),
    }
    stamps = dict(zip(order, (start, start + 0.001), strict=True))
    for late, button in sorted((stamps[b] + chance.uniform(0, 0.004), b) for b in order):
        bench.wait(late - bench.clock.now)
        works[button](True, stamps[button])
    bench.wait(0.05)
    for work in works.values():
        work(False, None)
    bench.wait(0.15)
    pressed, bench.events = bench.pressed, []
    return pressed == order


def test_buzz_handsets_need_no_lesson_and_their_lamps_follow_the_game():
    table = joining()
    plug(table, BUZZ)
    table.mock.usb.send(BUZZ, EV_ABS, 0, 0)
    tap(table, BUZZ, 1, 6, 16)
    assert seats(table) == ["p1", "p2", "p4"]
    tap(table, BUZZ, 13)
    assert table.public.waiting == "first_roll"
    lit = set()
    for _ in range(10):
        table.wait(0.2)
        lit |= table.mock.usb.lit
    assert lit == {(BUZZ.path, 0)}


def test_a_second_set_of_handsets_has_the_last_two_seats_whoever_comes_and_goes():
    table, second = joining(), replace(BUZZ, path="event9", port="usb-1.5/input0")
    plug(table, BUZZ, second)
    for node in (BUZZ, second):
        table.mock.usb.unplug(node)
    plug(table, second, BUZZ)
    tap(table, second, 1, 6, 11)
    assert seats(table) == ["p5", "p6"]


def test_holding_a_button_of_an_unknown_device_starts_a_lesson_that_outlasts_a_restart():
    table = joining()
    plug(table, ENCODER)
    tap(table, ENCODER, 5)
    assert "Hold one down to teach me" in heard(table)
    tap(table, ENCODER, 5, seconds=2.2)
    assert "will be the red buzzer" in heard(table)
    tap(table, ENCODER, 7, 8, 9, 9)
    assert heard(table).endswith("will be the yes button.")
    for value in (255, 128):
        table.mock.usb.send(ENCODER, EV_ABS, 0, value)
    table.wait(30)
    assert "I know those buttons now" in heard(table)

    table = restart(table, "whatzit")
    plug(table, ENCODER)
    tap(table, ENCODER, 9, 7, 8)
    # Its mode button has made the stick a hat.
    table.mock.usb.send(ENCODER, EV_ABS, 16, 1)
    table.wait(0.1)
    assert (seats(table), table.public.waiting) == (["p1", "p2", "p3"], "first_roll")


def test_a_lesson_that_nobody_answers_changes_nothing_and_pauses_the_timer():
    table = whatzit_guessing(USB)
    plug(table, ENCODER)
    tap(table, ENCODER, 1, seconds=2.2)
    table.wait(60)
    assert "nothing has changed" in heard(table)
    assert table.daemon.status.scene.paused
    assert table.storage.read(layouts.FILE) is None


def test_a_device_is_taught_anew_by_holding_a_button_while_it_is_plugged_in():
    table = joining(SAMPLE.read_bytes())
    table.mock.usb.plug(TWIN)
    tap(table, TWIN, 4, seconds=2.2)
    tap(table, TWIN, 4, 4, 5, 4, 4, 4, 4)
    assert "in place of the old ones" in heard(table)
    assert table.storage.read(layouts.FILE) == SAMPLE.read_bytes()
    tap(table, TWIN, 5, 1, 4)
    assert seats(table) == ["p1"]
    assert taught(table)[1:] == [{"p1": "button 4", "yes": "button 5"}]


@pytest.mark.parametrize("presses", [(4,), (4,) * 9, (4, 4, 5, 4, 4, 4, 4, 2)])
def test_a_lesson_that_is_not_confirmed_leaves_the_old_one(presses):
    table = joining(SAMPLE.read_bytes())
    table.mock.usb.plug(ENCODER)
    tap(table, ENCODER, 4, seconds=2.2)
    tap(table, ENCODER, *presses)
    table.wait(90)
    assert "nothing has changed" in heard(table)
    assert table.storage.read(layouts.FILE) == SAMPLE.read_bytes()


def test_one_press_does_not_take_a_keyboards_other_keys_away():
    table = joining()
    table.mock.usb.plug(KEYBOARD)
    tap(table, KEYBOARD, 1, seconds=2.2)
    tap(table, KEYBOARD, 1)
    table.wait(90)
    assert taught(table) == []


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("node", [ENCODER, BUZZ, replace(KEYBOARD, path="event9")])
def test_a_button_that_is_jammed_at_power_up_changes_no_lesson(node, public):
    table = joining(SAMPLE.read_bytes(), replace(USB, table=TableSettings(kiosk=public)))
    table.mock.usb.plug(node)
    table.mock.usb.send(node, EV_KEY, sorted(node.keys)[11], 1)
    table.wait(5)
    assert ("learn your buttons" in heard(table)) != public
    tap(table, node, 6, 6, 7, 6, 6, 6, 6, 7)
    table.wait(90)
    assert table.storage.read(layouts.FILE) == SAMPLE.read_bytes()
    assert not table.daemon.switched_off


def test_a_public_table_still_learns_a_new_device():
    table = joining(settings=replace(USB, table=TableSettings(kiosk=True)))
    plug(table, ENCODER)
    teach_a_buzzer(table, ENCODER)


@pytest.mark.parametrize("gap", [0.002, 0.016])
def test_a_contact_that_bounces_as_it_is_let_go_makes_one_press(gap):
    table = joining()
    plug(table, ENCODER)

    def press(number, seconds=0.9):
        for value, wait in (1, seconds), (0, gap), (1, gap), (0, 1):
            table.mock.usb.send(ENCODER, EV_KEY, sorted(ENCODER.keys)[number - 1], value)
            table.wait(wait)

    press(9, seconds=2.2)
    for number in 1, 2, 1, 1, 1, 1, 1:
        press(number)
    assert (taught(table), seats(table)) == ([{"p1": "button 1", "p2": "button 2"}], [])
    press(2)
    assert seats(table) == ["p2"]


def send(table, node, *reports):
    for report in reports:
        table.mock.usb.send(node, *report)
    table.wait(0.6)


def test_a_d_pad_that_is_also_a_hat_answers_once_and_triggers_are_buttons():
    table = joining()
    plug(table, XBOX_PAD)
    tap(table, XBOX_PAD, 1, seconds=2.2)
    for value in 1, 0:
        send(table, XBOX_PAD, (EV_KEY, 0x2C1, value), (EV_ABS, 16, value))
    for axis in 2, 5:
        for value in 60, 200, 160, 255, 0:
            send(table, XBOX_PAD, (EV_ABS, axis, value))
    table.wait(40)
    assert taught(table) == [{"p1": "button 6", "p2": "left trigger", "p3": "right trigger"}]
    table = restart(table, "whatzit")
    plug(table, XBOX_PAD)
    send(table, XBOX_PAD, (EV_ABS, 5, 255))
    assert seats(table) == ["p3"]


def test_a_trigger_that_is_a_button_before_it_is_an_axis_answers_once():
    table = joining()
    plug(table, XBOX_PAD)
    tap(table, XBOX_PAD, 1, seconds=2.2)
    for report in (EV_KEY, 0x131, 1), (EV_ABS, 2, 255), (EV_ABS, 2, 0), (EV_KEY, 0x131, 0):
        send(table, XBOX_PAD, report)
    table.wait(40)
    assert taught(table) == [{"p1": "button 2"}]


@pytest.mark.parametrize("port", [ENCODER.port, "usb-2/input0"])
@pytest.mark.parametrize("order", [1, -1])
def test_two_halves_on_one_port_keep_their_seats(port, order):
    table, halves = joining(), [replace(ENCODER, path=path) for path in ("event9", "event10")]
    plug(table, *halves)
    for half in reversed(halves):
        teach_a_buzzer(table, half)
    table, halves = restart(table, "whatzit"), [replace(half, port=port) for half in halves]
    plug(table, *halves[::order])
    tap(table, halves[0], 1)
    assert seats(table) == ["p2"]


def test_an_encoder_whose_buttons_are_ctrl_and_alt_is_taught():
    table, board = joining(is_the_service=True), replace(KEYBOARD, path="event9", model="d209:0420")
    table.mock.usb.plug(board)
    send(table, board, (EV_KEY, KEY["ctrl"], 1))
    table.wait(2)
    for key in "ctrl", "alt", "ctrl":
        send(table, board, (EV_KEY, KEY[key], 0), (EV_KEY, KEY["ctrl"], 0))
        chord(table, board, key)
    table.wait(40)
    chord(table, board, "alt", "ctrl")
    assert seats(table) == ["p1", "p2"]


@pytest.mark.parametrize(
    ("node", "off"), [(KEYBOARD, True), (MEDIA_KEYS, True), (TV_REMOTE, False)]
)
def test_holding_a_power_key_switches_the_table_off(node, off):
    table, node = joining(), replace(node, path="event9", keys=node.keys | {116})
    plug(table, node)
    table.mock.usb.send(node, EV_KEY, 116, 1)
    table.wait(20)
    assert table.daemon.switched_off == off


def test_a_keyboard_that_is_also_a_mouse_still_types_and_a_pads_touchpad_is_nothing():
    table = joining()
    plug(table, KEYBOARD_AND_MOUSE)
    chord(table, KEYBOARD_AND_MOUSE, "z")
    assert seats(table) == ["p2"]
    touchpad = replace(TOUCHPAD, model="054c:0ce6")
    assert (touchpad.is_pointer, touchpad.has_buttons) == (False, False)


def test_a_second_pad_is_offered_the_next_buzzer():
    table = joining()
    plug(table, ENCODER, TWIN)
    for node in (ENCODER, TWIN):
        teach_a_buzzer(table, node)
    tap(table, TWIN, 1)
    assert seats(table) == ["p2"]


@pytest.mark.parametrize("order", [(ENCODER, TWIN), (TWIN, ENCODER)])
@pytest.mark.parametrize("both_taught", [True, False])
def test_twins_keep_their_seats_in_whichever_order_they_come_after_a_reboot(order, both_taught):
    lessons = layouts.decode(SAMPLE.read_bytes())[: 1 + both_taught]
    table = joining(layouts.encode(lessons))
    plug(table, *order)
    tap(table, TWIN, 1)
    assert seats(table) == ["p2"] * both_taught
    tap(table, ENCODER, 1)
    assert seats(table)[0] == "p1"


def test_a_pad_keeps_its_seat_in_another_port_while_its_twin_plays_on():
    table, moved = joining(SAMPLE.read_bytes()), replace(ENCODER, path="event7", port="usb-2")
    plug(table, ENCODER, TWIN)
    table.mock.usb.unplug(ENCODER)
    table.wait(1)
    assert "unplugged" in heard(table)
    tap(table, TWIN, 1)
    assert seats(table) == ["p2"]
    plug(table, moved)
    tap(table, moved, 1)
    assert seats(table) == ["p1", "p2"]


def teach_anew(table, node):
    """Its button 4 becomes the first free buzzer, and button 5 becomes yes."""
    table.mock.usb.plug(node)
    tap(table, node, 4, seconds=2.2)
    tap(table, node, 4, 4, 5, 4, 4, 4, 4)
    if "in place of the old ones" in heard(table):
        tap(table, node, 5)


def test_a_pad_that_was_taught_anew_in_a_second_port_takes_that_lesson_to_a_third():
    table = joining(layouts.encode(layouts.decode(SAMPLE.read_bytes())[:1]))
    teach_anew(table, moved := replace(ENCODER, port="usb-2"))
    table.mock.usb.unplug(moved)
    plug(table, moved := replace(ENCODER, port="usb-3"))
    tap(table, moved, 4)
    assert seats(table) == ["p1"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_new_pad_in_the_port_that_its_twin_has_left_keeps_its_own_lesson(order):
    table = joining(layouts.encode(layouts.decode(SAMPLE.read_bytes())[:1]))
    moved, new = replace(ENCODER, port="usb-2"), replace(TWIN, port=ENCODER.port)
    plug(table, moved)
    table.wait(10)
    plug(table, new)
    teach_a_buzzer(table, new)
    table = restart(table, "whatzit")
    plug(table, *(moved, new)[::order])
    tap(table, new, 1)
    assert seats(table) == ["p2"]
    tap(table, moved, 1)
    assert seats(table) == ["p1", "p2"]


@pytest.mark.parametrize("order", [1, -1])
def test_handsets_need_no_lesson_though_another_set_has_had_one(order):
    lesson = layouts.Taught(BUZZ.model, {"p6": 1}, BUZZ.port)
    table, other = joining(layouts.encode([lesson])), replace(BUZZ, path="event9", port="usb-2")
    plug(table, *(BUZZ, other)[::order])
    tap(table, other, 1)
    tap(table, BUZZ, 1)
    assert seats(table) == ["p1", "p6"]


def test_a_pad_whose_plug_slips_in_mid_lesson_is_not_left_with_half_of_one():
    table = joining()
    plug(table, ENCODER)
    tap(table, ENCODER, 1, seconds=2.2)
    tap(table, ENCODER, 7)
    table.mock.usb.unplug(ENCODER)
    plug(table, ENCODER)
    assert "nothing has changed" in heard(table)
    table.wait(40)
    assert taught(table) == []


def test_handsets_that_are_taught_other_buttons_leave_no_lamp_lit():
    table = joining()
    teach_anew(table, BUZZ)
    table.wait(3)
    assert (len(taught(table)), table.mock.usb.lit) == (1, set())


def test_closing_darkens_the_handsets():
    bench = Bench(USB.wiring, before=lambda mock: mock.usb.plug(BUZZ))
    bench.wait(2)
    bench.show({"p1": Glow.STEADY})
    assert bench.mock.usb.lit
    bench.panel.close()
    assert not bench.mock.usb.lit


def test_next_stands_for_a_buzzer_that_was_unplugged():
    table = joining()
    plug(table, BUZZ, replace(BUZZ, path="event9", port="usb-2"))
    table.mock.usb.unplug(KEYBOARD)
    tap(table, BUZZ, 1, 6, 11, 3)
    table.mock.usb.unplug(BUZZ)
    tap(table, replace(BUZZ, path="event9", port="usb-2"), 5, 3)
    assert list(table.public.first_rolls) == ["p1"]


def test_a_lesson_can_be_written_in_the_settings(tmp_path):
    text = '[[wiring.usb]]\ndevice = "0079:0006"\nbuttons = { P5 = 2, p6 = "Button  3" }'
    (tmp_path / "settings.toml").write_text(text)
    table = joining(settings=load_settings(tmp_path / "settings.toml"))
    plug(table, ENCODER)
    tap(table, ENCODER, 2, 3)
    assert seats(table) == ["p5", "p6"]


@pytest.mark.parametrize(("written", "lacked"), [(13, "button 13"), ("3", "3")])
def test_the_doctor_names_a_written_control_that_the_device_lacks(written, lacked):
    lesson = layouts.Taught(ENCODER.model, {"p1": 1, "menu": written})
    settings = replace(USB, wiring=replace(USB.wiring, usb=(lesson,)))
    pi = MockPi(settings.wiring)
    pi.mock.usb.plug(ENCODER)
    (finding,) = (each for each in examine(settings, pi, None) if each.verdict is Verdict.WARNING)
    assert f'{ENCODER.name} has no "{lacked}",' in finding.detail


@pytest.mark.parametrize("data", [b"{", b'{"format":2,"devices":[]}', b"[" * 100_000])
def test_lessons_that_cannot_be_read_are_set_aside(data, caplog):
    table = joining(data)
    table.press("p1")
    assert seats(table) == ["p1"]
    assert "usb-buttons.json is set aside" in caplog.text


def test_a_table_with_no_buttons_asks_for_some():
    table = joining()
    table.mock.usb.unplug(KEYBOARD)
    plug(table, MOUSE, Node(path="power", name="pwr_button", model="", keys=frozenset([116])))
    plug(table, TV_REMOTE, MEDIA_KEYS)
    table.wait(6)
    assert "plug in a keyboard" in heard(table)


@pytest.mark.parametrize("seconds", [0.1, 2.5])
def test_a_volume_key_does_not_disturb_the_game(seconds):
    table = joining()
    plug(table, MEDIA_KEYS)
    tap(table, MEDIA_KEYS, 5, seconds=seconds)
    assert heard(table) == ""
    chord(table, KEYBOARD, "q")
    assert seats(table) == ["p1"]


def test_a_media_remote_is_taught_by_holding_a_key_as_it_is_plugged_in():
    table = joining()
    table.mock.usb.plug(MEDIA_KEYS)
    teach_a_buzzer(table, MEDIA_KEYS)
    tap(table, MEDIA_KEYS, 1)
    assert seats(table) == ["p1"]


def test_a_pad_with_volume_keys_is_still_a_pad():
    table = joining()
    plug(table, pad := replace(ENCODER, keys=ENCODER.keys | {114, 115}))
    teach_a_buzzer(table, pad)
    tap(table, pad, 1)
    assert seats(table) == ["p1"]


def test_keys_reach_the_login_prompt_only_between_the_owners_two_chords():
    table = joining(is_the_service=True)
    chord(table, KEYBOARD, "q")
    chord(table, KEYBOARD, "ctrl", "alt", "f2")
    assert (list(table.mock.usb.typed), table.daemon.status.equipment.logging_in) == ([], True)
    chord(table, KEYBOARD, "z")
    assert (list(table.mock.usb.typed), seats(table)) == ([KEY["z"]], ["p1"])
    chord(table, KEYBOARD, "ctrl", "alt", "f7")
    chord(table, KEYBOARD, "v")
    assert KEY["v"] not in table.mock.usb.typed
    assert seats(table) == ["p1", "p3"]


def test_a_public_table_never_gives_its_keyboard_back():
    table = joining(settings=replace(USB, table=TableSettings(kiosk=True)), is_the_service=True)
    chord(table, KEYBOARD, "ctrl", "alt", "f2")
    assert (table.mock.usb.grabbed, table.daemon.status.equipment.logging_in) == (True, False)


def test_a_daemon_that_was_started_by_hand_leaves_ctrl_c_to_the_terminal():
    table = joining(settings=Settings())
    plug(table, KEYBOARD)
    chord(table, KEYBOARD, "ctrl", "q")
    assert (table.mock.usb.grabbed, seats(table)) == (False, [])
