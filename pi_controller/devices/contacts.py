"""Debounce: a button's level counts once it keeps still, but dates from its first edge.

The libraries' own debounce is no use here. It means something different in each, and it loses
the time of the first edge, which is what decides who buzzed first.
"""

from collections import deque
from collections.abc import Callable, Iterable
from enum import Enum
from functools import partial

from pi_controller.core.clock import NEVER
from pi_controller.core.events import Event, Held, Notice, Pressed
from pi_controller.core.lines import say

# A contact that bounces for longer gives up its place in the queue.
LONGEST_BOUNCE = 0.05
# On a busy machine an edge keeps its timestamp, but may reach us this much later.
LATEST_DELIVERY = 0.04
STUCK_SECONDS = 20.0
# Chatter is a bounce that does not end, or more closings than a finger can make.
CHATTER_SECONDS = 2.0
CHATTER_CLOSINGS = 30
# How long a button that was set aside must stay open and still to be trusted again.
CALM_SECONDS = 3.0


class Health(Enum):
    GOOD = "good"
    STUCK = "stuck"
    CHATTERING = "chattering"


class Contact:
    """Calls `answer` as soon as a press is sure: on a `clean` contact, that is its first edge."""

    def __init__(
        self, name: str, debounce: float, hold: float, answer: Callable[[str], None], clean: bool
    ) -> None:
        self.name = name
        self.health = Health.GOOD
        self.closed = False
        # Reads the level now, where that costs nothing.
        self.look: Callable[[], bool] | None = None
        self._debounce = debounce
        self._hold = hold
        self._answer = answer
        self._clean = clean
        self._down = False
        self._first_edge: float | None = None
        self._last_edge = -NEVER
        self._held_at = NEVER
        self._stuck_at = NEVER
        self._closings: deque[float] = deque(maxlen=CHATTER_CLOSINGS)

    def assume(self, closed: bool, now: float) -> None:
        """Takes a level whose beginning nobody saw, so it is not a press."""
        if not (closed and self._down):
            self._stuck_at = now + STUCK_SECONDS if closed else NEVER
        if closed != self.closed:
            self._last_edge = now
        self.closed = self._down = closed
        self._first_edge, self._held_at = None, NEVER

    def edge(self, closed: bool, at: float) -> list[Event]:
        # Edges may be fed late and in a batch, so first finish what was due before this one.
        # At rest nothing is due, and looking would keep the lamp waiting.
        at_rest = self._first_edge is None and not self._down and self.health is Health.GOOD
        events = [] if at_rest else self._advance(at + self._patience)
        if self._first_edge is None:
            self._first_edge = at
            if not self._down:
                if closed and self._clean and self.health is Health.GOOD:
                    self._answer(self.name)
                self._closings.append(at)
        self._first_edge = min(self._first_edge, at)
        self.closed, self._last_edge = closed, max(self._last_edge, at)
        if self.health is Health.GOOD and self._chatters(at - self._first_edge):
            self.health, self._held_at = Health.CHATTERING, NEVER
            events.append(Notice(say("service.button_chatters", button=self.name), at))
        return events

    @property
    def undecided_since(self) -> float:
        """The first edge of what may yet prove to be a press."""
        first = self._first_edge
        if first is None or self._down or self.health is not Health.GOOD:
            return NEVER
        return first if self._last_edge - first <= LONGEST_BOUNCE else NEVER

    @property
    def deadline(self) -> float:
        if self._first_edge is not None:
            return self._last_edge + self._debounce + self._patience
        if self.health is Health.GOOD:
            return min(self._held_at, self._stuck_at)
        return NEVER if self._down else self._last_edge + CALM_SECONDS

    @property
    def _patience(self) -> float:
        """Silence on an open contact may only mean that the rest of its bounce is delayed."""
        return LATEST_DELIVERY if self._first_edge is not None and not self.closed else 0.0

    def poll(self, now: float) -> list[Event]:
        """When patience runs out, a last look may show that the opening was only a bounce."""
        if self._patience and self.deadline <= now and self.look:
            self.closed = self.look()
        return self._advance(now)

    def _advance(self, now: float) -> list[Event]:
        events: list[Event] = []
        while (at := self.deadline) <= now:
            if event := self._step(at):
                events.append(event)
        return events

    def _step(self, at: float) -> Event | None:
        if self._first_edge is not None:
            return self._settle(max(self._first_edge, self._last_edge - LONGEST_BOUNCE))
        if self.health is not Health.GOOD:
            self.health = Health.GOOD
            return Notice(say("service.button_back", button=self.name), at)
        if at == self._held_at:
            self._held_at = NEVER
            return Held(self.name, at)
        self.health = Health.STUCK
        return Notice(say("service.button_stuck", button=self.name), at)

    def _settle(self, began: float) -> Pressed | None:
        self._first_edge = None
        if self.closed == self._down:
            return None
        self.assume(self.closed, began)
        if not self._down or self.health is not Health.GOOD:
            return None
        if not self._clean:
            self._answer(self.name)
        self._held_at = began + self._hold
        return Pressed(self.name, began)

    def _chatters(self, bouncing_for: float) -> bool:
        closings = self._closings
        too_many = len(closings) == CHATTER_CLOSINGS
        return bouncing_for > CHATTER_SECONDS or (
            too_many and closings[-1] - closings[0] < CHATTER_SECONDS
        )


class Contacts:
    """Every button together. Presses come out in the order of their first edges."""

    def __init__(
        self, names: Iterable[str], debounce: float, hold: float, answer: Callable[[str], None]
    ) -> None:
        self.debounce = debounce
        self._make = partial(Contact, debounce=debounce, hold=hold, answer=answer)
        # A wire picks up spikes, unless its maker has done away with the debounce.
        self._contacts = {name: self._make(name, clean=not debounce) for name in names}
        self.wired = tuple(self._contacts)
        # Only contacts with something pending are visited, so a press costs the same on any panel.
        self._busy: dict[str, Contact] = {}
        self._waiting: list[Event] = []

    def press(self, key: str, button: str, at: float) -> None:
        """Closes a USB device's switch, known here by `key`. Its device filters out spikes."""
        if key not in self._contacts or self._contacts[key].name != button:
            self._contacts[key] = self._make(button, clean=True)
        self._waiting += self._visit(key).edge(True, at)

    def release(self, key: str, at: float) -> None:
        if key in self._contacts:
            self.sample(key, False, at)

    def can_look(self, name: str, is_closed: Callable[[], bool]) -> None:
        self._contacts[name].look = is_closed

    def is_closed(self, name: str) -> bool:
        return self._contacts[name].closed

    def chatters(self, name: str) -> bool:
        return self._contacts[name].health is Health.CHATTERING

    def assume(self, name: str, closed: bool, now: float) -> None:
        self._visit(name).assume(closed, now)

    def edge(self, name: str, closed: bool, at: float) -> None:
        self._waiting += self._visit(name).edge(closed, at)

    def sample(self, name: str, closed: bool, at: float) -> None:
        """A level that was read, not signalled. It is an edge only if it is news."""
        if closed != self._contacts[name].closed:
            self.edge(name, closed, at)

    @property
    def deadline(self) -> float:
        return min((contact.deadline for contact in self._busy.values()), default=NEVER)

    def horizon(self, now: float) -> float:
        return min([now, *(contact.undecided_since for contact in self._busy.values())])

    def poll(self, now: float) -> list[Event]:
        """A press is kept back while an earlier one is still bouncing."""
        for name, contact in tuple(self._busy.items()):
            self._waiting += contact.poll(now)
            if contact.deadline == NEVER:
                del self._busy[name]
        if not self._waiting:
            return []
        horizon = self.horizon(NEVER)
        ready = [event for event in self._waiting if event.at <= horizon]
        self._waiting = [event for event in self._waiting if event.at > horizon]
        return sorted(ready, key=lambda event: event.at)

    def _visit(self, name: str) -> Contact:
        return self._busy.setdefault(name, self._contacts[name])
