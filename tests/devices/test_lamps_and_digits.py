import pytest

from pi_controller.core.controls import LAMPS, Glow
from pi_controller.devices.segments import GLYPHS
from pi_controller.devices.wiring import Part, Wiring
from pi_controller.mock.usb import KEYBOARD
from tests.devices.bench import Bench
from tests.devices.bus_time import animation_share, longest_wait_for_a_lamp, size


@pytest.fixture
def bench():
    return Bench()


def test_the_panel_starts_dark(bench):
    assert (bench.mock.lit(), bench.mock.display()) == ([], "")


@pytest.mark.parametrize("invert", [False, True])
def test_each_lamp_lights_alone(invert):
    bench = Bench(Wiring(invert_lamps=invert))
    for lamp in LAMPS:
        bench.show({lamp: Glow.STEADY})
        assert bench.mock.lit() == [lamp]


def test_the_lamp_boards_run_at_a_kilohertz_and_are_given_time_to_wake():
    bench = Bench()
    bench.show({"p1": Glow.STEADY})
    bench.mock.reset(Part.LAMPS)
    bench.wait(2)
    assert bench.mock.lit() == ["p1"]
    board = bench.mock.chips[Part.LAMPS]
    assert (board.registers[0xFE], board.hasty_writes) == (5, 0)


@pytest.mark.parametrize("glow", [Glow.BLINK, Glow.PULSE])
@pytest.mark.parametrize("percent", [1, 100])
def test_a_moving_lamp_dips_but_never_goes_dark(glow, percent):
    bench = Bench(Wiring(lamp_brightness=percent))
    bench.show({"p1": glow})
    levels = []
    for _ in range(80):
        bench.wait(0.05)
        levels.append(bench.mock.lamp_levels()["p1"])
    assert 0 < min(levels) < max(levels) / 5
    assert max(levels) == pytest.approx(percent / 100, rel=0.01)


def test_a_press_flashes_a_dark_lamp(bench):
    bench.play((0, "p1", True), (6, "p1", False))
    assert bench.mock.lit() == ["p1"]
    bench.wait(0.29)
    assert bench.mock.lit() == []


def test_a_spike_on_a_wire_flashes_nothing(bench):
    bench.mock.bus.log.clear()
    bench.play((0, "p1", True), (1, "p1", False))
    bench.wait(0.1)
    assert list(bench.mock.bus.log) == []


def test_a_usb_key_flashes_its_lamp_before_the_debounce_is_over(bench):
    bench.mock.usb.plug(KEYBOARD)
    bench.wait(1)
    bench.mock.usb.set_button("p1", True, None)
    bench.wait(0.001)
    assert (bench.mock.lit(), bench.pressed) == (["p1"], [])
    bench.wait(0.01)
    assert (bench.mock.lit(), bench.pressed) == (["p1"], ["p1"])


def test_a_lamp_does_not_wait_while_an_earlier_press_bounces(bench):
    bounces = [(2 * n, "p1", n % 2 == 0) for n in range(7)]
    bench.play(*sorted([*bounces, (1, "p2", True)]))
    assert (bench.mock.lit(), bench.pressed) == (["p2"], [])
    bench.wait(0.01)
    assert bench.pressed == ["p1", "p2"]


def test_a_press_dips_a_bright_lamp(bench):
    bench.show({"p1": Glow.STEADY})
    bench.play((0, "p1", True), (6, "p1", False))
    assert 0 < bench.mock.lamp_levels()["p1"] < 0.1
    bench.wait(0.29)
    assert bench.mock.lamp_levels()["p1"] > 0.99


def test_only_what_changed_is_written(bench):
    bench.show({"p1": Glow.STEADY}, "29")
    bench.mock.bus.log.clear()
    bench.show({"p1": Glow.STEADY}, "29")
    bench.show({"p1": Glow.STEADY, "p2": Glow.STEADY}, "28")
    assert [size(transfer) for transfer in bench.mock.bus.log] == [4, 3]


@pytest.mark.parametrize(
    "text", ["12:10", "1:05", "30", "5", "", "PLAY", "OFF", "TEST", "P5", "--"]
)
def test_the_digits_read_back(bench, text):
    bench.show({}, "88:88")
    bench.show({}, text)
    assert bench.mock.display() == text


def test_the_digits_land_where_the_backpack_has_them(bench):
    bench.show({}, "12:47")
    assert bench.mock.chips["digits"].ram[:10].hex(" ") == "06 00 5b 00 02 00 66 00 07 00"


def test_only_the_letters_o_and_s_look_like_anything_else():
    assert len(set(GLYPHS.values())) == len(GLYPHS) - 2


def test_the_displays_garbage_is_never_seen():
    seen = set()

    def watch(mock):
        mock.bus.on_transfer = lambda _: seen.add(mock.display())

    bench = Bench(before=watch)
    bench.show({}, "30")
    bench.mock.reset(Part.DIGITS)
    bench.wait(2)
    assert seen == {"", "30"}


def test_closing_darkens_the_lamps_and_the_digits(bench):
    bench.show(dict.fromkeys(LAMPS, Glow.PULSE), "30")
    bench.panel.close()
    bench.mock.set_button("p1", True)
    assert (bench.mock.lit(), bench.mock.display(), list(bench.queue)) == ([], "", [])


def test_lamps_left_lit_by_a_crash_are_put_out_at_start(bench):
    bench.show({"p1": Glow.STEADY}, "30")
    bench.start()
    assert (bench.mock.lit(), bench.mock.display()) == ([], "")


def test_the_busiest_animation_takes_under_a_third_of_the_bus():
    assert animation_share() <= 0.30


def test_a_presss_lamp_waits_at_most_five_milliseconds_for_the_bus():
    assert longest_wait_for_a_lamp(presses=300) <= 0.005


@pytest.mark.parametrize(
    ("glow", "resting", "each_second"),
    [(Glow.PULSE, False, 10), (None, False, 1), (None, True, 0.5)],
)
def test_the_panel_seldom_wakes(bench, glow, resting, each_second):
    bench.show({"p1": glow, "yes": Glow.BLINK} if glow else {})
    bench.panel.rest(resting)
    bench.wait(2)
    woken = bench.wake_ups
    bench.wait(20)
    assert bench.wake_ups - woken == 20 * each_second
