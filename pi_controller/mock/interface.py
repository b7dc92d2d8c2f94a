"""What a model is: the stand-in for one fitted part, beneath its real driver."""

from abc import ABC, abstractmethod

from pi_controller.devices.segments import Segments


class Pluggable(ABC):
    """A part that can be unplugged."""

    plugged = True

    @property
    @abstractmethod
    def socket(self) -> str:
        """Where it is plugged in, in a word."""

    @abstractmethod
    def reset(self) -> None:
        """Back to its state at power-up."""


class ButtonModel(ABC):
    @abstractmethod
    def set_button(self, name: str, down: bool, at: float | None) -> None:
        """`at` backdates the edge, where edges have timestamps."""


class LampModel(ABC):
    @abstractmethod
    def lamp_levels(self) -> dict[str, float]:
        """From 0 to 1, for each of its lamps."""


class DigitModel(ABC):
    @abstractmethod
    def segments(self) -> Segments: ...
