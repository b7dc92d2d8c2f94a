"""The I2C bus. Only the deciding thread may use it: smbus2 has no lock."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from smbus2 import SMBus

# From linux/i2c-dev.h. Its unit is 10 ms, and the default would stall the buzzers for a second.
_I2C_TIMEOUT = 0x0702
_TIMEOUT_TICKS = 5


class Bus(Protocol):
    """The part of smbus2's interface that the drivers use."""

    def read_byte(self, address: int, /) -> int: ...

    def write_byte(self, address: int, value: int, /) -> None: ...

    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> list[int]: ...

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None: ...

    def close(self) -> None: ...


class LinuxBus:
    """Opens on use, so a bus that is missing or late is one more fault to play through."""

    def __init__(self, device: Path) -> None:
        self._device = device
        self._smbus: SMBus | None = None

    def read_byte(self, address: int, /) -> int:
        return self._open().read_byte(address)

    def write_byte(self, address: int, value: int, /) -> None:
        self._open().write_byte(address, value)

    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> list[int]:
        return self._open().read_i2c_block_data(address, register, length)

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None:
        self._open().write_i2c_block_data(address, register, data)

    def close(self) -> None:
        if self._smbus:
            self._smbus.close()
        self._smbus = None

    def _open(self) -> "SMBus":
        if self._smbus is None:
            from fcntl import ioctl

            from smbus2 import SMBus

            smbus = SMBus()
            try:
                smbus.open(str(self._device))
            except OSError:
                smbus.close()
                raise
            assert smbus.fd is not None
            with suppress(OSError):
                ioctl(smbus.fd, _I2C_TIMEOUT, _TIMEOUT_TICKS)
            self._smbus = smbus
        return self._smbus
