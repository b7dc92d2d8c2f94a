"""Lays a status out as a frame. It is given nothing that the players may not know."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain
from typing import Any

from pi_controller.art.drawing import Item, Shape
from pi_controller.art.font import missing
from pi_controller.art.geometry import Box
from pi_controller.art.layout import GAP, columns, rows, stretched
from pi_controller.art.motion import Motion
from pi_controller.art.palette import INK, ORANGE
from pi_controller.art.paths import rectangle
from pi_controller.art.sprites import Sprite, fitted, painted
from pi_controller.art.widgets import GROUND
from pi_controller.core.chance import Chance
from pi_controller.core.controls import Equipment
from pi_controller.core.errors import BadInput
from pi_controller.core.labels import Labels
from pi_controller.daemon.status import Status
from pi_controller.games.interface import Moment, Public
from pi_controller.games.plain.screen import Screen
from pi_controller.games.plain.settings import Sections
from pi_controller.games.registry import GAMES, Games
from pi_controller.language import labels_for, narrator_for
from pi_controller.screen import phones
from pi_controller.screen.bar import BAR_HEIGHT, button_bar, every_button, needs_a_bar
from pi_controller.screen.captions import Captions
from pi_controller.screen.marks import Hands, Host
from pi_controller.screen.pages import Pages
from pi_controller.settings import Settings
from pi_controller.sound.narrator import Narrator
from pi_controller.table.scene import Mode, Scene

# Everything is laid out in these units, and then scaled to the screen.
SMALLEST = Box(0, 0, 1200, 720)
_CAPTIONS_HEIGHT = 140


class Stage:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._motion = Motion()
        self._made_from: object = None
        self._frame: list[Sprite] = []
        self._take_up(narrator_for(settings))

    def follow(self, status: Status) -> None:
        """Changes to the language that the table is speaking."""
        if status.language != self._narrator.language.code:
            self._take_up(self._narrator.speaking(status.language))

    def _take_up(self, narrator: Narrator) -> None:
        settings, aids = self._settings, self._settings.screen.memory_aids
        self._narrator = narrator
        self.labels = labels_for(settings, narrator.language.code)
        self._captions = Captions(narrator, self.labels, linger=aids)
        self._pages = Pages(self.labels, self._captions.read)
        self.screens: dict[str, Screen[Any]] = {}
        for game, folder in GAMES.items():
            self.screens[game] = folder.part(Screen)(
                folder.sections(settings), self.labels, self._motion, memory_aids=aids
            )
        self._plain: Screen[Any] = Screen(Sections(), self.labels, self._motion, memory_aids=aids)

    @property
    def moving(self) -> bool:
        """Whether the next frame will differ, even if the status does not."""
        return self._motion.moving

    def frame(
        self,
        status: Status,
        box: Box,
        now: float,
        bots: tuple[str, ...] = (),
        host: Host = Host.TELEVISION,
    ) -> list[Sprite]:
        if self.moving or self._made_from != (status, box, bots, host):
            self._made_from = status, box, bots, host
            self.follow(status)
            self._motion.start_frame(now)
            self._frame = _scaled(box, lambda inside: self._lay_out(status, inside, bots, host))
        return self._frame

    def coming(self, status: Status, box: Box) -> Iterator[list[Sprite]]:
        """What the games may soon have to show, a moment at a time."""
        for moment in self._next_moments(status.scene):
            with self._motion.rehearsing():
                sprites = _scaled(box, partial(self._rehearse, moment, status.equipment))
            yield sprites

    def _next_moments(self, scene: Scene) -> Iterator[Moment[Any]]:
        if scene.mode is Mode.PLAY and scene.public:
            yield from self._screen_for(scene.public).next_moments(scene.moment())
        elif scene.mode is Mode.MENU:
            if scene.public:
                yield scene.moment()
            for name in scene.games.values():
                # A game's own file may have gone since the daemon read it.
                with suppress(BadInput):
                    yield self._opening_of(name)

    def _rehearse(self, moment: Moment[Any], equipment: Equipment, box: Box) -> Iterator[Sprite]:
        above, _, _ = _bands(box, with_bar=needs_a_bar(equipment, Host.TELEVISION))
        return self._screen_for(moment.public).sprites(moment, above)

    def _opening_of(self, name: str) -> Moment[Any]:
        game, is_public = self._games[name], self._settings.table.kiosk
        choices = {option.name: option.unchosen(is_public) for option in game.options}
        return Moment(public=game.view(game.new(Chance(0), choices, None).state).public)

    def _screen_for(self, public: Public) -> Screen[Any]:
        return self.screens.get(public.game, self._plain)

    @cached_property
    def _games(self) -> Games:
        return Games(self._settings)

    def _lay_out(
        self, status: Status, box: Box, bots: tuple[str, ...], host: Host
    ) -> Iterator[Sprite]:
        scene = status.scene
        if scene.public is None or scene.public.waiting == "join":
            self._motion.forget()
        labels = self._named(scene)
        if scene.mode is Mode.STANDBY:
            yield from _with_the_code(scene, labels, self._pages.asleep(box), box)
            return
        hands, inviting = (
            Hands(scene, status.equipment, labels, host),
            scene.mode is Mode.ATTRACT,
        )
        above, foot, bar = _bands(
            box,
            with_bar=needs_a_bar(status.equipment, host) and scene.mode in (Mode.PLAY, Mode.MENU),
            with_captions=not inviting or status.caption is not None,
            question_first=scene.mode is Mode.MENU,
        )
        if bar is not None:
            yield from button_bar(hands, self._captions.read, bar)
        sprites = list(_with_the_code(scene, labels, self._picture(hands, above, bots), above))
        yield from sprites
        if picked := [
            sprite.box for sprite in sprites if scene.picked and sprite.target == scene.picked
        ]:
            yield painted(max(picked, key=lambda box: box.width * box.height), _paint_ring)
        if foot.height:
            yield from self._captions.sprites(status, foot)

    def _named(self, scene: Scene) -> Labels:
        """Calls players by the names from their phones, if the font has the letters."""
        names = scene.phones.names.items() if scene.phones else ()
        labels = self.labels.naming({at: name for at, name in names if name and not missing(name)})
        for screen in self.screens.values():
            screen.labels = labels
        return labels

    def _picture(self, hands: Hands, box: Box, bots: tuple[str, ...]) -> Iterator[Sprite]:
        scene = hands.scene
        match scene.mode:
            case Mode.PLAY if scene.public:
                return self._screen_for(scene.public).sprites(scene.moment(bots), box)
            case Mode.MENU:
                return self._pages.menu(hands, box)
            case Mode.ATTRACT:
                return self._pages.invitation(scene, box)
            case Mode.OFF:
                return self._pages.notice(box, "screen.goodbye", "crescent-moon")
        if buttons := every_button(hands, self._captions.read, box):
            return iter(buttons)
        return self._pages.notice(box, "screen.follow_the_lamps", "light-bulb")


def _with_the_code(
    scene: Scene, labels: Labels, picture: Iterator[Sprite], box: Box
) -> Iterator[Sprite]:
    """The picture shrinks to make room, so that no game or page need know of phones."""
    if not (scene.phones and scene.is_open_to_phones):
        return picture
    rest, side = columns(box, None, phones.WIDTH)
    # It may stand there all night, and a bright one would mark the screen.
    opacity = 0.45 if scene.mode is Mode.STANDBY else 1
    code = (each.faded(opacity) for each in phones.beside_the_picture(scene.phones, labels, side))
    return chain(fitted(picture, box, rest), code)


def _bands(
    box: Box, *, with_bar: bool, with_captions: bool = True, question_first: bool = False
) -> tuple[Box, Box, Box | None]:
    """The places of the game or page, the captions and the button bar."""
    bar = None
    if with_bar:
        box, bar = rows(box, None, BAR_HEIGHT)
    if question_first:
        captions, picture = rows(box, _CAPTIONS_HEIGHT, None)
    else:
        picture, captions = rows(box, None, _CAPTIONS_HEIGHT if with_captions else 0)
    return picture, captions, bar


def _scaled(box: Box, lay_out: Callable[[Box], Iterator[Sprite]]) -> list[Sprite]:
    whole = stretched(SMALLEST, towards=box)
    return fitted(lay_out(whole.inset(GAP)), whole, box)


def _paint_ring(box: Box) -> Iterator[Item]:
    for colour, width in (INK, 14), (ORANGE, 9):
        yield Shape(rectangle(box.inset(7), 14), stroke=colour, width=width)


def ground(scene: Scene) -> str:
    return "#000000" if scene.mode is Mode.STANDBY else GROUND
