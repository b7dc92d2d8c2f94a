"""Which phone holds which colour.

A phone keeps its colour while it sleeps. A colour that is being played, on a sleeping phone or on
buttons, can be taken only while the screen shows the code. So a player whose battery is flat can
borrow a spare phone. A player cannot change seats in mid-game, and nobody can take a seat that
knows the answer, such as the Moderator's.
"""

from collections.abc import Mapping

from pi_controller.core.structs import replace
from pi_controller.phones.messages import Holder, SeatState, Show

# After this long asleep, the table stops counting on a phone, and the screen drops its name.
KEPT_SECONDS = 15 * 60


class Seats:
    def __init__(self, holders: Mapping[str, Holder], now: float) -> None:
        self.holders = dict(holders)
        # The daemon's latest word.
        self.shown = Show({}, playing=(), is_open=False, is_mid_game=False, confidants=())
        self._asleep_since: dict[str, float] = {}
        for holder in holders.values():
            if holder.state != "left":
                self.sleep(holder.token, now)

    def seat_of(self, token: str) -> str | None:
        return next((seat for seat, each in self.holders.items() if each.token == token), None)

    def may_move(self, token: str) -> bool:
        shown = self.shown
        return (shown.is_open and not shown.is_mid_game) or self.seat_of(token) not in shown.playing

    def state_of(self, seat: str, token: str) -> SeatState:
        """As it is for the phone with this token."""
        holder = self.holders.get(seat)
        if holder and holder.token == token:
            return "free"
        if holder and holder.state == "awake":
            return "taken"
        if seat in self.shown.confidants:
            return "confided"
        if seat in self.shown.playing or (holder and holder.state == "asleep"):
            return "played" if self.shown.is_open else "locked"
        return "free"

    def sit(self, seat: str, token: str, name: str) -> None:
        if self.may_move(token) and self.state_of(seat, token) in ("free", "played"):
            others = {at: each for at, each in self.holders.items() if each.token != token}
            self.holders = others | {seat: Holder(token, name, "awake")}

    def wake(self, token: str) -> None:
        if seat := self.seat_of(token):
            self.holders[seat] = replace(self.holders[seat], state="awake")

    def sleep(self, token: str, now: float) -> None:
        if seat := self.seat_of(token):
            self.holders[seat] = replace(self.holders[seat], state="asleep")
            self._asleep_since[seat] = now

    def let_time_pass(self, now: float) -> None:
        for seat, holder in self.holders.items():
            if holder.state == "asleep" and now - self._asleep_since[seat] > KEPT_SECONDS:
                self.holders[seat] = replace(holder, state="left")
