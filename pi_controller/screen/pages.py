"""What the screen shows when no game has it: the menu, the invitation, and sleep."""

import math
from collections.abc import Callable, Iterator

from pi_controller.art.buttons import button_face
from pi_controller.art.drawing import Anchor, Item, place
from pi_controller.art.geometry import Box
from pi_controller.art.icons import icon
from pi_controller.art.layout import columns, rows, square
from pi_controller.art.palette import CREAM, GOLD, SOFT_INK, WHITE, ink_on
from pi_controller.art.players import pawn
from pi_controller.art.sprites import Sprite, painted, picture
from pi_controller.art.widgets import PALE, banner, paint_plate, plate, words
from pi_controller.core.controls import BUZZERS, Glow
from pi_controller.core.labels import Labels
from pi_controller.core.lines import Lines, say
from pi_controller.games.plain.art.poster import Poster, poster
from pi_controller.games.registry import GAMES
from pi_controller.table.scene import Scene

_ROWS = 5
_MOST_POSTERS = 4
# The button that a click on an idle screen stands for.
WAKING_BUTTON = "repeat"


class Pages:
    def __init__(self, labels: Labels, read: Callable[[Lines], str]) -> None:
        """`read` gives the words of spoken lines."""
        self._labels = labels
        self._read = read
        self._posters = {game: GAMES[game].part(poster)(labels.title(game)) for game in GAMES}

    def menu(self, scene: Scene, box: Box) -> Iterator[Sprite]:
        if 0 < len(scene.games) <= _MOST_POSTERS:
            cells = box.cells(len(scene.games), 1)
            for (button, game), cell in zip(scene.games.items(), cells, strict=True):
                yield from self._poster(cell.inset(8), game, button)
            return
        if seats := [seat for seat in BUZZERS if seat in scene.lamps]:
            crowd, box = rows(box, 130, None)
            yield from _line_up(crowd, [each for each in seats if scene.lamps[each] is Glow.BLINK])
        across = 1 if len(scene.entries) <= _ROWS else 2
        down = max(1, math.ceil(len(scene.entries) / across))
        area = Box.centred(box.centre, min(box.width, 900 * across), min(box.height, 130 * down))
        cells = [cell for column in area.cells(across, 1) for cell in column.cells(1, down)]
        for (button, line), cell in zip(scene.entries.items(), cells, strict=False):
            in_force = button in scene.in_force
            yield from self._entry(cell.inset(6), button, self._read((line,)), in_force)

    def invitation(self, scene: Scene, box: Box) -> Iterator[Sprite]:
        """The pawn whose buzzer is lit jumps."""
        posters, call, crowd = rows(box, None, 80, 130)
        games = list(self._posters)[:_MOST_POSTERS]
        for game, cell in zip(games, posters.cells(len(games), 1), strict=True):
            yield from self._poster(cell.inset(8), game, None)
        yield words(call, self._labels("screen.come_and_play"), 64, GOLD)
        cells = Box.centred(crowd.centre, 720, crowd.height).cells(len(BUZZERS), 1)
        for seat, cell in zip(BUZZERS, cells, strict=True):
            top = cell.y if seat in scene.lamps else cell.y + 26
            yield picture(Box(cell.x, top, cell.width, cell.height - 26), pawn, seat)

    def notice(self, box: Box, label: str, icon_name: str) -> Iterator[Sprite]:
        yield banner(Box.centred(box.centre, 620, 340), self._labels(label), icon_name)

    def asleep(self, box: Box) -> Iterator[Sprite]:
        line = Box.centred(box.centre, 700, 50)
        yield words(line, self._labels("screen.wake_me"), 36, PALE).aimed(WAKING_BUTTON)

    def _entry(self, box: Box, button: str, text: str, in_force: bool) -> Iterator[Sprite]:
        widths = box.height - 16, None, 110 if in_force else 0
        face, middle, mark = columns(box.inset(12, 8), *widths)
        yield plate(box, WHITE if in_force else CREAM, GOLD if in_force else None).aimed(button)
        yield picture(face, button_face, button, self._labels.button(button))
        yield words(middle, text.removesuffix("."), 38, anchor=Anchor.START)
        if in_force:
            yield words(mark, self._labels("screen.chosen"), 30, SOFT_INK)

    def _poster(self, box: Box, game: str, button: str | None) -> Iterator[Sprite]:
        foot = Box(box.x + 24, box.bottom - 144, box.width - 48, 124)
        yield painted(box, _paint_poster, self._posters[game]).aimed(button or WAKING_BUTTON)
        if button:
            face, foot = columns(foot, min(foot.height, foot.width / 4), None)
            yield picture(face, button_face, button)
        yield words(foot, self._pitch(game), 34, ink_on(self._posters[game].colour))

    def _pitch(self, game: str) -> str:
        name = f"{game}.pitch"
        return (
            self._labels(name)
            if name in self._labels
            else self._read((say(f"table.title_{game}"),))
        )


def _line_up(box: Box, marked: list[str]) -> Iterator[Sprite]:
    """A pawn that is not marked stands back, and is faint."""
    cells = Box.centred(box.centre, 720, box.height).cells(len(BUZZERS), 1)
    for seat, cell in zip(BUZZERS, cells, strict=True):
        shown = picture(cell if seat in marked else cell.inset(26), pawn, seat).aimed(seat)
        yield shown if seat in marked else shown.faded(0.4)


def _paint_poster(box: Box, look: Poster) -> Iterator[Item]:
    title, icons, _ = rows(box.inset(24), 130, None, 120)
    side = min(130, icons.width / 4)
    yield from paint_plate(box, look.colour)
    yield look.logo(title)
    for name, cell in zip(look.icons, columns(icons, side, None, side), strict=True):
        yield place(icon(name), square(cell))
