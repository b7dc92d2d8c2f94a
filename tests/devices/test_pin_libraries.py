import os
import sys
import time
from contextlib import closing
from functools import partial
from queue import SimpleQueue
from types import SimpleNamespace

import fake_rpi
import pytest
from gpiozero.pins import local

from pi_controller.cli.main import main
from pi_controller.core.errors import Unavailable
from pi_controller.devices.ports import header
from pi_controller.devices.ports.hardware import Hardware, open_hardware
from pi_controller.devices.ports.pins import InputPins
from pi_controller.devices.wiring import PinLibrary, Wiring
from tests.checks.bus_faults import faultless
from tests.devices.script import open_table, play
from tests.pi_models import PI_MODELS

RPI_GPIO = Wiring(pin_library=PinLibrary.RPI_GPIO)
AN_LED = Wiring(lamps={"nursery": "GPIO 16"})


class WiredGpio(type(fake_rpi.RPi.GPIO)):
    """fake-rpi's inputs are random and its callbacks never fire. These follow their wires."""

    def __init__(self):
        super().__init__()
        self.grounded, self.functions, self.pulls, self.callbacks = set(), {}, {}, {}

    def setup(self, channel, direction, pull_up_down=None, initial=None):
        self.functions[channel], self.pulls[channel] = direction, pull_up_down

    def gpio_function(self, channel):
        return self.functions[channel]

    def input(self, channel):
        return int(self.pulls[channel] == self.PUD_UP and channel not in self.grounded)

    def add_event_detect(self, channel, edge, callback=None, bouncetime=None):
        assert (edge, bouncetime) == (self.BOTH, -666), "its own debounce must be off"
        self.callbacks[channel] = callback

    def remove_event_detect(self, channel):
        del self.callbacks[channel]

    def ground(self, channel, grounded, at=None):
        if grounded != (channel in self.grounded):
            self.grounded ^= {channel}
            if channel in self.callbacks:
                self.callbacks[channel](channel)


@pytest.fixture
def gpio(monkeypatch):
    """A Pi 3 that has RPi.GPIO and no lgpio."""
    fake_rpi.toggle_print(False)
    gpio = WiredGpio()
    monkeypatch.setitem(sys.modules, "RPi", SimpleNamespace(GPIO=gpio))
    monkeypatch.setitem(sys.modules, "lgpio", None)
    monkeypatch.setattr(local, "get_pi_revision", lambda: 0xA02082)
    yield gpio
    sys.modules.pop("gpiozero.pins.rpigpio", None)
    local.LocalPiFactory.pins.clear()


@pytest.fixture
def kernel(gpio, monkeypatch, tmp_path):
    pytest.importorskip("gpiod", reason="it exists only on Linux")
    from tests.devices.gpio_kernel import GpioKernel

    kernel = GpioKernel(tmp_path)
    monkeypatch.setattr("gpiod.Chip", kernel.open_chip)
    monkeypatch.setattr(header, "DEVICES", tmp_path)
    kernel.lay_out({0: "pinctrl-bcm2835"})
    return kernel


@pytest.fixture
def lgpio(gpio, monkeypatch):
    """It notes what gpiozero has asked it to open and to claim."""
    lgpio = SimpleNamespace(SET_PULL_NONE=128, BOTH_EDGES=3, RISING_EDGE=1, FALLING_EDGE=2)
    lgpio.chips, lgpio.claimed = [], []
    lgpio.gpiochip_open = lgpio.chips.append
    lgpio.gpio_claim_input = lambda _chip, line, _flags: lgpio.claimed.append(line)
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    yield lgpio
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.fixture
def inputs(kernel):
    """The real pins, and a queue of what they post."""
    posted = SimpleQueue()
    with closing(open_hardware(Wiring().ports)) as hardware:
        pins = InputPins(hardware, time.monotonic, posted.put)
        yield pins, partial(posted.get, timeout=10)


@pytest.mark.parametrize(("name", "chip"), list(zip(PI_MODELS, (0, 0, 0, 4, 0, 15), strict=True)))
def test_the_header_is_found_whatever_its_number(kernel, lgpio, monkeypatch, name, chip):
    monkeypatch.setattr(local, "get_pi_revision", lambda: int(PI_MODELS[name].revision, 16))
    monkeypatch.setenv("RPI_LGPIO_CHIP", "")
    kernel.lay_out(PI_MODELS[name].gpio_chips)
    with closing(open_hardware(AN_LED.ports)) as hardware:
        hardware.pins.pin(5)
    open_hardware(Wiring(pin_library=PinLibrary.RPI_LGPIO).ports)
    assert (kernel.lines[5].chip, lgpio.chips) == (f"gpiochip{chip}", [chip])
    assert os.environ["RPI_LGPIO_CHIP"] == str(chip)


def test_a_chip_that_is_no_header_is_opened_only_if_the_settings_name_it(kernel):
    kernel.lay_out({0: "ftdi-cbus"})
    with pytest.raises(Unavailable, match=r"is a Pi's header.*gpio_chip"):
        open_hardware(Wiring().ports)
    with closing(open_hardware(Wiring(gpio_chip=0).ports)) as hardware:
        hardware.pins.pin(5)
    assert kernel.lines[5].chip == "gpiochip0"


def test_the_kernels_pins_need_no_gpiozero(kernel, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("gpiozero")]:
        monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.delitem(sys.modules, "pi_controller.devices.ports.kernel_pins", raising=False)
    with closing(open_hardware(Wiring().ports)) as hardware:
        hardware.pins.pin(5).input_with_pull("up")
        assert hardware.pins.pin(5).state


def test_lgpio_gets_the_leds_and_no_other_pin(kernel, lgpio):
    open_hardware(Wiring().ports).close()
    assert lgpio.chips == [], "its threads would never rest again"
    with closing(open_hardware(AN_LED.ports)) as hardware:
        for number in 5, 16:
            hardware.pins.pin(number)
        assert (list(kernel.lines), lgpio.claimed) == ([5], [16])


def test_a_button_is_pulled_up_and_read(kernel, inputs):
    pins, _ = inputs
    pins.watch("p1", 5)
    assert not pins.is_low("p1")
    kernel.ground(5, True, time.monotonic())
    assert pins.is_low("p1")


def test_every_edge_of_a_long_bounce_comes_with_the_kernels_time(kernel, inputs):
    pins, next_edge = inputs
    pins.watch("p1", 5)
    times = [time.monotonic() - 1 + step / 1e4 for step in range(101)]
    for step, at in enumerate(times):
        kernel.ground(5, step % 2 == 0, at)
    edges = [next_edge() for _ in times]
    assert [edge.active for edge in edges] == [True, False] * 50 + [True]
    assert [edge.at for edge in edges] == pytest.approx(times, abs=0.01, rel=0)
    assert kernel.lines[5].room >= len(times)


def test_an_edge_that_came_while_nobody_watched_is_no_press(kernel, inputs):
    pins, next_edge = inputs
    pins.watch("p1", 5)
    pins.close()
    kernel.ground(5, True, time.monotonic())
    pins.watch("p1", 5)
    kernel.ground(5, False, time.monotonic())
    assert not next_edge().active


def test_a_line_that_something_else_holds_is_named(kernel, inputs):
    kernel.held.add(5)
    with pytest.raises(Unavailable, match=r"GPIO 5 \(header pin 29\) for p1 .*busy.*gpioinfo"):
        inputs[0].watch("p1", 5)


def test_a_wire_is_pulled_down_let_go_and_left_as_an_input(kernel):
    with closing(open_hardware(Wiring().ports)) as hardware:
        pin = hardware.pins.pin(26)
        pin.input_with_pull("up")
        pin.output_with_state(False)
        assert not pin.state
        pin.input_with_pull("up")
        assert pin.state
        pin.output_with_state(True)
        assert kernel.lines[26].driven.value == 1
    assert kernel.lines[26].driven is None


def test_a_game_is_played_through_rpi_gpio(gpio, monkeypatch):
    expected = faultless()["outcome"]["states"]

    def on_real_pins(mock, clock):
        monkeypatch.setattr(local, "monotonic", clock)
        mock.hardware = Hardware(
            RPI_GPIO.ports, pins=open_hardware(RPI_GPIO.ports).pins, bus=mock.bus
        )

    monkeypatch.setattr("pi_controller.mock.hardware.MockPins", lambda clock, pi: gpio)
    table = open_table(RPI_GPIO, before=on_real_pins)
    assert len(gpio.callbacks) == 14
    assert play(table) == expected
    table.close()
    assert gpio.callbacks == {}


def test_a_missing_library_is_never_replaced_by_another(kernel):
    with pytest.raises(Unavailable, match=r"lgpio cannot be loaded.*apt install python3-lgpio"):
        open_hardware(AN_LED.ports)


def test_a_library_that_loads_on_something_that_is_no_pi_is_refused(gpio, monkeypatch):
    def no_revision():
        raise local.PinUnknownPi("unable to locate Pi revision")

    monkeypatch.setattr(local, "get_pi_revision", no_revision)
    with pytest.raises(Unavailable, match=r"unable to locate Pi revision.*run --mock"):
        open_hardware(RPI_GPIO.ports)


def test_a_pin_that_cannot_be_claimed_is_named(gpio):
    def refuse(*_, **__):
        raise RuntimeError("Failed to add edge detection")

    def on_real_pins(mock, _clock):
        mock.hardware = Hardware(
            RPI_GPIO.ports, pins=open_hardware(RPI_GPIO.ports).pins, bus=mock.bus
        )

    gpio.add_event_detect = refuse
    with pytest.raises(Unavailable, match=r"GPIO 5 \(header pin 29\) for p1 \(Failed to add"):
        open_table(RPI_GPIO, before=on_real_pins)


def test_off_a_pi_run_points_to_the_simulator_and_the_mocks(gpio, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert main(["run", "--state-dir", str(tmp_path)]) == 1
    assert "`pi-controller sim` or `pi-controller run --mock`" in capsys.readouterr().err
