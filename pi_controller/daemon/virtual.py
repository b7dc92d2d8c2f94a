"""The real daemon on mock hardware and a virtual clock: for the console, the demo and tests."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from pi_controller.core.clock import NEVER, VirtualClock
from pi_controller.core.events import Guessed, Pressed, Rolled
from pi_controller.daemon.assembly import Surroundings, assemble
from pi_controller.daemon.saver import Background, Written
from pi_controller.daemon.storage import MemoryStorage, Storage
from pi_controller.games.interface import Bot, Move, Press, Public, Roll, Wait
from pi_controller.mock.hardware import MockHardware
from pi_controller.settings import Settings
from pi_controller.sound.output import Output, SilentOutput
from pi_controller.sound.utterance import Utterance

MOVE_SECONDS = 0.5
_FINGER_DOWN_SECONDS = 0.15
_NO_GAME = {"game": None, "waiting": "game", "turn": None}


class VirtualDisk:
    """Each write takes `seconds` of virtual time, and reaches the storage only at the end."""

    def __init__(self, clock: VirtualClock) -> None:
        self.seconds = 0.0
        self.deadline = NEVER
        self._clock = clock
        self._finish: Callable[[], None] | None = None

    def connect(self, post: Callable[[Written], None]) -> Background:
        def start(write: Callable[[], Written]) -> None:
            self._finish = lambda: post(write())
            self.deadline = self._clock.now + self.seconds

        return start

    def poll(self) -> None:
        if self._finish and self._clock.now >= self.deadline:
            finish, self._finish, self.deadline = self._finish, None, NEVER
            finish()


class VirtualTable:
    """Presses go in through the pins, and lamps and digits come out of the chips' registers."""

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        game: str | None = None,
        seed: int | None = None,
        storage: Storage | None = None,
        output: Output | None = None,
        is_the_service: bool = False,
        serves_phones: bool = False,
        wire_up: Callable[[VirtualClock], MockHardware] | None = None,
    ) -> None:
        """`wire_up` makes hardware that differs from what the settings describe."""
        self.settings = settings or Settings()
        self.storage = storage or MemoryStorage()
        self.clock = VirtualClock()
        self.mock = (wire_up or partial(MockHardware, self.settings.wiring))(self.clock)
        self.disk = VirtualDisk(self.clock)
        self.output = output or SilentOutput()
        world = Surroundings(
            clock=self.clock,
            hardware=self.mock.hardware,
            storage=self.storage,
            output=lambda _wake: self.output,
            disk=self.disk.connect,
            is_the_service=is_the_service,
            serves_phones=serves_phones,
        )
        self.daemon = assemble(self.settings, world)
        self._said: list[Utterance] = []
        self.daemon.announcer.listeners.append(self._said.append)
        self.daemon.open(game, seed)
        self.wait(_FINGER_DOWN_SECONDS)

    @property
    def public(self) -> Public | None:
        return self.daemon.status.scene.public

    @property
    def public_data(self) -> dict[str, Any]:
        """What the players may know, as plain data. The console prints a part of it."""
        known = msgspec.json.decode(msgspec.json.encode(self.public or _NO_GAME), type=dict)
        return known | {"menu": self.daemon.status.scene.page}

    def hear(self) -> list[Utterance]:
        """All that has been said since the last call."""
        said = self._said.copy()
        self._said.clear()
        return said

    def press(self, button: str, seconds: float = _FINGER_DOWN_SECONDS) -> None:
        if button == "next" and button not in self.daemon.table.equipment.pressable:
            # The full table has none, but a keyboard would give it one.
            self.daemon.inbox.put(Pressed(button, self.clock.now))
        self.mock.set_button(button, True)
        self.wait(seconds)
        self.mock.set_button(button, False)
        self.wait(MOVE_SECONDS - _FINGER_DOWN_SECONDS)

    def hold(self, button: str) -> None:
        # A key that is held as soon as its keyboard is plugged in would ask for a lesson.
        self.wait(max(0, MOVE_SECONDS - self.clock.now))
        self.press(button, self.settings.wiring.hold_seconds + _FINGER_DOWN_SECONDS)

    def roll(self, die: str, face: str) -> None:
        """Stands for a die reader."""
        self.daemon.inbox.put(Rolled(die, face, self.clock.now))
        self.wait(MOVE_SECONDS)

    def guess(self, player: str, text: str) -> None:
        self.daemon.inbox.put(Guessed(player, text, self.clock.now))
        self.wait(MOVE_SECONDS)

    def wait(self, seconds: float) -> None:
        """Leaps from deadline to deadline, as the real loop sleeps from one to the next."""
        until = self.clock.now + seconds
        while True:
            self.disk.poll()
            self.daemon.step()
            if self.daemon.inbox.empty():
                due = min(self.daemon.deadline, self.disk.deadline)
                self.clock.now = max(self.clock.now, min(due, until))
                if due > until:
                    return

    def ask(self, bot: Bot) -> Move:
        """A bot knows only its game, so the table's own questions after a restart get a yes."""
        assert self.public is not None
        scene = self.daemon.status.scene
        if scene.page == "resume" or scene.waits_for_yes:
            return Press("yes")
        return bot.move(self.public)

    def do(self, move: Move) -> None:
        match move:
            case Press():
                self.press(move.button)
            case Roll():
                self.roll(move.die, move.face)
            case Wait():
                self.wait(move.seconds)

    def save(self) -> None:
        """Puts a running timer on the disk too, to the moment."""
        self.daemon.step()
        self.daemon.checkpoint()
        self.wait(0)

    def close(self) -> None:
        self.daemon.close()
        self.storage.close()
