"""Presses that do not count: the second of a double tap, and one too late for a countdown."""

from pi_controller.core.clock import NEVER
from pi_controller.core.controls import BUZZERS

DOUBLE_TAP_SECONDS = 0.4
# A hand that was on its way to a buzzer at zero has arrived by then.
LATE_BUZZ_SECONDS = 1.5
_ALWAYS_MEANT = ("menu", "repeat", "undo", "power")


class TapGuard:
    """Keeps the second half of a double tap from answering the next question."""

    def __init__(self) -> None:
        self._tapped_at: dict[str, float] = {}
        self._last_counted: str | None = None

    def count(self, button: str, at: float) -> None:
        """Only a press that did something counts, so an early buzz never blocks the real one."""
        self._tapped_at[button] = at
        self._last_counted = button

    def was_last(self, button: str) -> bool:
        return button == self._last_counted

    def swallows(self, button: str, at: float) -> bool:
        if at - self._tapped_at.get(button, -NEVER) >= DOUBLE_TAP_SECONDS:
            return False
        # Drumming on one button is a single press, until someone else moves the game on.
        if button == self._last_counted:
            self._tapped_at[button] = at
        return True


class LatePresses:
    """Keeps a press that was meant for a countdown from landing in whatever comes after it."""

    def __init__(self) -> None:
        self._buzzers_until = self._others_until = -NEVER

    def time_ran_out(self, at: float, *, question_changed: bool) -> None:
        self._buzzers_until = at + LATE_BUZZ_SECONDS
        self._others_until = at + DOUBLE_TAP_SECONDS if question_changed else -NEVER

    def countdown_was_stopped(self, at: float) -> None:
        """Somebody else's press has ended it, and nobody can have taken that in yet."""
        self._buzzers_until = self._others_until = at + DOUBLE_TAP_SECONDS

    def is_late(self, button: str, at: float) -> bool:
        until = self._buzzers_until if button in BUZZERS else self._others_until
        return at < until and button not in _ALWAYS_MEANT
