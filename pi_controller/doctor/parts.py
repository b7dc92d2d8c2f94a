"""Finds who answers on the I2C bus, and has each driver check its own part."""

import errno
from contextlib import suppress

from pi_controller.core.clock import Clock
from pi_controller.devices.interface import (
    HEADER_BUS,
    LOGIC_POWER,
    Driver,
    I2cDriver,
    Part,
    Trouble,
    Workbench,
)
from pi_controller.devices.ports.bus import Bus
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.ports.header import SCL, SDA, describe_pin
from pi_controller.devices.registry import DRIVERS
from pi_controller.devices.wiring import Wiring
from pi_controller.doctor.findings import Finding, fault, ok, warning

_ADDRESSES = range(0x08, 0x78)
# A Pi 5 says EREMOTEIO, which only Linux names, and the others EIO. EBUSY is a kernel driver's.
_NO_ANSWER = (121, errno.EIO, errno.ENXIO, errno.ENODEV, errno.EBUSY)
# EIO can also mean that SCL was held low for 35 ms. An empty address takes 0.1 ms.
_STALLED_SECONDS = 0.02


def scan(hardware: Hardware, wiring: Wiring, clock: Clock) -> tuple[Finding, set[int]]:
    """It only reads from strangers, since a write could upset whatever they are."""
    for driver in wiring.i2c_drivers:
        if driver.all_call is not None:
            with suppress(OSError):
                driver.park(hardware, "")
    began = clock()
    try:
        found = {address for address in _ADDRESSES if _answers(hardware.bus, address)}
    except OSError as error:
        return _held_low(f"The bus is stuck ({error.strerror}).", wiring), set()
    if len(found) == len(_ADDRESSES):
        return _held_low("Every address answers, so SDA is held low.", wiring), set()
    if not found and clock() - began > _STALLED_SECONDS * len(_ADDRESSES):
        return _held_low("Every transfer stalls, so SCL is held low.", wiring), found
    if not found:
        fix = (
            f"Wire {_bus_wires(wiring)}, not the other way round. Check that the boards have "
            f"{LOGIC_POWER} and ground (header pin 6)."
        )
        return fault("i2c", "Nothing answers on the bus.", fix), found
    return ok("i2c", f"Answers from {', '.join(map(hex, sorted(found)))}."), found


def check_part(driver: Driver, wiring: Wiring, bench: Workbench) -> Finding | None:
    """None for a part that has no check of its own."""
    if type(driver).examine is Driver.examine:
        return None
    check, part = str(driver.name), f"The {driver.title}"
    if isinstance(driver, I2cDriver):
        part += f" at {driver.address:#x}"
    try:
        trouble = driver.examine(bench)
    except OSError as error:
        trouble = _explain_error(part, error, driver, wiring)
    if not isinstance(trouble, Trouble):
        return ok(check, trouble or f"{part} works.")
    return (warning if trouble.only_a_warning else fault)(check, trouble.problem, trouble.fix)


def find_misaddressed(wiring: Wiring, found: set[int]) -> dict[str, int]:
    """Where the silent parts may be. An address goes to the one with the fewest wrong jumpers."""
    strangers = found - set(wiring.addresses.values())
    # A stray chip has not been set up, so it still answers its all-call too.
    echoes = {
        kind.all_call
        for kind in DRIVERS
        if issubclass(kind, I2cDriver) and any(map(kind.is_likely_at, strangers))
    }
    guesses = sorted(
        ((at ^ driver.address).bit_count(), at, driver.address, driver.name)
        for driver in wiring.i2c_drivers
        for at in strangers
        if driver.address not in found and driver.is_likely_at(at) and at not in echoes
    )
    misaddressed: dict[str, int] = {}
    for _, at, _, name in guesses:
        if at not in misaddressed.values():
            misaddressed.setdefault(name, at)
    return misaddressed


def explain_absence(driver: I2cDriver, wiring: Wiring, actual: int | None) -> Finding:
    """`actual` is the address at which it seems to be instead."""
    check, address = str(driver.name), driver.address
    if actual is not None:
        detail = f"The {driver.title} answers at {actual:#x}, not at {address:#x}."
        upset = next((each for each in wiring.i2c_drivers if each.all_call == actual), None)
        if upset:
            then = f"At {actual:#x} it stops the {upset.title}: then cut the power once."
            return fault(check, detail, f"{driver.jumper_fix()} {then}")
        return fault(check, detail, driver.jumper_fix(), f"[wiring]\n{check}_address = {actual:#x}")
    wires = f"Wire {driver.supply}, GND to header pin 6, {_bus_wires(wiring)}."
    absent = ", ".join(f'"{each}"' for each in (*wiring.absent, check))
    return fault(
        check,
        f"The {driver.title} does not answer at {address:#x}.",
        f"{driver.silence_fix()} {wires}".lstrip(),
        # Any other part is fitted only because the settings name it, and `absent` would refuse it.
        f"[wiring]\nabsent = [{absent}]  # to do without it" if check in list(Part) else "",
    )


def _answers(bus: Bus, address: int) -> bool:
    try:
        bus.read_byte(address)
    except OSError as error:
        if error.errno not in _NO_ANSWER:
            raise
        return False
    return True


def _explain_error(part: str, error: OSError, driver: Driver, wiring: Wiring) -> Trouble:
    if not isinstance(driver, I2cDriver):
        return Trouble(f"{part} does not answer ({error}).", "Check its wires and its power.")
    if error.errno == errno.ESTALE:
        fix = f"Cut the power once. If that does not cure it, check {driver.supply}."
        return Trouble(f"{part} does not keep its set-up.", fix)
    fix = f"Look for a loose wire: {_bus_wires(wiring)}. Keep those two under 50 cm."
    return Trouble(f"{part} answers only some of the time.", fix)


def _held_low(detail: str, wiring: Wiring) -> Finding:
    fix = (
        f"Look for a short to ground on {' or '.join(_bus_pins(wiring))}, or a board "
        "with no power. Unplug the boards one at a time until it clears."
    )
    return fault("i2c", detail, fix)


def _bus_wires(wiring: Wiring) -> str:
    sda, scl = _bus_pins(wiring)
    return f"SDA to {sda} and SCL to {scl}"


def _bus_pins(wiring: Wiring) -> tuple[str, str]:
    if wiring.i2c_bus == HEADER_BUS:
        return describe_pin(SDA), describe_pin(SCL)
    return f"the data pin of bus {wiring.i2c_bus}", f"the clock pin of bus {wiring.i2c_bus}"
