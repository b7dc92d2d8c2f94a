"""Whether phones are on, which seats they hold, and what to say if none arrives."""

from pi_controller.core.clock import NEVER
from pi_controller.core.controls import Phones
from pi_controller.core.lines import Line, say
from pi_controller.core.structs import replace
from pi_controller.table.preferences import Preferences

# Time to find a phone and its camera, or for a Pi that has just started to join its Wi-Fi.
PATIENCE_SECONDS = 45


class PhoneSeats:
    def __init__(self, chosen: Preferences, now: float, *, can_be_served: bool) -> None:
        self.can_be_served = can_be_served
        # None while they are off.
        self.now: Phones | None = None
        self.advice_at = NEVER
        self._chosen = chosen
        self._follow_the_choice(now)

    @property
    def seats(self) -> frozenset[str]:
        return frozenset(self.now.names if self.now else ())

    @property
    def awake(self) -> frozenset[str]:
        return self.now.awake if self.now else frozenset()

    def turn(self, on: bool, now: float) -> None:
        self._chosen.phones = on
        self._follow_the_choice(now)

    def given_up_in(self, news: Phones) -> frozenset[str]:
        """The seats whose phones have moved to others. One that only goes away sleeps first."""
        return self.awake.difference(news.names) if news.has_been_reached else frozenset()

    def hear(self, news: Phones) -> None:
        """News that was on its way when they were turned off is of no use."""
        if self.now:
            is_overdue = self.now.is_overdue and not news.has_been_reached
            self.now = replace(news, is_overdue=is_overdue)
        if news.has_been_reached:
            self.advice_at = NEVER

    def advise(self) -> Line:
        """For `advice_at`. It is given once."""
        assert self.now is not None
        self.now, self.advice_at = replace(self.now, is_overdue=True), NEVER
        if self.now.address is None:
            return say("table.phones_failed")
        return say("table.no_phone_yet" if self.now.address else "table.no_network")

    def _follow_the_choice(self, now: float) -> None:
        is_on = self.can_be_served and self._chosen.phones
        self.now, self.advice_at = (Phones(), now + PATIENCE_SECONDS) if is_on else (None, NEVER)
