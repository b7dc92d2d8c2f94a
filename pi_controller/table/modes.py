"""The table is in one mode at a time, and only `TRANSITIONS` changes it.

In three modes it is awake, and the mode says who has the panel: the game in PLAY, a page of
choices in MENU, and a guided job such as the wiring test in ROUTINE. With no game there is always
a page, which asks for one.

Left alone, it goes to ATTRACT or STANDBY. Any sign of life brings it back to the page that is open
by then, or else to the game. A routine is not kept waiting like that: it ends with its mode.

Nothing leads out of OFF.
"""

from enum import Enum, auto

from pi_controller.core.clock import NEVER
from pi_controller.core.events import Routine
from pi_controller.table.page import Page
from pi_controller.table.scene import Mode
from pi_controller.table.settings import TableSettings

_FRAME_SECONDS = 0.5
_DESERTED_SECONDS = 180


class Trigger(Enum):
    PAGE_OPENS = auto()
    MENU_CLOSES = auto()
    ROUTINE_STARTS = auto()
    TIME_TO_INVITE = auto()
    TIME_TO_STAND_BY = auto()
    WOKEN_AT_A_PAGE = auto()
    WOKEN_IN_A_GAME = auto()
    POWER_IS_HELD = auto()


# A trigger that a mode does not list leaves it as it is. So a game can be cleared in the dark.
TRANSITIONS: dict[Mode, dict[Trigger, Mode]] = {
    Mode.PLAY: {
        Trigger.PAGE_OPENS: Mode.MENU,
        Trigger.ROUTINE_STARTS: Mode.ROUTINE,
        Trigger.TIME_TO_INVITE: Mode.ATTRACT,
        Trigger.TIME_TO_STAND_BY: Mode.STANDBY,
        Trigger.POWER_IS_HELD: Mode.OFF,
    },
    Mode.MENU: {
        Trigger.MENU_CLOSES: Mode.PLAY,
        Trigger.ROUTINE_STARTS: Mode.ROUTINE,
        Trigger.TIME_TO_INVITE: Mode.ATTRACT,
        Trigger.TIME_TO_STAND_BY: Mode.STANDBY,
        Trigger.POWER_IS_HELD: Mode.OFF,
    },
    Mode.ROUTINE: {
        Trigger.PAGE_OPENS: Mode.MENU,
        Trigger.MENU_CLOSES: Mode.PLAY,
        Trigger.TIME_TO_STAND_BY: Mode.STANDBY,
        Trigger.POWER_IS_HELD: Mode.OFF,
    },
    Mode.ATTRACT: {
        Trigger.WOKEN_AT_A_PAGE: Mode.MENU,
        Trigger.WOKEN_IN_A_GAME: Mode.PLAY,
        Trigger.TIME_TO_STAND_BY: Mode.STANDBY,
        Trigger.POWER_IS_HELD: Mode.OFF,
    },
    Mode.STANDBY: {
        Trigger.WOKEN_AT_A_PAGE: Mode.MENU,
        Trigger.WOKEN_IN_A_GAME: Mode.PLAY,
        Trigger.POWER_IS_HELD: Mode.OFF,
    },
    Mode.OFF: {},
}


class Modes:
    """The present mode, with the page or the routine that goes with it."""

    def __init__(self) -> None:
        self.mode = Mode.PLAY
        self.page: Page | None = None
        self._routine: Routine | None = None

    @property
    def routine(self) -> Routine:
        assert self._routine is not None
        return self._routine

    def fire(self, trigger: Trigger) -> None:
        self.mode = TRANSITIONS[self.mode].get(trigger, self.mode)
        if self.mode is not Mode.ROUTINE:
            self._routine = None

    def show(self, page: Page | None) -> None:
        """With no page, the game has the panel."""
        self.page = page
        self.fire(Trigger.PAGE_OPENS if page else Trigger.MENU_CLOSES)

    def lend_to(self, routine: Routine) -> None:
        self._routine = routine
        self.fire(Trigger.ROUTINE_STARTS)

    def is_lent_to(self, routine: Routine | None) -> bool:
        return self.mode is Mode.ROUTINE and routine is self._routine

    def wake(self) -> None:
        self.fire(Trigger.WOKEN_AT_A_PAGE if self.page else Trigger.WOKEN_IN_A_GAME)


class Idle:
    """When a table that is left alone invites, stands by and clears its game."""

    def __init__(self, settings: TableSettings, since: float) -> None:
        def after(minutes: float) -> float:
            return since + 60 * minutes if minutes else NEVER

        self.since = since
        self.standby_at = after(settings.standby_minutes)
        self.clear_at = after(settings.clear_game_minutes)
        self.next_frame_at = after(settings.attract_minutes)
        # Of the invitation, which counts them from 0.
        self.frame = -1

    def is_deserted(self, now: float) -> bool:
        """Whether whoever presses now is probably someone new."""
        return now - self.since > _DESERTED_SECONDS

    def next_frame(self, now: float) -> int:
        self.frame += 1
        self.next_frame_at = now + _FRAME_SECONDS
        return self.frame
