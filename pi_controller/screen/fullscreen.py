"""The stage, filling a display, and the touches and clicks on it."""

from collections.abc import Callable, Iterator
from itertools import chain

import pygame

from pi_controller.art.drawing import Drawing, Item, Shape, place
from pi_controller.art.geometry import Box, Point
from pi_controller.art.palette import INK, WHITE
from pi_controller.art.sprites import Sprite, painted, target_at
from pi_controller.core.events import Edge
from pi_controller.daemon.status import Status
from pi_controller.devices.interface import Part
from pi_controller.devices.usb.buttons import Plugged, Worked
from pi_controller.devices.usb.pointers import Pointed, PointerNews
from pi_controller.devices.usb.roster import SCREEN
from pi_controller.screen.canvas import Canvas
from pi_controller.screen.display import open_video
from pi_controller.screen.pages import WAKING_BUTTON
from pi_controller.screen.stage import Stage, ground
from pi_controller.settings import Settings
from pi_controller.table.scene import Mode

# A 4K television is asked for less, which a Pi Zero has the memory to draw.
_LARGEST = 1920, 1080


class FullScreen:
    def __init__(self, settings: Settings, advice: str) -> None:
        open_video(advice)
        size = pygame.display.get_desktop_sizes()[0]
        pygame.display.set_caption("pi-controller")
        pygame.display.set_mode(_LARGEST if size[0] > _LARGEST[0] else size, pygame.FULLSCREEN)
        pygame.mouse.set_visible(False)
        self._margin = settings.screen.margin_percent / 100
        self._rotation = settings.screen.rotation
        self._stage = Stage(settings)
        self._canvas = Canvas((1, 1))
        self._frame: list[Sprite] = []
        self._ahead: Iterator[None] = iter(())
        # Where a mouse points, from 0 to 1 each way across the picture.
        self.arrow: Point | None = None

    @property
    def moving(self) -> bool:
        return self._stage.moving

    def show(self, status: Status, now: float) -> None:
        exposed = any(event.type == pygame.WINDOWEXPOSED for event in pygame.event.get())
        display = pygame.display.get_surface()
        assert display is not None
        width, height = display.get_size()[:: -1 if self._rotation % 180 else 1]
        if (width, height) != self._canvas.surface.get_size():
            self._canvas = Canvas((width, height))
        left, top = width * self._margin, height * self._margin
        box = Box(left, top, width - 2 * left, height - 2 * top)
        frame = self._stage.frame(status, box, now)
        if frame is not self._frame:
            self._frame = frame
            self._ahead = chain.from_iterable(
                map(self._canvas.prepare, self._stage.coming(status, box))
            )
        if self.arrow and status.scene.mode is not Mode.STANDBY:
            side = height / 22
            frame = [*frame, painted(Box(*self._pixel(self.arrow), side, side), _paint_arrow)]
        areas = self._canvas.show(frame, ground(status.scene))
        if areas := [self._canvas.surface.get_rect()] if exposed else areas:
            pygame.display.update([self._copy(area, display) for area in areas])

    def draw_ahead(self, interrupted: Callable[[], bool]) -> None:
        """Paints what may come next. The next call goes on where this one was interrupted."""
        for _ in self._ahead:
            if interrupted():
                return

    def upright(self, x: float, y: float) -> Point:
        """From a place on the display to the same place in the picture."""
        return {0: (x, y), 90: (y, 1 - x), 180: (1 - x, 1 - y), 270: (1 - y, x)}[self._rotation]

    def button_at(self, point: Point) -> str | None:
        target = target_at(self._frame, self._pixel(point))
        return target if isinstance(target, str) else None

    def _pixel(self, point: Point) -> Point:
        width, height = self._canvas.surface.get_size()
        return point[0] * width, point[1] * height

    def _copy(self, area: pygame.Rect, display: pygame.Surface) -> pygame.Rect:
        """Puts a part of the canvas on the display, turned. Returns where it went."""
        patch = self._canvas.surface.subsurface(area)
        if self._rotation:
            patch = pygame.transform.rotate(patch, -self._rotation)
        width, height = self._canvas.surface.get_size()
        right, below = width - area.right, height - area.bottom
        corners = {0: area.topleft, 90: (below, area.x), 180: (right, below), 270: (area.y, right)}
        return display.blit(patch, corners[self._rotation])


class Touches:
    """Turns touches and clicks into presses, for the daemon."""

    def __init__(self, screen: FullScreen, tell: Callable[[Edge], None]) -> None:
        self._screen = screen
        self._tell = tell
        self._present = False
        # What each finger that is down came down on. Sliding it presses nothing else.
        self._held: dict[tuple[str, int], str | None] = {}

    def take(self, news: PointerNews, *, asleep: bool, now: float) -> None:
        if isinstance(news, Pointed):
            self._point(news, asleep)
        elif news.present != self._present:
            self._present, self._screen.arrow = news.present, None
            self._tell(Plugged(Part.USB, news.present, now, SCREEN))

    def _point(self, news: Pointed, asleep: bool) -> None:
        place = (news.x, news.y) if news.is_mouse else self._screen.upright(news.x, news.y)
        self._screen.arrow = place if news.hovers else None
        if news.down and news.finger not in self._held:
            button = WAKING_BUTTON if asleep else self._screen.button_at(place)
            self._held[news.finger] = button
        elif not news.down and news.finger in self._held:
            button = self._held.pop(news.finger)
        else:
            return
        if button:
            self._tell(Worked(Part.USB, news.down, news.at, SCREEN, button))


def _paint_arrow(box: Box) -> Iterator[Item]:
    outline = Shape("M6 6V86L28 66L44 95L58 88L43 60H72Z", WHITE, INK, 8)
    yield place(Drawing(100, 100, (outline,)), box)
