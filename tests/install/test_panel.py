"""What the panel shows when the daemon is not there."""

import pytest

from pi_controller.cli.main import main
from pi_controller.cli.panel import WORDS, best_wiring, show
from pi_controller.core.clock import VirtualClock
from pi_controller.core.errors import Unavailable
from pi_controller.daemon.fallback import LAST_GOOD_FILE
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.devices.segments import draw
from pi_controller.devices.wiring import Part, Wiring
from pi_controller.mock.hardware import MockHardware
from pi_controller.settings import Settings


def crashed(**wiring):
    mock = VirtualTable(Settings(wiring=Wiring(**wiring)), game="whoowasit").mock
    assert mock.lit()
    return mock


@pytest.mark.parametrize("word", WORDS.values())
@pytest.mark.parametrize("inverted", [False, True])
def test_lamps_that_a_crash_left_lit_go_dark_and_the_word_is_shown(word, inverted):
    mock = crashed(invert_lamps=inverted)
    show(word, Wiring(invert_lamps=inverted), mock.hardware)
    assert mock.lit() == []
    assert mock.segments() == draw(word)


def test_a_glitch_on_the_bus_is_tried_again():
    mock = crashed()
    mock.bus.fail(1)
    show("SAFE", Wiring(), mock.hardware)
    assert mock.lit() == []


def test_an_unplugged_board_is_named_and_the_digits_are_still_written():
    mock = crashed()
    mock.unplug(Part.EXTRA_LAMPS)
    with pytest.raises(Unavailable, match="from: extra_lamps"):
        show("SAFE", Wiring(), mock.hardware)
    assert mock.segments() == draw("SAFE")


def test_bad_settings_fall_back_on_the_last_good_wiring_and_then_the_default(tmp_path):
    config = tmp_path / "settings.toml"
    config.write_text("[wiring]\ndigits_address = 0x72")
    assert best_wiring(config, tmp_path).digits_address == 0x72
    config.write_text("[wiring")
    assert best_wiring(config, tmp_path) == Wiring()
    (tmp_path / LAST_GOOD_FILE).write_text("[wiring]\ndigits_address = 0x73")
    assert best_wiring(config, tmp_path).digits_address == 0x73


def test_with_no_bus_the_command_says_so_and_exits_1(tmp_path, capsys):
    (tmp_path / "settings.toml").write_text("[wiring]\ni2c_bus = 255")
    assert main(["panel", "safe", "--config", str(tmp_path / "settings.toml")]) == 1
    assert "No answer on I2C bus 255" in capsys.readouterr().err


def test_the_cradles_led_is_put_out_before_the_daemon_starts():
    clock = VirtualClock()
    mock = MockHardware(Wiring(), clock)
    assert mock.sensor.led_is_on
    show("BOOT", Wiring(), mock.hardware)
    clock.now += 0.2
    assert not mock.sensor.led_is_on


def test_the_daemon_puts_out_the_led_of_a_cradle_that_it_never_uses():
    table = VirtualTable(Settings())
    table.wait(0.2)
    assert not table.mock.sensor.led_is_on
