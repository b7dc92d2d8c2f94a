"""Each mistake is made in the mocks. The doctor must name it, and nothing else."""

import tomllib

import msgspec
import pytest

from pi_controller.core.errors import Unavailable
from pi_controller.core.structs import replace
from pi_controller.devices.usb import layouts
from pi_controller.devices.wiring import Part, PinLibrary, Wiring
from pi_controller.doctor.examination import examine
from pi_controller.doctor.findings import Verdict
from pi_controller.doctor.mock_pi import MockPi
from pi_controller.doctor.parts import explain_absence
from pi_controller.doctor.system import BOOT_CONFIG, check_overlays
from pi_controller.mock.usb import KEYBOARD
from pi_controller.settings import ScreenSettings, Settings, load_settings
from pi_controller.table.settings import RollSource, TableSettings
from tests.devices.usb_devices import MEDIA_KEYS, MOUSE, TV_REMOTE
from tests.panels import BUILDS, USB
from tests.pi_models import PI_MODELS


@pytest.fixture
def pi(board):
    return MockPi(Wiring(), board)


def troubles(pi, settings=None, *, walk=False):
    findings = examine(settings or Settings(), pi, (lambda line: None) if walk else None)
    return [each for each in findings if each.verdict in (Verdict.FAULT, Verdict.WARNING)]


def diagnosis(pi, settings=None, *, walk=False):
    (finding,) = troubles(pi, settings, walk=walk)
    return f"{finding.check}: {finding.detail} {finding.fix}"


def assert_the_setting_mends_it(built, *, walk=False):
    (finding,) = troubles(MockPi(built), walk=walk)
    mended = msgspec.convert(tomllib.loads(finding.setting)["wiring"], Wiring)
    assert troubles(MockPi(built), Settings(wiring=mended), walk=walk) == []


def unavailable(_settings):
    raise Unavailable("It is not plugged in.")


@pytest.mark.parametrize("absent", [(), (Part.LAMPS, Part.DIGITS, Part.CRADLE)])
def test_a_sound_build_has_no_troubles(absent, board):
    wiring = Wiring(absent=absent)
    assert troubles(MockPi(wiring, board), Settings(wiring=wiring), walk=True) == []


def with_only(node):
    pi = MockPi(USB.wiring)
    pi.mock.usb.plug(node)
    pi.mock.usb.unplug(KEYBOARD)
    return pi


def test_a_televisions_remote_is_not_taken_for_buttons():
    (finding,) = troubles(with_only(TV_REMOTE), USB)
    assert finding.verdict is Verdict.FAULT
    assert finding.detail == "Nothing with buttons is plugged in."


def test_a_media_remote_is_enough_once_it_has_had_a_lesson_at_the_table():
    pi = with_only(MEDIA_KEYS)
    (finding,) = troubles(pi, USB)
    assert finding.verdict is Verdict.WARNING
    assert MEDIA_KEYS.name in finding.detail
    lessons = layouts.encode([layouts.Taught(MEDIA_KEYS.model, {"yes": "enter"})])
    pi.files["/var/lib/pi-controller/usb-buttons.json"] = lessons.decode()
    assert troubles(pi, USB) == []


@pytest.mark.parametrize("remote", [MEDIA_KEYS, TV_REMOTE])
def test_a_remote_that_the_settings_describe_is_enough(remote, tmp_path):
    lesson = f'[[wiring.usb]]\ndevice = "{remote.model}"\nbuttons.yes = "enter"'
    (path := tmp_path / "settings.toml").write_text(f"{(BUILDS / 'usb.toml').read_text()}{lesson}")
    assert troubles(with_only(remote), load_settings(path)) == []


def test_a_mouse_is_enough_even_with_volume_keys():
    assert troubles(with_only(replace(MOUSE, keys=MOUSE.keys | MEDIA_KEYS.keys)), USB) == []


# The Pi


def test_i2c_is_not_switched_on(pi):
    del pi.files["/dev/i2c-1"]
    assert diagnosis(pi).startswith("i2c: There is no /dev/i2c-1. Install the project again")
    assert "dtparam=i2c_arm=on" in diagnosis(pi)


def test_the_user_is_not_in_the_i2c_group(pi):
    pi.forbidden.add("/dev/i2c-1")
    assert "sudo usermod -aG i2c" in diagnosis(pi)


def test_the_user_is_not_in_the_gpio_group(pi):
    pi.forbidden |= {name for name in pi.files if name.startswith("/dev/gpio")}
    assert "sudo usermod -aG gpio" in diagnosis(pi)


def test_a_chip_number_in_the_settings_has_gone_stale():
    settings = Settings(wiring=Wiring(gpio_chip=4))
    assert troubles(MockPi(Wiring(), PI_MODELS["5-at-launch"]), settings) == []
    said = diagnosis(MockPi(Wiring(), PI_MODELS["5-updated"]), settings)
    assert "gpio_chip is 4, but the header is /dev/gpiochip15" in said


@pytest.mark.parametrize(("name", "verdict"), [("zero-2-w", Verdict.SKIPPED), ("4", Verdict.OK)])
def test_only_a_board_that_senses_low_voltage_says_that_there_was_none(name, verdict):
    findings = examine(Settings(), MockPi(Wiring(), PI_MODELS[name]), None)
    assert next(each for each in findings if each.check == "power").verdict is verdict


@pytest.mark.parametrize(
    "wiring", [Wiring(lamps={"nursery": "GPIO 16"}), Wiring(pin_library=PinLibrary.RPI_LGPIO)]
)
def test_lgpio_cannot_write_in_the_current_folder(wiring):
    pi = MockPi(wiring)
    pi.forbidden.add(".")
    assert "current folder" in diagnosis(pi, Settings(wiring=wiring))


def test_a_build_that_does_not_load_lgpio_may_start_in_any_folder(pi):
    pi.forbidden.add(".")
    assert troubles(pi) == []


def test_spi_holds_the_action_buttons_pins(pi):
    pi.files["/dev/spidev0.0"] = ""
    assert "dtparam=spi=off" in diagnosis(pi)


@pytest.mark.parametrize(
    ("line", "taken"),
    [
        ("dtoverlay=gpio-shutdown", "GPIO 3 (header pin 5) from the I2C clock"),
        ("dtoverlay=gpio-shutdown,gpio_pin=17", "GPIO 17 (header pin 11) from the power button"),
    ],
)
def test_the_shutdown_overlay_takes_a_pin(pi, line, taken):
    pi.files[BOOT_CONFIG] += f"\n#dtoverlay=w1-gpio,gpiopin=5\n{line}"
    assert taken in diagnosis(pi)


def test_an_overlay_takes_the_data_pin_of_the_bus(pi):
    pi.files[BOOT_CONFIG] += "\ndtoverlay=w1-gpio,gpiopin=2"
    assert "GPIO 2 (header pin 3) from the I2C data line" in diagnosis(pi)


@pytest.mark.parametrize(
    ("model", "sections"),
    [
        ("Zero 2 W Rev 1.0", {"pi0", "pi0w", "pi02"}),
        ("3 Model B Rev 1.2", {"pi3"}),
        ("3 Model B Plus Rev 1.3", {"pi3", "pi3+"}),
        ("4 Model B Rev 1.4", {"pi4"}),
    ],
)
def test_an_overlay_counts_only_on_the_models_that_its_section_is_for(model, sections):
    def counts(section):
        pi = MockPi(Wiring())
        pi.files["/proc/device-tree/model"] = f"Raspberry Pi {model}"
        pi.files[BOOT_CONFIG] += f"\n[{section}]\ndtoverlay=gpio-shutdown"
        return check_overlays(pi, Wiring())[0].verdict is Verdict.FAULT

    tried = "pi0", "pi0w", "pi02", "pi1", "pi2", "pi3", "pi3+", "pi4", "pi5", "cm4s"
    assert set(filter(counts, tried)) == sections


def test_rpi_gpio_on_a_new_kernel(pi):
    pi.files["/proc/sys/kernel/osrelease"] = "6.12.25+rpt-rpi-v8"
    settings = Settings(wiring=Wiring(pin_library=PinLibrary.RPI_GPIO))
    assert "RPi.GPIO cannot see presses" in diagnosis(pi, settings)


@pytest.mark.parametrize(
    ("flags", "words"), [("0x50005", "too low"), ("0x50000", "has dipped"), ("0x8", "keep cool")]
)
def test_a_weak_supply_or_a_hot_case(pi, flags, words):
    pi.commands["vcgencmd"] = f"throttled={flags}"
    assert words in diagnosis(pi)


def test_the_service_holds_the_pins_and_the_bus_is_left_to_it(pi):
    pi.commands["systemctl"] = "active"
    assert "sudo systemctl stop pi-controller" in diagnosis(pi, walk=True)
    assert pi.mock.bus.transfers == 0


def test_no_sound_card(pi):
    pi.try_sound = unavailable
    assert diagnosis(pi).startswith("sound: It is not plugged in.")


def test_a_screen_that_would_show_nothing_is_a_fault_unless_it_is_switched_off(pi):
    pi.try_screen = lambda: unavailable(None)
    assert diagnosis(pi).startswith("screen: It is not plugged in.")
    assert troubles(pi, Settings(screen=ScreenSettings(enabled=False))) == []


def test_no_screen_is_a_fault_only_if_the_settings_require_one(pi):
    pi.has_screen = lambda: False
    assert troubles(pi) == []
    required = Settings(screen=ScreenSettings(required=True))
    assert diagnosis(pi, required).startswith("screen: None is connected.")


def test_no_camera_is_a_fault_only_if_rolls_come_from_it(pi):
    pi.try_camera = unavailable
    assert troubles(pi) == []
    assert diagnosis(pi, Settings(table=TableSettings(rolls=RollSource.CAMERA))).startswith(
        "camera"
    )


def test_a_table_that_needs_no_camera_is_given_no_advice_about_one(pi):
    pi.try_camera = unavailable
    (camera,) = (each for each in examine(Settings(), pi, None) if each.check == "camera")
    assert (camera.detail, camera.fix) == ("The settings do not need one.", "")


# The bus and the chips


def test_sda_and_scl_are_crossed(pi):
    pi.mock.bus.chips.clear()
    assert "SDA to GPIO 2 (header pin 3) and SCL to GPIO 3 (header pin 5), not the" in diagnosis(pi)


def test_scl_is_shorted_to_ground(pi):
    pi.mock.bus.jammed, seconds = pi.model.clock_held_low
    pi.mock.bus.on_transfer = lambda _: pi.wait(seconds)
    assert "Look for a short to ground" in diagnosis(pi)


def test_sda_is_shorted_to_ground(pi):
    pi.mock.chips["expander"].answers = lambda address: True
    pi.mock.bus.jammed = pi.model.data_held_low
    assert "Look for a short to ground" in diagnosis(pi)


@pytest.mark.parametrize(
    ("part", "wire"),
    [
        (Part.EXPANDER, "VDD and RESET to 3.3 V (header pin 1)"),
        (Part.LAMPS, "VCC (not only V+)"),
        (Part.DIGITS, "5 V (header pin 2)"),
        (Part.CRADLE, "VIN to 3.3 V"),
    ],
)
def test_a_chip_has_no_power(pi, part, wire):
    pi.mock.unplug(part)
    said = diagnosis(pi, walk=True)
    assert said.startswith(part.value)
    assert wire in said


def test_the_displays_jumper_is_not_bridged(pi):
    pi.mock.chips["digits"].address = 0x70
    assert "answers at 0x70, not at 0x71. Bridge address jumper A0," in diagnosis(pi)
    assert troubles(pi)[0].setting == ""


def test_the_second_lamp_boards_jumper_is_not_bridged(pi):
    pi.mock.chips[Part.EXTRA_LAMPS].address = 0x40
    assert "Bridge address jumper A0, and no other. With no jumper it hides" in diagnosis(pi)


def test_the_expanders_address_pins_are_tied_high():
    built = Wiring(expander_address=0x27)
    assert "answers at 0x27, not at 0x20. Tie A0 to A2 to ground" in diagnosis(MockPi(built))
    assert_the_setting_mends_it(built)


def test_the_wrong_jumper_is_bridged_on_a_lamp_board():
    assert_the_setting_mends_it(Wiring(extra_lamps_address=0x42))


@pytest.mark.parametrize(("stray", "owner"), [(0x42, "lamps"), (0x43, "extra_lamps")])
def test_one_stray_address_is_offered_to_one_part(pi, stray, owner):
    pi.mock.chips[Part.LAMPS].address = stray
    pi.mock.unplug(Part.EXTRA_LAMPS)
    found = troubles(pi)
    assert [each.check for each in found] == ["lamps", "extra_lamps"]
    assert [each.check for each in found if hex(stray) in each.as_text()] == [owner]


def test_two_stray_boards_are_offered_an_address_each():
    found = troubles(MockPi(Wiring(lamps_address=0x42, extra_lamps_address=0x43)))
    assert [tomllib.loads(each.setting)["wiring"] for each in found] == [
        {"lamps_address": 0x42},
        {"extra_lamps_address": 0x43},
    ]


def test_a_stray_lamp_boards_all_call_is_not_taken_for_the_display():
    pi = MockPi(Wiring(extra_lamps_address=0x42, absent=(Part.DIGITS,)))
    assert troubles(pi)[1].detail == "The HT16K33 does not answer at 0x71."


def test_a_part_that_was_never_fitted_is_not_declared():
    assert_the_setting_mends_it(Wiring(absent=(Part.CRADLE,)))


def test_absent_is_not_advised_for_a_part_that_it_would_refuse():
    wiring = Wiring()
    added = wiring.i2c_drivers[0]
    added.name = "keypad"
    finding = explain_absence(added, wiring, actual=None)
    assert (finding.detail, finding.setting) == ("The MCP23017 does not answer at 0x20.", "")


def test_a_wire_is_loose(pi):
    def now_and_then(transfer):
        if transfer.address == 0x71 and transfer.written and pi.mock.bus.transfers % 10 == 0:
            pi.mock.bus.fail()

    pi.mock.bus.on_transfer = now_and_then
    assert diagnosis(pi).startswith("digits: The HT16K33 at 0x71 answers only some of the time.")


def test_the_expanders_reset_pin_floats(pi):
    pi.mock.bus.on_transfer = lambda _: pi.mock.bus.transfers % 20 or pi.mock.reset(Part.EXPANDER)
    assert "does not keep its set-up" in diagnosis(pi)
    assert "RESET to 3.3 V" in diagnosis(pi)


def test_a_lamp_board_was_stopped_by_traffic_for_the_display(pi):
    pi.mock.chips[Part.LAMPS].write(bytes([0, 0x5B]))
    assert "PCA9685 at 0x40 does not keep its set-up. Cut the power once." in diagnosis(pi)


def test_the_interrupt_wire_is_on_the_wrong_pin():
    said = diagnosis(MockPi(Wiring(interrupt_pin=26)), walk=True)
    assert "interrupt does not reach the Pi. Wire its INTA to GPIO 25 (header pin 22)" in said


def test_the_interrupt_pin_is_grounded():
    pi = MockPi(Wiring(interrupt_pin=26))
    pi.mock.pins.ground(25, True)
    assert "always low" in diagnosis(pi)


def test_the_sensor_is_some_other_chip(pi):
    pi.mock.sensor.registers[0x12] = 0x50
    assert "its ID is 0x50, so it is not a TCS34725" in diagnosis(pi)


def test_the_sensors_led_is_not_joined_to_its_interrupt(pi):
    pi.mock.sensor.led_joined_to_interrupt = False
    assert "Join the LED pin" in diagnosis(pi)


# Buttons, lamps and digits


@pytest.mark.parametrize(("button", "place"), [("p3", "(header pin 32)"), ("no", "GPB4")])
def test_a_switch_is_wired_by_its_normally_closed_tab(pi, button, place):
    pi.mock.jam(button)
    assert f"The {button} button is closed" in diagnosis(pi)
    assert place in diagnosis(pi)


def test_two_buzzers_are_swapped():
    built = Wiring(buttons={"p1": 6, "p2": 5})
    assert diagnosis(MockPi(built), walk=True) == (
        "walk: The p1 and p2 buttons are swapped. Move the wire of p1 to GPIO 5 (header pin 29). "
        "Move the wire of p2 to GPIO 6 (header pin 31)."
    )
    assert_the_setting_mends_it(built, walk=True)


@pytest.mark.parametrize(
    "built",
    [
        Wiring(buttons={"yes": "B4", "no": "B3"}),
        Wiring(buttons={"nursery": "A1", "armory": "A2", "chapel": "A0"}),
        Wiring(lamps={"p1": 16, "search": 10}),
    ],
    ids=["yes and no", "three in a ring", "two lamps"],
)
def test_wires_in_each_others_places_are_mended_by_the_setting_offered(built):
    assert_the_setting_mends_it(built, walk=True)


def test_swapped_buttons_and_swapped_lamps_are_told_apart():
    built = Wiring(buttons={"p1": 6, "p2": 5}, lamps={"p2": 12, "p3": 11})
    assert [finding.detail for finding in troubles(MockPi(built), walk=True)] == [
        "The p1 and p2 buttons are swapped.",
        "The p3 and p2 lamps are swapped.",
    ]


def test_a_row_of_wires_is_one_pin_out():
    found = troubles(MockPi(Wiring(buttons={"p1": 6, "p2": 12, "p3": 26})), walk=True)
    assert [(finding.detail, finding.setting) for finding in found] == [
        ("Among the buttons, p1 is wired as p2, p2 is wired as p3.", ""),
        ("The p3 button does nothing.", ""),
    ]


def test_a_button_is_on_a_spare_pin():
    said = diagnosis(MockPi(Wiring(buttons={"magic": 27})), walk=True)
    assert "The magic button does nothing. Wire its NO tab to GPIO 10 (header pin 19)" in said


def test_an_led_is_the_wrong_way_round():
    said = diagnosis(MockPi(Wiring(lamps={"undo": "none"})), walk=True)
    assert "The undo lamp never lit. Wire it to output 8 of the second PCA9685 at 0x41" in said


def test_a_segment_is_not_soldered(pi):
    pi.mock.chips["digits"].dead_segments = 0b0010000
    assert "The display is wrong in segment e." in diagnosis(pi, walk=True)


def test_a_build_with_too_few_buttons_is_told_what_it_lacks():
    wiring = Wiring(absent=(Part.EXPANDER,))
    said = diagnosis(MockPi(wiring), Settings(wiring=wiring), walk=True)
    assert "still needs: nursery, armory" in said


def test_a_button_or_lamp_on_an_absent_part_is_named():
    wiring = Wiring(
        absent=(Part.EXPANDER, Part.LAMPS), buttons={"Undo": "B3", "p6": "None"}, lamps={"p1": 10}
    )
    said = " ".join(each.detail for each in troubles(MockPi(wiring), Settings(wiring=wiring)))
    assert "buttons are ignored, as wiring.absent lists their part: undo." in said
    assert "lamps are ignored, as wiring.absent lists their part: p1." in said
