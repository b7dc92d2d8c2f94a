"""The [whoowasit] section of the settings."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from pi_controller.games.whoowasit.castle import Level


class WhoowasitSettings(Struct, frozen=True):
    # The level, until another is chosen in the menu.
    level: Level = "easy"
    # "guided" follows the pieces and the ghost. "classic" is only the talking chest.
    mode: Literal["guided", "classic"] = "guided"
    # The cat carries any number of foods, so there is no pantry to manage.
    young_child: bool = False
    # Without one, a public table plays quick games, and any other full ones.
    length: Literal["full", "quick"] | None = None
    # A file of changes to the castle, its suspects or its levels.
    castle: Path | None = None


class Sections(Struct, frozen=True):
    whoowasit: WhoowasitSettings = WhoowasitSettings()
