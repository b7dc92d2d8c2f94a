"""The checks in order. Each is skipped when an earlier fault would only make it cry wolf."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from queue import SimpleQueue

from pi_controller.core.errors import INSTALL_AGAIN, BadInput, Unavailable
from pi_controller.core.events import Edge, Event, Pressed
from pi_controller.core.lines import Line, Lines
from pi_controller.core.structs import replace
from pi_controller.daemon.storage import SAVE_FILE
from pi_controller.devices.interface import HEADER_BUS, I2C_ON, I2cDriver, Workbench
from pi_controller.devices.panel import Panel
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.ports.pins import InputPins
from pi_controller.devices.wiring import Part, Wiring
from pi_controller.devices.wiring_test.walk import WiringTest
from pi_controller.doctor import system
from pi_controller.doctor.findings import Finding, Verdict, fault, ok, skipped, warning
from pi_controller.doctor.host import Host
from pi_controller.doctor.parts import check_part, explain_absence, find_misaddressed, scan
from pi_controller.settings import ScreenSettings, Settings
from pi_controller.table import save
from pi_controller.table.settings import RollSource

STATE = "/var/lib/pi-controller"
_GLANCE_SECONDS = 0.02


def examine(
    settings: Settings, host: Host, tell: Callable[[Line], None] | None
) -> Iterator[Finding]:
    """`tell` gives the builder the wiring test's words. Without it that test is skipped."""
    wiring = settings.wiring
    yield system.check_board(host)
    yield system.check_power(host)
    yield from system.check_permissions(host, wiring)
    yield from system.check_overlays(host, wiring)
    yield from system.check_places(wiring)
    yield from system.check_build(wiring)
    yield (service := system.check_service(host))
    if service.verdict is Verdict.FAULT:
        return
    yield _try("sound", partial(host.try_sound, settings.sound))
    yield _check_camera(settings, host)
    yield from _check_unread_faces(host)
    yield _check_screen(settings.screen, host)
    if wiring.gpios and (unfit := system.check_pin_library(host, wiring)):
        yield from unfit
        return
    try:
        with closing(host.open_hardware(wiring)) as hardware:
            yield from _check_panel(settings, host, hardware, tell)
    except Unavailable as error:
        yield fault("pins", str(error))


def _try(check: str, probe: Callable[[], str | None]) -> Finding:
    try:
        detail = probe()
    except Unavailable as error:
        return fault(check, str(error))
    return ok(check, detail) if detail else skipped(check, "Mock hardware has none.")


def _check_camera(settings: Settings, host: Host) -> Finding:
    finding = _try("camera", partial(host.try_camera, settings.camera))
    if finding.verdict is Verdict.FAULT and settings.table.rolls is not RollSource.CAMERA:
        return skipped("camera", "The settings do not need one.")
    return finding


def _check_unread_faces(host: Host) -> Iterator[Finding]:
    try:
        record = save.decode(host.read(f"{STATE}/{SAVE_FILE}").encode()).camera
    except BadInput:  # The table has not played yet, or will itself tell of a ruined save.
        return
    if misses := record.often_missed():
        yield warning(
            "camera",
            " ".join(
                f"When the {each.die} die showed {each.pips}, the camera could not read "
                f"{each.missed} of its last {each.thrown} throws."
                for each in misses
            ),
            "The table asked for those numbers, so play was fair. To be asked less, try softer "
            "light, or matt dice with plain pips. `pi-controller read-dice` tries a photograph.",
        )


def _check_screen(settings: ScreenSettings, host: Host) -> Finding:
    if not settings.enabled:
        return skipped("screen", "The settings switch it off.")
    if host.has_screen():
        return _try("screen", host.try_screen)
    if settings.required:
        return fault("screen", "None is connected.", "Switch it on, and reseat its cable.")
    return skipped("screen", "None is connected, and the settings do not require one.")


def _check_panel(
    settings: Settings, host: Host, hardware: Hardware, tell: Callable[[Line], None] | None
) -> Iterator[Finding]:
    wiring = settings.wiring
    with closing(InputPins(hardware, host.clock, post=lambda _: None)) as pins:
        for name, gpio in wiring.pins.items():
            pins.watch(name, gpio)
        claimed = ok("pins", "Every pin is claimed.")
        yield claimed if wiring.gpios else skipped("pins", "This build uses none.")
        finding, found = _check_bus(wiring, host, hardware)
        yield finding
        bench = Workbench(
            hardware, pins, host.wait, settings.dice.gain, lambda name: host.read(f"{STATE}/{name}")
        )
        yield from _check_parts(wiring, bench, found)
        silent = {name for name, address in wiring.addresses.items() if address not in found}
        answering = replace(wiring, absent=(*wiring.absent, *(p for p in Part if p in silent)))
        yield from _check_buttons_at_rest(answering, bench)
    if tell is None:
        yield skipped("walk", "To try every button and lamp, run the doctor in a terminal.")
    elif not wiring.fitted_buttons and not wiring.has(Part.PIN_BUTTONS):
        yield skipped("walk", "No button is wired. To try those on USB, press menu and 8.")
    else:
        yield from _run_wiring_test(answering, host, hardware, tell)


def _check_bus(wiring: Wiring, host: Host, hardware: Hardware) -> tuple[Finding, set[int]]:
    """Also gives the addresses that answer."""
    device = f"/dev/i2c-{wiring.i2c_bus}"
    if not wiring.i2c_drivers:
        return skipped("i2c", "This build has no chips."), set()
    if not host.exists(device):
        config = system.boot_config(host)
        fix = f"{INSTALL_AGAIN} That puts {I2C_ON} in {config}, and loads i2c-dev."
        if wiring.i2c_bus != HEADER_BUS:
            fix = f"Remove i2c_bus from [wiring], or put its overlay in {config}."
        return fault("i2c", f"There is no {device}.", f"{fix} Then restart."), set()
    if not host.may_write(device):
        return skipped("i2c", f"This user may not use {device}."), set()
    return scan(hardware, wiring, host.clock)


def _check_parts(wiring: Wiring, bench: Workbench, found: set[int]) -> Iterator[Finding]:
    misaddressed = find_misaddressed(wiring, found)
    for driver in wiring.drivers:
        if isinstance(driver, I2cDriver) and driver.address not in found:
            # If nothing answers, the bus's own finding has said why.
            if found:
                yield explain_absence(driver, wiring, misaddressed.get(driver.name))
        elif finding := check_part(driver, wiring, bench):
            yield finding


def _check_buttons_at_rest(wiring: Wiring, bench: Workbench) -> Iterator[Finding]:
    closed = []
    for driver in wiring.button_drivers:
        # A part that fails here has failed its own check.
        with suppress(OSError):
            closed += driver.closed_buttons(bench)
    for name in closed:
        yield fault(
            "buttons",
            f"The {name} button is closed while nobody presses it.",
            "Move its wire from the switch's NC tab to NO, or look for a short to ground on "
            f"{wiring.describe_button(name)}.",
        )
    if not closed:
        yield ok("buttons", "None is closed at rest.")


def _run_wiring_test(
    wiring: Wiring, host: Host, hardware: Hardware, tell: Callable[[Line], None]
) -> list[Finding]:
    """On the real panel, with its words printed instead of spoken."""
    test = WiringTest(wiring)
    inbox: SimpleQueue[Edge | Event] = SimpleQueue()
    panel = Panel(wiring, hardware, host.clock, inbox.put)
    try:
        said = test.start(host.clock())
        while not test.done:
            for line in said:
                tell(line)
            panel.show(test.lamps, test.digits, host.clock())
            host.wait(min(_GLANCE_SECONDS, max(0, panel.deadline - host.clock())), test.question)
            said = _step(test, panel, inbox, host.clock())
    finally:
        panel.close()
    if test.stopped:
        return [skipped("walk", "It was stopped before the end.")]
    counts = f"{len(wiring.fitted_buttons)} buttons and {len(wiring.fitted_lamps)} lamps"
    faults = [fault("walk", each.problem, each.fix, each.setting) for each in test.mistakes]
    return faults or [ok("walk", f"All is where it should be, with {counts}.")]


def _step(test: WiringTest, panel: Panel, inbox: SimpleQueue[Edge | Event], now: float) -> Lines:
    while not inbox.empty():
        if isinstance(edge := inbox.get(), Edge):
            panel.feed(edge)
    said: Lines = ()
    for event in panel.poll(now):
        if isinstance(event, Pressed) and not test.done:
            said += test.press(event.button, event.at)
    return said + test.poll(now)
