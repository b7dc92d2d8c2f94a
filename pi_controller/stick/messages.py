"""What passes between the daemon and the stick's program: one line of JSON each way."""

from pathlib import Path
from typing import Final

from msgspec import Struct

from pi_controller.core.lines import Lines

# In the daemon's runtime folder. It listens on the first, and leaves the others for systemd.
SOCKET: Final = "stick"
TAKE_BACK_FILE: Final = "take-back"
NUMBER_CARDS_FILE: Final = "number-cards"
RUNTIME_FOLDER: Final = Path("/run/pi-controller")

SIZE_LIMIT: Final = 16 * 1024
# How long a question stays open.
PATIENCE_SECONDS: Final = 120


class Request(Struct, frozen=True):
    """With nothing to say, it only asks how the table is."""

    lines: Lines = ()
    question: Lines = ()


class Answer(Struct, frozen=True):
    yes: bool = False
    is_playing: bool = False
    # The settings would not start, so the table runs on earlier ones.
    fell_back: bool = False
