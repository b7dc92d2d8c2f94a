"""All that the server decides: who is let in, what each phone is sent, and when a tap was made.

It has no socket and no clock of its own.
"""

import hmac
from collections import deque
from collections.abc import Callable
from itertools import count

import msgspec

from pi_controller.art.palette import PLAYERS, ink_on
from pi_controller.core.clock import Clock
from pi_controller.core.controls import LONGEST_DELAY
from pi_controller.phones.allowance import Allowance
from pi_controller.phones.messages import (
    UNREADABLE,
    AllPresent,
    CallTheRoll,
    Colour,
    FromPhone,
    FromServer,
    Goodbye,
    Guess,
    Hello,
    Ping,
    Pong,
    SeatGuess,
    SeatTap,
    Serving,
    Show,
    Sit,
    Start,
    Tap,
    ToPhone,
    ToServer,
    View,
    Words,
)
from pi_controller.phones.phone_clock import PhoneClock
from pi_controller.phones.seats import Seats

MOST_PHONES, MOST_SOCKETS = 16, 48
# Moves beyond the first limit are dropped. A phone that passes the second is cut off.
MOVES_A_SECOND, MESSAGES_A_SECOND = 5, 100
BEAT_SECONDS = 0.5
SILENT_SECONDS = 5
# So many pings follow each other at once, to measure a new phone's clock.
FIRST_PINGS = 16
# A tap that was stuck on its way for so long was meant for some other moment.
STALE_SECONDS = 2

_decode = msgspec.json.Decoder(FromPhone).decode


class Caller:
    """One socket. After a `Goodbye`, its owner is to close it."""

    def __init__(self, send: Callable[[ToPhone], None], now: float) -> None:
        self.send = send
        # Empty until it has given the code.
        self.token = ""
        self.clock = PhoneClock()
        self.moves = Allowance(MOVES_A_SECOND, now)
        self.messages = Allowance(MESSAGES_A_SECOND, now)
        self.heard_at = now
        self.unanswered: dict[int, float] = {}
        self.answered = -1
        self.pongs = 0
        self.view: View | None = None


class Switchboard:
    def __init__(
        self, start: Start, port: int, report: Callable[[FromServer], None], clock: Clock
    ) -> None:
        self._code, self._words = start.code, start.words
        self._report = report
        self._clock = clock
        self._seats = Seats(start.holders, clock())
        self._callers: list[Caller] = []
        self._ping_numbers = count()
        # The roll calls that are open: the number of each one's ping, and the daemon's time.
        self._calls: deque[tuple[int, float]] = deque(maxlen=16)
        self._serving = Serving("", port, {}, has_been_reached=False)
        self._has_been_reached = bool(start.holders)

    def serve_at(self, host: str) -> None:
        """Call it first, and again when the machine's address changes."""
        self._serving = self._serving_at(host)
        self._report(self._serving)

    def obey(self, message: ToServer) -> None:
        match message:
            case Words():
                self._words = message
                for caller in self._callers:
                    caller.send(message)
            case Show():
                self._seats.shown = message
            case CallTheRoll():
                self._calls.append((self._ping(*self._seated), message.at))
        self._bring_up_to_date()

    def answer(self, send: Callable[[ToPhone], None]) -> Caller:
        self._callers.append(caller := Caller(send, self._clock()))
        send(self._words)
        if len(self._callers) > MOST_SOCKETS:
            self.hang_up(caller, Goodbye("full"))
        return caller

    def hear(self, caller: Caller, text: str) -> None:
        if caller not in self._callers:
            return
        try:
            message = _decode(text)
        except UNREADABLE:
            message = None
        now = self._clock()
        is_in_order = message and isinstance(message, Hello) != bool(caller.token)
        if not (is_in_order and caller.messages.spend(now)):
            self.hang_up(caller)
        elif isinstance(message, Pong):
            self._time(caller, message, now)
        elif message and caller.moves.spend(now):
            self._take(caller, message, now)
        self._bring_up_to_date()

    def hang_up(self, caller: Caller, goodbye: Goodbye | None = None) -> None:
        """Unless it is told why, the phone will call again."""
        if caller in self._callers:
            self._callers.remove(caller)
            self._seats.sleep(caller.token, self._clock())
            caller.send(goodbye or Goodbye("connecting"))
            self._bring_up_to_date()

    def beat(self) -> None:
        """For every `BEAT_SECONDS`. Pings also keep a phone's radio from dozing."""
        now = self._clock()
        for caller in [each for each in self._callers if now - each.heard_at > SILENT_SECONDS]:
            self.hang_up(caller)
        self._ping(*self._phones)
        self._seats.let_time_pass(now)
        self._bring_up_to_date()

    @property
    def _phones(self) -> list[Caller]:
        return [caller for caller in self._callers if caller.token]

    @property
    def _seated(self) -> list[Caller]:
        return [caller for caller in self._phones if self._seats.seat_of(caller.token)]

    def _take(self, caller: Caller, message: Hello | Sit | Tap | Guess, now: float) -> None:
        if isinstance(message, Hello):
            self._greet(caller, message)
        elif isinstance(message, Sit):
            self._seats.sit(message.seat, caller.token, message.name)
        elif seat := self._seats.seat_of(caller.token):
            self._pass_on(seat, message, caller.clock.age_of(message.at, now))

    def _pass_on(self, seat: str, move: Tap | Guess, age: float) -> None:
        if age > STALE_SECONDS:
            return
        age = min(max(0, age), LONGEST_DELAY)
        if isinstance(move, Tap):
            self._report(SeatTap(seat, move.button, move.question, age))
        else:
            self._report(SeatGuess(seat, move.text, move.question, age))

    def _greet(self, caller: Caller, hello: Hello) -> None:
        self._has_been_reached = True
        # Its earlier socket may have died with no word, or be in another tab.
        earlier = [each for each in self._phones if each.token == hello.token]
        if not hmac.compare_digest(hello.code, self._code):
            self.hang_up(caller, Goodbye("scan_again"))
        elif len(self._phones) >= MOST_PHONES and not self._seats.seat_of(hello.token):
            self.hang_up(caller, Goodbye("full"))
        else:
            for each in earlier:
                self.hang_up(each, Goodbye("elsewhere"))
            caller.token = hello.token
            self._seats.wake(hello.token)
            self._ping(caller)

    def _ping(self, *callers: Caller) -> int:
        number = next(self._ping_numbers)
        for caller in callers:
            caller.unanswered[number] = self._clock()
            caller.send(Ping(number))
        return number

    def _time(self, caller: Caller, pong: Pong, now: float) -> None:
        if (asked_at := caller.unanswered.get(pong.number)) is None:
            return
        caller.clock.note(asked_at, pong.at, now)
        caller.heard_at, caller.answered = now, pong.number
        caller.unanswered = {n: at for n, at in caller.unanswered.items() if n > pong.number}
        caller.pongs += 1
        if caller.pongs < FIRST_PINGS and not caller.unanswered:
            self._ping(caller)

    def _bring_up_to_date(self) -> None:
        if self._serving_at(self._serving.host) != self._serving:
            self.serve_at(self._serving.host)
        while self._calls and all(each.answered >= self._calls[0][0] for each in self._seated):
            self._report(AllPresent(self._calls.popleft()[1]))
        for caller in self._phones:
            if (view := self._view_of(caller.token)) != caller.view:
                caller.view = view
                caller.send(view)

    def _serving_at(self, host: str) -> Serving:
        return Serving(host, self._serving.port, dict(self._seats.holders), self._has_been_reached)

    def _view_of(self, token: str) -> View:
        seat = self._seats.seat_of(token)
        colours = tuple(self._colour(each, token) for each in PLAYERS)
        page = self._seats.shown.pages.get(seat or "")
        return View(colours, seat, self._seats.may_move(token), page)

    def _colour(self, seat: str, token: str) -> Colour:
        holder, fill = self._seats.holders.get(seat), PLAYERS[seat]
        name = holder.name if holder and holder.state != "left" else ""
        state = self._seats.state_of(seat, token)
        return Colour(seat, self._words.labels[seat], name, fill, ink_on(fill), state)
