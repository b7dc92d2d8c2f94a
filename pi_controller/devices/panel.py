"""The whole panel, as the deciding thread sees it: edges in, presses out, lamps and digits."""

from contextlib import suppress
from functools import reduce
from operator import or_

from pi_controller.core.clock import NEVER, Clock
from pi_controller.core.controls import Equipment, Lamps, Tints
from pi_controller.core.events import Edge, Event, Post
from pi_controller.devices.connection import CHECK_SECONDS, RESTING_CHECK_SECONDS, FaultNotices
from pi_controller.devices.contacts import Contacts
from pi_controller.devices.guess_line import GuessLine
from pi_controller.devices.interface import ButtonInput, Files, Listener
from pi_controller.devices.outputs import Digits, LampBank
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.ports.pins import InputPins
from pi_controller.devices.wiring import Wiring

_NO_TINTS: Tints = {}


class Panel:
    """Pin callbacks only `post`. Feed it all that they have posted before each `poll`."""

    def __init__(
        self,
        wiring: Wiring,
        hardware: Hardware,
        clock: Clock,
        post: Post,
        files: Files | None = None,
        *,
        takes_keyboards: bool = False,
        is_public: bool = False,
    ) -> None:
        self._drivers = wiring.drivers
        self._hardware = hardware
        self._pins = InputPins(hardware, clock, post)
        self._contacts = Contacts(
            wiring.fitted_buttons, wiring.debounce_ms / 1000, wiring.hold_seconds, self._flash
        )
        self.guess_line = GuessLine(post)
        listener = Listener(
            self._contacts,
            self._pins,
            clock,
            post,
            self.guess_line,
            files,
            takes_keyboards,
            is_public,
        )
        inputs = {each: each.open_buttons(hardware, listener) for each in wiring.button_drivers}
        self._inputs = list(inputs.values())
        self._input_for = {
            source: opened
            for driver, opened in inputs.items()
            for source in (driver.name, *driver.buttons, *driver.pins)
        }
        self._banks = [
            LampBank(each.name, each.open_lamps(hardware), clock) for each in wiring.lamp_drivers
        ]
        self._banks += [LampBank(d.name, i.lamps, clock) for d, i in inputs.items() if i.lamps]
        self._wired = Equipment(
            lamps=frozenset(wiring.fitted_lamps), coloured=wiring.coloured_lamps
        )
        self._reported: list[Equipment] = []
        self.equipment = self._wired
        self._take_stock()
        self._digits = [Digits(d.name, d.open_digits(hardware)) for d in wiring.digit_drivers]
        self._outputs: list[LampBank | Digits] = [*self._banks, *self._digits]
        self._parts: list[ButtonInput | LampBank | Digits] = [*self._inputs, *self._outputs]
        connections = [part.connection for part in self._parts]
        self._notices = FaultNotices(connections, on_the_bus=wiring.addresses)

        self._now = clock()
        for part in self._parts:
            part.work(self._now)
        # A part that fills no role may still light up by itself, as the cradle does.
        tended = {connection.part for connection in connections}
        for driver in self._drivers:
            if driver.name not in tended:
                with suppress(OSError):
                    driver.park(hardware, "")

    def feed(self, edge: Edge) -> None:
        self._input_for[edge.source].feed(edge)

    def poll(self, now: float) -> list[Event]:
        """Does one small piece of bus work, so call it again while `deadline` is due."""
        self._now = now
        reading = [each for each in self._inputs if now >= each.deadline]
        for each in reading:
            each.work(now)
        if reading:
            self._take_stock()
        events = self._contacts.poll(now)
        if not events and not reading:
            self._draw_a_little(now)
        return events + self._notices.poll(now)

    def horizon(self, now: float) -> float:
        """After `poll`, every press that began before this time has been reported."""
        return self._contacts.horizon(now)

    @property
    def deadline(self) -> float:
        """When `poll` is next due. It is never before the last one."""
        due = min((part.deadline for part in self._parts), default=NEVER)
        return max(self._now, min(due, self._contacts.deadline, self._notices.deadline))

    def show(self, lamps: Lamps, digits: str, now: float, tints: Tints = _NO_TINTS) -> None:
        for bank in self._banks:
            bank.show(lamps, tints, now)
        for display in self._digits:
            display.show(digits)

    def closed_buttons(self) -> list[str]:
        """The wired buttons that are down just now."""
        return [name for name in self._contacts.wired if self._contacts.is_closed(name)]

    def has_lost(self, part: str) -> bool:
        return any(each.connection.lost for each in self._parts if each.connection.part == part)

    def rest(self, resting: bool) -> None:
        for part in self._parts:
            part.connection.period = RESTING_CHECK_SECONDS if resting else CHECK_SECONDS

    def close(self) -> None:
        """The chips outlive the program, and would go on showing a game that has gone."""
        self._pins.close()
        for lamps in (each.lamps for each in self._inputs if each.lamps):
            with suppress(OSError):
                lamps.set_up()
        for driver in self._drivers:
            with suppress(OSError):
                driver.park(self._hardware, "")

    def _flash(self, button: str) -> None:
        for bank in self._banks:
            bank.flash(button)

    def _take_stock(self) -> None:
        if (reported := [each.equipment for each in self._inputs]) != self._reported:
            self._reported, self.equipment = reported, reduce(or_, reported, self._wired)

    def _draw_a_little(self, now: float) -> None:
        for output in self._outputs:
            if now >= output.deadline:
                output.work(now)
                return
