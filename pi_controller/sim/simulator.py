"""Everything in the simulator but the window: what a press does, and what there is to see."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, Final, TypeAlias, cast

from msgspec import Struct

from pi_controller.core.controls import BUTTONS
from pi_controller.core.events import Covered, Shown
from pi_controller.core.labels import Labels
from pi_controller.daemon.loop import Daemon
from pi_controller.daemon.status import Status
from pi_controller.devices.guess_line import GuessLine
from pi_controller.devices.segments import Segments
from pi_controller.devices.usb import layouts
from pi_controller.games.interface import Game
from pi_controller.games.plain.hints import Advice, Hints, Tool
from pi_controller.games.plain.seats import Seats
from pi_controller.games.registry import GAMES, all_dice
from pi_controller.language import labels_for
from pi_controller.mock.hardware import MockHardware
from pi_controller.settings import Settings
from pi_controller.sim.bots import BotSeats, Seat
from pi_controller.sim.drawer import Drawer, Plug, Probe, probe
from pi_controller.sim.tray import Tray, TrayDie
from pi_controller.table.scene import Mode, Scene
from pi_controller.table.settings import RollSource


class Command(Enum):
    """What is asked of the window itself."""

    SWITCH_VIEW = auto()
    QUIT = auto()


# What can be clicked. A button of the panel is simply its name.
Target: TypeAlias = str | Tool | Drawer | Seat | Plug | Command

KEYS: Final[Mapping[Target, str]] = {
    **cast(Mapping[Target, str], layouts.KEYS),
    Tool.THROW: "space",
    Tool.PEEK: "a",
    Tool.ADD_BOT: "b",
    Drawer.TOGGLE: "d",
}

# A tap on a touchpad takes no time at all, and the debounce would rightly take it for noise.
_SHORTEST_PRESS_SECONDS = 0.06


class View(Struct, frozen=True, kw_only=True):
    """One moment. Digits and lamps are read out of the mock chips, if the table has any wires."""

    status: Status
    with_panel: bool
    lamps: dict[str, float]
    segments: Segments
    fitted: frozenset[str]
    down: frozenset[str]
    jammed: frozenset[str]
    dice: tuple[TrayDie, ...]
    bots: tuple[str, ...]
    players: tuple[str, ...]
    has_room: bool
    advice: Advice
    drawer: Probe | None


class Simulator:
    def __init__(
        self,
        settings: Settings,
        daemon: Daemon,
        mock: MockHardware,
        labels: Labels,
        seed: int,
        *,
        with_panel: bool = True,
    ) -> None:
        self.with_panel = with_panel
        self.quitting = False
        self.guess_line = GuessLine(daemon.inbox.put)
        self._settings = settings
        self._labels = labels
        self.hints = hints_for(daemon.table.session.games, settings, labels, seed)
        self.bots = BotSeats({game: hints.seats for game, hints in self.hints.items()})
        self._wiring = settings.wiring
        self.usb = mock.usb
        # A pad's own buttons cannot be clicked, so only wires and the mock keyboard count.
        has_a_keyboard = bool(mock.usb and mock.usb.nodes)
        self._fitted = frozenset(BUTTONS if has_a_keyboard else settings.wiring.fitted_buttons)
        self._has_wires = bool(settings.wiring.fitted_buttons or settings.wiring.fitted_lamps)
        self._daemon = daemon
        self._mock = mock
        self._buttons = _MockButtons(mock, settings.wiring.debounce_ms / 1000)
        self._tray = Tray(mock, all_dice(), self.hints, seed, settings.dice.settle_seconds)
        self._peeking = self._drawer_open = self._jamming = self._covered = False
        self._lamps: dict[str, float] = {}
        self._segments = Segments()
        self._read_after: int | None = None

    @property
    def racing(self) -> bool:
        """Whether a few milliseconds could decide something."""
        return self._daemon.status.scene.seconds_left is not None

    def down(self, target: Target, now: float) -> None:
        match target:
            case str() if self._jamming or target in self._mock.jammed:
                self._mock.jam(target, target not in self._mock.jammed)
                self._jamming = False
            case str():
                self.bots.note_press(target, self._daemon.status)
                self._buttons.down(target, now)
            case Seat(buzzer):
                self.bots.toggle(buzzer)
            case Plug(part):
                plugged = self._mock.chips[part].plugged
                (self._mock.unplug if plugged else self._mock.replug)(part)
                self._read_after = None
            case Command.SWITCH_VIEW:
                self.with_panel, self._jamming = not self.with_panel, False
            case Command.QUIT:
                self.quitting = True
            # Their keys lie beside the buzzers', and nobody would see what a slip had done.
            case Tool() | Drawer() if self.with_panel:
                self._use(target, now)

    def up(self, target: Target) -> None:
        if isinstance(target, str):
            self._buttons.up(target)
        elif target is Tool.PEEK:
            self._peeking = False

    def cover(self, covered: bool, now: float) -> None:
        """While the window is out of sight, neither the timer nor the bots go on."""
        if covered != self._covered:
            self._covered = covered
            self._daemon.inbox.put(Covered(covered, now))

    def timer_is_shown(self, now: float) -> None:
        self._daemon.inbox.put(Shown(now))

    def poll(self, now: float) -> None:
        status = self._daemon.status
        typist = status.scene.typist.player if status.scene.typist else None
        self.guess_line.follow(None if typist in self.bots.seats else typist, now)
        self._buttons.poll(now)
        self._tray.poll(status.scene, now)
        if self._covered:
            self.bots.wait(now)
            # A pad, or a count that was under way, may have started another.
            if status.scene.running_timer is not None:
                self._daemon.inbox.put(Covered(True, now))
        elif button := self.bots.poll(status, now):
            self._buttons.tap(button, now)

    def view(self, now: float) -> View:
        status, mock = self._daemon.status, self._mock
        if status.language != self._labels.language.code:
            self._labels = labels_for(self._settings, status.language)
            for hints in self.hints.values():
                hints.labels = self._labels
        if self._read_after != mock.changes:
            self._read_after = mock.changes
            self._lamps, self._segments = mock.lamp_levels(), mock.segments()
        return View(
            status=status,
            with_panel=self.with_panel,
            lamps=self._lamps if self._has_wires else dict.fromkeys(status.scene.lamps, 1.0),
            segments=self._segments,
            fitted=self._fitted,
            down=self._buttons.closed,
            jammed=frozenset(mock.jammed),
            dice=self._tray.dice(now),
            bots=self.bots.seats,
            players=self.bots.seated(status.scene.public),
            has_room=self.bots.has_room(status.scene.public),
            advice=advise(status.scene, self.hints, self._labels, peeking=self._peeking),
            drawer=probe(mock, self._wiring, self._labels, self._jamming)
            if self._drawer_open
            else None,
        )

    def _use(self, tool: Tool | Drawer, now: float) -> None:
        match tool:
            case Tool.THROW:
                self._throw(now)
            case Tool.PEEK:
                self._peeking = True
            case Tool.ADD_BOT:
                self.bots.add(self._daemon.status.scene.public, self._fitted)
            case Drawer.TOGGLE:
                self._drawer_open, self._jamming = not self._drawer_open, False
            case Drawer.JAM:
                self._jamming = not self._jamming

    def _throw(self, now: float) -> None:
        """With no mock reader in use and no number to key in, the controller must roll."""
        scene, source = self._daemon.status.scene, self._daemon.table.session.chosen.rolls
        roller = scene.public.turn if scene.public and scene.dice else None
        if roller is None or roller in self.bots.seats:
            return
        if source in (RollSource.CRADLE, RollSource.KEYED):
            self._tray.throw(scene, now, into_cradle=source is RollSource.CRADLE)
        else:
            self._buttons.tap(roller, now)


class _MockButtons:
    """Closes and opens the mock contacts as a finger would."""

    def __init__(self, mock: MockHardware, debounce_seconds: float) -> None:
        self._mock = mock
        self._shortest = debounce_seconds + _SHORTEST_PRESS_SECONDS
        self._on: Counter[str] = Counter()
        self._may_open_at: dict[str, float] = {}

    @property
    def closed(self) -> frozenset[str]:
        return frozenset(self._may_open_at)

    def down(self, button: str, now: float) -> None:
        self._on[button] += 1
        if button not in self._may_open_at:
            self._may_open_at[button] = now + self._shortest
            self._mock.set_button(button, True)

    def up(self, button: str) -> None:
        self._on[button] = max(0, self._on[button] - 1)

    def tap(self, button: str, now: float) -> None:
        self.down(button, now)
        self.up(button)

    def poll(self, now: float) -> None:
        for button in self.closed:
            if not self._on[button] and now >= self._may_open_at[button]:
                del self._may_open_at[button]
                self._mock.set_button(button, False)


def hints_for(
    games: Mapping[str, Game[Any]], settings: Settings, labels: Labels, seed: int
) -> dict[str, Hints[Any]]:
    """Each game's hints, which hold its seats."""

    def make(name: str) -> Hints[Any]:
        folder = GAMES[name]
        seats: Seats[Any] = folder.part(Seats)(games[name], seed)
        aids = settings.screen.memory_aids
        return folder.part(Hints)(folder.sections(settings), labels, seats, memory_aids=aids)

    return {name: make(name) for name in games}


def advise(
    scene: Scene, hints: Mapping[str, Hints[Any]], labels: Labels, *, peeking: bool = False
) -> Advice:
    """Says which keys do what the table asks. In a game, that game's own hints say it."""
    match scene.mode:
        case Mode.PLAY if scene.waits_for_yes:
            return Advice(labels("sim.paused"), (("yes", labels("sim.carry_on")),))
        case Mode.PLAY if scene.public:
            game = hints[scene.public.game]
            return game.advise(scene.moment(game.seats.bots), peeking=peeking)
        case Mode.MENU:
            return Advice(labels("sim.click_a_game" if scene.games else "sim.click_a_choice"))
        case Mode.STANDBY | Mode.ATTRACT:
            return Advice(labels("sim.idle"), (("repeat", labels("sim.wake")),))
        case Mode.OFF:
            return Advice(labels("sim.switching_off"))
    return Advice(labels("sim.click_a_lit_button"))
