"""Puts each seat's handset into words, so that the server needs no script and no settings."""

from collections.abc import Mapping

from pi_controller.core.controls import BUZZERS, number_on
from pi_controller.language import labels_for
from pi_controller.phones.messages import Page, PageKey, Show, Words
from pi_controller.settings import Settings
from pi_controller.sound.narrator import Narrator
from pi_controller.table.handsets import Handset, Key, Role
from pi_controller.table.scene import Scene

_PAGE_LABELS = (
    *("choose_a_colour", "your_name", "playing", "taken", "is_it_you", "ask_for_the_menu"),
    *("wait_for_the_card", "change_colour", "watch", "the_answer"),
    *("type_a_guess", "send", "not_it"),
    *("connecting", "scan_again", "full", "elsewhere", "play_here"),
)


class Wording:
    def __init__(self, settings: Settings, narrator: Narrator) -> None:
        self._narrator = narrator
        self._labels = labels_for(settings, narrator.language.code)

    def words(self) -> Words:
        buttons = {button: self._labels.button(button) for button in (*BUZZERS, "yes", "no")}
        own = {name: self._labels(f"phones.{name}") for name in _PAGE_LABELS}
        return Words(self._narrator.language.code, buttons | own)

    def show(self, scene: Scene, handsets: Mapping[str, Handset]) -> Show:
        phones = scene.phones
        assert phones is not None
        pages = {seat: self._page(each, phones.names) for seat, each in handsets.items()}
        is_open = scene.is_open_to_phones
        return Show(pages, phones.playing, is_open, phones.is_mid_game, scene.confidants)

    def _page(self, handset: Handset, names: Mapping[str, str]) -> Page:
        keys = tuple(
            PageKey(
                key.button,
                key.question,
                key.role.value,
                self._label(key, names),
                _picture(key),
                key.marked,
            )
            for key in handset.keys
        )
        prompt = self._narrator.read(handset.prompt)
        return Page(prompt, keys, handset.guess, handset.answer, handset.wrong_guesses)

    def _label(self, key: Key, names: Mapping[str, str]) -> str:
        match key.role:
            case Role.JOIN if key.marked:
                return self._labels("phones.joined")
            case Role.BUZZ if key.marked:
                return self._labels("phones.buzzed")
            case Role.JOIN | Role.ROLL | Role.BUZZ | Role.WAKE | Role.START:
                return self._labels(f"phones.{key.role.value}")
            case Role.SKIP:
                return self._labels("screen.skip")
        if key.deed and not _is_its_own_name(key):
            return self._narrator.read((key.deed,)).removesuffix(".")
        return names.get(key.button) or self._labels.button(key.button)


def _is_its_own_name(key: Key) -> bool:
    """As "Go to the kitchen" is. A room's button that is not may be a number, a food or a game."""
    return key.deed is None or key.button in key.deed.values.values()


def _picture(key: Key) -> str:
    if key.role is Role.ROLL:
        return "pictures/die.svg"
    if key.role is Role.WAKE:
        return "pictures/next.svg"
    if key.deed and (number := number_on(key.button)) and not _is_its_own_name(key):
        return f"pictures/{number}.svg?of={key.game or ''.join(key.deed.values.values())}"
    return f"pictures/{key.button}.svg"
