"""What passes between the daemon and a screen, whose process so need not load the daemon."""

from msgspec import Struct

from pi_controller.core.controls import Equipment
from pi_controller.core.language import ENGLISH
from pi_controller.sound.utterance import Utterance
from pi_controller.table.scene import Scene


class VideoModeSet(Struct, frozen=True):
    """The screen's process has taken the display, or has given it back to the console."""


class Status(Struct, frozen=True):
    """What a screen shows."""

    scene: Scene
    caption: Utterance | None
    mute: bool
    cannot_save: bool
    equipment: Equipment
    # The code of the one that is being spoken.
    language: str = ENGLISH.code
