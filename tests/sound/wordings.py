"""Every way that the shipped script says a line."""

from functools import cache

from pi_controller.sound.folder import SHIPPED
from pi_controller.sound.narrator import Narrator
from pi_controller.sound.script import Script
from pi_controller.sound.settings import SoundSettings

_narrator = cache(lambda: Narrator(SoundSettings()))


def wordings(line):
    """Fails if any of them cannot be said."""
    narrator = _narrator()
    ways = len(narrator._entry(line).say) or 1
    said = [narrator.render(line, turn) for turn in range(ways)]
    assert all(said), f"{line} cannot be said"
    return said


def lines_written_for(game):
    """Those that only stand in for another are said by the narrator, and not by the game."""
    entries = dict(Script(SHIPPED).entries())
    stand_ins = {other for entry in entries.values() for other in (entry.instead, entry.shorter)}
    return {name for name in entries if name.startswith(f"{game}.")} - stand_ins
