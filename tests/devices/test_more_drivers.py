"""LEDs on pins, the TM1637 and the WS2812 strip, each against its model."""

import contextlib
import errno
import threading

import pytest

from pi_controller.cli.panel import show
from pi_controller.core.controls import LIGHTS, ROOMS, Glow
from pi_controller.core.lines import say
from pi_controller.core.structs import replace
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.devices.drivers import ws2812
from pi_controller.devices.ports.writer import ThreadWriter
from pi_controller.devices.segments import draw
from pi_controller.devices.wiring import Part, Wiring
from pi_controller.doctor.examination import examine
from pi_controller.doctor.findings import Verdict
from pi_controller.doctor.mock_pi import MockPi
from pi_controller.settings import Settings
from tests.devices.bench import Bench
from tests.panels import MORNING, USB
from tests.table.tables import whoowasit_at_first_turn

LEDS = Wiring(absent=(Part.LAMPS,), lamps={"p1": "GPIO26", "yes": "gpio 27"})


def faults(pi, settings=MORNING):
    found = examine(settings, pi, lambda line: None)
    return [f"{f.detail} {f.fix}" for f in found if f.verdict in (Verdict.FAULT, Verdict.WARNING)]


def test_an_led_on_a_pin_is_steady_or_dips_as_it_is_told():
    bench = Bench(LEDS)
    bench.show({"p1": Glow.STEADY, "yes": Glow.BLINK, "no": Glow.STEADY})
    levels = set()
    for _ in range(4):
        bench.wait(0.3)
        levels.add(tuple(bench.mock.lamp_levels().values()))
    assert levels == {(1, 1), (1, 0.06)}
    assert bench.mock.pins.pin(26).frequency is None


@pytest.mark.parametrize("text", ["12:00", "PLAY", "8888", "7", ""])
def test_the_tm1637_decodes_what_was_shown_from_a_waveform_that_it_can_follow(text):
    bench = Bench(MORNING.wiring)
    bench.show({}, text)
    display = bench.mock.chips["digits"]
    assert bench.mock.segments() == draw(text)
    assert (display.hasty_edges, display.clashes, display.brightness) == (0, 0, 4)


def test_a_tm1637_that_is_unplugged_is_named_and_then_redrawn():
    bench = Bench(MORNING.wiring)
    bench.show({}, "30")
    bench.mock.unplug("digits")
    bench.wait(3)
    assert bench.notices == [say("service.part_lost", part="digits")]
    bench.mock.replug("digits")
    bench.wait(2)
    assert bench.mock.display() == "30"


@pytest.mark.parametrize("text", ["29", ""])
def test_the_tm1637_is_put_right_whichever_clock_pulse_it_misses(text):
    for missed in range(1, 64):
        bench = Bench(MORNING.wiring)
        bench.show({}, "30")
        bench.mock.chips["digits"].miss_pulse(missed)
        bench.show({}, text)
        bench.wait(2)
        assert (bench.mock.segments(), bench.notices) == (draw(text), []), missed


def test_a_blank_tm1637_is_left_alone():
    bench = Bench(replace(MORNING.wiring, lamps={}))
    before = bench.mock.changes
    bench.wait(10)
    assert bench.mock.changes == before


def strip(**lamps):
    return Bench(replace(MORNING.wiring, lamps=lamps))


def test_each_buzzers_pixel_has_its_players_colour():
    bench = strip(**{seat: f"pixel {n}" for n, seat in enumerate(LIGHTS)})
    bench.show(dict.fromkeys(LIGHTS, Glow.STEADY))
    assert [f"#{bytes(p).hex()}" for p in bench.mock.chips["strip"].pixels] == list(LIGHTS.values())


def test_the_longest_strip_keeps_under_its_current_and_still_reaches_its_last_pixel():
    bench = strip(nursery=f"pixels 0-{ws2812.MOST_PIXELS - 1}")
    bench.show({"nursery": Glow.STEADY})
    model = bench.mock.chips["strip"]
    assert 350 < model.milliamps <= 400
    assert model.pixels[-1] == model.pixels[0] != (0, 0, 0)


def levels_seen(bench, lamp):
    levels = set()
    for _ in range(40):
        bench.wait(0.05)
        levels.add(bench.mock.lamp_levels()[lamp])
    return levels


@pytest.mark.parametrize("glow", [Glow.BLINK, Glow.PULSE])
def test_a_strip_at_its_limit_still_blinks_and_its_steady_lamps_keep_still(glow):
    bench = strip(nursery="pixels 0-148", armory="pixel 149")
    bench.show({"nursery": glow, "armory": Glow.STEADY})
    moving = levels_seen(bench, "nursery")
    assert 0 < min(moving) < max(moving) / 5
    assert len(levels_seen(bench, "armory")) == 1


@pytest.mark.parametrize("wiring", [LEDS, replace(MORNING.wiring, lamps={"p1": "pixel 0"})])
def test_a_dim_lamp_that_blinks_never_goes_dark(wiring):
    bench = Bench(replace(wiring, lamp_brightness=5))
    bench.show({"p1": Glow.BLINK})
    levels = levels_seen(bench, "p1")
    assert 0 < min(levels) < max(levels)


@pytest.mark.parametrize(("name", "value"), [("_HERTZ", 3_200_000), ("_LATCH", bytes(100))])
def test_the_strips_model_misreads_a_frame_with_the_wrong_timing(monkeypatch, name, value):
    monkeypatch.setattr(ws2812, name, value)
    bench = strip(p1="pixel 0")
    bench.show({"p1": Glow.STEADY})
    assert bench.mock.chips["strip"].pixels != [(255, 0, 0)]


def test_under_the_board_the_strip_shows_the_ghost_and_the_pieces():
    table = whoowasit_at_first_turn(MORNING)
    pixels = table.mock.chips["strip"].pixels
    nursery, armory, chapel, courtyard = (pixels[3 * n : 3 * n + 3] for n in range(4))
    red, yellow, _ = nursery
    assert (red[0] > 0, red[1:], yellow[1] > 0, yellow[2]) == (True, (0, 0), True, 0)
    assert not any(map(any, [*armory, *chapel]))
    assert courtyard[0][1] > courtyard[0][0]
    assert not any(courtyard[1])


@pytest.mark.parametrize("wiring", [MORNING.wiring, LEDS])
def test_after_a_crash_the_lamps_go_dark_and_the_word_is_shown(wiring):
    mock = whoowasit_at_first_turn(Settings(wiring=wiring)).mock
    assert mock.lit()
    show("SAFE", wiring, mock.hardware)
    assert (mock.lit(), mock.display()) == ([], "SAFE")


@pytest.mark.parametrize("settings", [MORNING, USB, Settings(wiring=LEDS)])
def test_the_doctor_passes_a_good_build(settings):
    assert faults(MockPi(settings.wiring), settings) == []


def test_the_doctor_finds_the_tm1637s_wires_swapped():
    built = replace(MORNING.wiring, display_clock_pin=27, display_data_pin=26)
    assert "Wire CLK to GPIO 26 (header pin 37), DIO to GPIO 27" in faults(MockPi(built))[0]


def test_the_doctor_finds_spi_off():
    pi = MockPi(MORNING.wiring)
    pi.mock.chips["strip"].failing = errno.ENOENT
    assert "/dev/spidev0.0 cannot be used" in faults(pi)[0]


def test_the_wiring_test_finds_a_strip_that_is_dark():
    pi = MockPi(MORNING.wiring)
    pi.mock.unplug("strip")
    found = faults(pi)
    assert len(found) == len(ROOMS)
    assert "The nursery lamp did not blink. It belongs at pixels 0-2" in found[0]


def test_the_wiring_test_asks_for_the_buttons_on_usb():
    table = VirtualTable(USB)
    for button in ("menu", "hall", "armory", "armory"):
        table.press(button)
    table.wait(290)
    table.press("yes")
    table.wait(290)
    assert b"nursery button on USB does nothing" in table.storage.read("wiring-report.txt")


def test_a_slow_write_holds_nothing_up_and_only_the_latest_follows_it():
    writer, written = ThreadWriter(), []
    begun, may_end = threading.Event(), threading.Event()
    writer.send(lambda: (begun.set(), may_end.wait(), written.append("slow")))
    assert begun.wait(60)
    for frame in ("stale", "latest"):
        writer.send(lambda frame=frame: written.append(frame))
    may_end.set()
    writer.finish()
    assert written == ["slow", "latest"]


def test_a_writer_complains_until_a_write_succeeds():
    writer = ThreadWriter()
    with contextlib.suppress(OSError):
        writer.send(lambda: 1 / 0)
    with pytest.raises(OSError, match="ZeroDivisionError") as complaint:
        writer.finish()
    assert "ZeroDivisionError" in complaint.value.strerror
    with contextlib.suppress(OSError):
        writer.send(lambda: None)
    writer.finish()
