"""The simulator's window, and the thread that paints it.

The window's own thread only passes input on and copies pixels, so that a slow frame never keeps a
buzz waiting.
"""

import os
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue

import pygame
from msgspec import Struct

from pi_controller.art.geometry import Box
from pi_controller.art.icons import icon
from pi_controller.art.motion import FRAME_SECONDS
from pi_controller.art.raster import render
from pi_controller.art.sprites import Sprite
from pi_controller.art.widgets import GROUND
from pi_controller.screen.canvas import Canvas, Size
from pi_controller.screen.stage import Stage
from pi_controller.sim.frame import frame
from pi_controller.sim.inputs import Inputs
from pi_controller.sim.simulator import Simulator, View

_SHARE_OF_DESKTOP = 0.88
_LARGEST = 1600, 900
# pygame's own wait looks for input a thousand times a second, which costs too much when idle.
_RACING_SECONDS, _CALM_SECONDS = 0.004, 0.025
_VIEW_SECONDS = 0.02


class Window:
    def __init__(self, simulator: Simulator, stage: Stage) -> None:
        # Otherwise the click that brings the window forward is lost, and it may be a buzz.
        os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
        pygame.display.set_caption("pi-controller")
        pygame.display.set_icon(render(icon("castle"), (64, 64)))
        pygame.display.set_mode(_first_size(), pygame.RESIZABLE)
        # A machine with no way to read gamepads still has a keyboard.
        with suppress(pygame.error):
            pygame.joystick.init()
        self._simulator = simulator
        self._inputs = Inputs(simulator)
        self._painter = Painter(stage)
        self._sheet = 0
        self._open = True

    def run(self, going_on: Callable[[], bool]) -> None:
        viewed_at = 0.0
        while self._open and going_on():
            if not self._painter.alive:
                raise RuntimeError("the painter has stopped")
            for event in pygame.event.get():
                self._handle(event)
            now = time.monotonic()
            if now - viewed_at >= _VIEW_SECONDS:
                viewed_at = now
                self._simulator.poll(now)
                self._painter.paint(self._simulator.view(now), _size(), self._sheet)
            self._show_what_is_painted()
            time.sleep(_RACING_SECONDS if self._simulator.racing else _CALM_SECONDS)

    def close(self) -> None:
        self._painter.close()

    def _handle(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.QUIT:
                self._open = False
            case pygame.WINDOWSIZECHANGED:
                self._sheet += 1
            case pygame.WINDOWEXPOSED:
                pygame.display.flip()
            case _:
                self._inputs.handle(event, _size(), time.monotonic())

    def _show_what_is_painted(self) -> None:
        while not self._painter.finished.empty():
            painting = self._painter.finished.get()
            self._inputs.sprites = painting.sprites
            if painting.patches:
                _surface().blits(painting.patches)
                pygame.display.update([area for _, area in painting.patches])


class Painting(Struct, frozen=True):
    """The parts of the window that changed, and the frame that they are parts of."""

    patches: list[tuple[pygame.Surface, pygame.Rect]]
    sprites: Sequence[Sprite]


class Painter:
    """It paints only the latest view that it was asked for."""

    def __init__(self, stage: Stage) -> None:
        self.finished: SimpleQueue[Painting] = SimpleQueue()
        self._stage = stage
        self._wanted: tuple[View, Size, int] | None = None
        self._asked = threading.Event()
        self._thread = threading.Thread(target=self._work, name="painter", daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def paint(self, view: View, size: Size, sheet: int) -> None:
        """A new `sheet` means that the window has lost its pixels, and needs them all again."""
        if self._wanted != (view, size, sheet):
            self._wanted = view, size, sheet
            self._asked.set()

    def close(self) -> None:
        self._wanted = None
        self._asked.set()
        self._thread.join()

    def _work(self) -> None:
        canvas, begun = Canvas((1, 1)), None
        while True:
            self._asked.wait(FRAME_SECONDS if self._stage.moving else None)
            self._asked.clear()
            if (wanted := self._wanted) is None:
                return
            view, size, sheet = wanted
            if begun != (size, sheet):
                canvas, begun = Canvas(size), (size, sheet)
            sprites = frame(view, self._stage, Box(0, 0, *size), time.monotonic())
            areas = canvas.show(sprites, GROUND)
            patches = [(canvas.surface.subsurface(area).copy(), area) for area in areas]
            self.finished.put(Painting(patches, sprites))


def _surface() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface is not None
    return surface


def _size() -> tuple[int, int]:
    return _surface().get_size()


def _first_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = min(1, _SHARE_OF_DESKTOP * min(width / _LARGEST[0], height / _LARGEST[1]))
    return round(_LARGEST[0] * scale), round(_LARGEST[1] * scale)
