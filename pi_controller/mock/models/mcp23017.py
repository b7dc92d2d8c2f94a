"""The MCP23017, register by register."""

from functools import partial

from pi_controller.devices.drivers.mcp23017 import INTERRUPT, Mcp23017Buttons
from pi_controller.mock.interface import ButtonModel
from pi_controller.mock.ports import Chip, Rig

IODIR, IPOL, GPINTEN, DEFVAL, INTCON, IOCON, GPPU, INTF, INTCAP, GPIO, OLAT = range(11)
_BANK, _MIRROR, _NO_INCREMENT, _OPEN_DRAIN, _ACTIVE_HIGH = 0x80, 0x40, 0x20, 0x04, 0x02
_PORTS = (0, 1)
_LINE_7 = 0x80


class Mcp23017Model(Chip, ButtonModel):
    def __init__(self, driver: Mcp23017Buttons, rig: Rig) -> None:
        super().__init__(driver.address, rig.bus)
        # Whether a change during a pending interrupt raises another is not documented.
        self.raises_again = False
        self._pull_low = partial(rig.pins.ground, driver.pins[INTERRUPT])
        self._bits = driver.bits
        self._lock = rig.bus.lock
        self._grounded = [0, 0]
        self.reset()

    def reset(self) -> None:
        self.registers = [[0xFF if kind == IODIR else 0] * 2 for kind in range(OLAT + 1)]
        self._pointer = 0
        self._seen = [self._levels(port) for port in _PORTS]
        self._drive_interrupt()

    def set_button(self, name: str, down: bool, at: float | None) -> None:
        with self._lock:
            self.ground(self._bits[name], down)

    def ground(self, bit: int, grounded: bool) -> None:
        port, line = divmod(bit, 8)
        self._grounded[port] = self._grounded[port] & ~(1 << line) | grounded << line
        self._notice_changes()

    def write(self, data: bytes) -> None:
        self._pointer = data[0]
        for value in data[1:]:
            kind, port = self._next_register()
            if kind == IOCON:
                self.registers[IOCON] = [value, value]
            elif kind <= OLAT and kind not in (INTF, INTCAP):
                self.registers[OLAT if kind == GPIO else kind][port] = value
            self._notice_changes()

    def read(self) -> int:
        kind, port = self._next_register()
        if kind > OLAT:
            return 0
        value = self._levels(port) if kind == GPIO else self.registers[kind][port]
        if kind in (INTCAP, GPIO):
            self._clear_interrupt(port)
        # As an input, line 7 can corrupt SDA. The model's does whenever it is in use.
        corrupts = self.registers[IODIR][port] & self._grounded[port] & _LINE_7
        return 0xFF if corrupts else value

    def _next_register(self) -> tuple[int, int]:
        at, control = self._pointer, self.registers[IOCON][0]
        if control & _BANK:
            self._pointer += not control & _NO_INCREMENT
            return at & 0x0F, at >> 4 & 1
        self._pointer = at ^ 1 if control & _NO_INCREMENT else (at + 1) % (2 * OLAT + 2)
        return divmod(at, 2)

    def _levels(self, port: int) -> int:
        """An input with no pull-up floats. The model takes the worst case: it looks pressed."""
        direction, polarity, pull_ups, latch = (
            self.registers[kind][port] for kind in (IODIR, IPOL, GPPU, OLAT)
        )
        return (pull_ups & ~self._grounded[port] ^ polarity) & direction | latch & ~direction

    def _notice_changes(self) -> None:
        for port in _PORTS:
            if self.registers[INTF][port]:
                continue
            levels, fixed = self._levels(port), self.registers[INTCON][port]
            expected = self.registers[DEFVAL][port] & fixed | self._seen[port] & ~fixed
            self._seen[port] = levels
            if changed := (levels ^ expected) & self.registers[GPINTEN][port]:
                # Only the first pin is named.
                self.registers[INTF][port] = changed & -changed
                self.registers[INTCAP][port] = levels
        self._drive_interrupt()

    def _clear_interrupt(self, port: int) -> None:
        self.registers[INTF][port] = 0
        if not self.raises_again:
            self._seen[port] = self._levels(port)
        self._notice_changes()

    def _drive_interrupt(self) -> None:
        control, (port_a, port_b) = self.registers[IOCON][0], self.registers[INTF]
        active = bool(port_a or (port_b and control & _MIRROR))
        active_high = control & (_OPEN_DRAIN | _ACTIVE_HIGH) == _ACTIVE_HIGH
        self._pull_low(self.plugged and active != active_high)
