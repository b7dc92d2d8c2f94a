"""Linux's list of sound cards. Their numbers change between boots, so we go by name."""

import os
import re
import sys
from pathlib import Path

from msgspec import Struct

# " 1 [MAX98357A      ]: simple-card - MAX98357A"
_ROW = re.compile(r"^ ?(\d+) \[(\S+) *\]: .*? - (.*)$", re.MULTILINE)


class SoundCard(Struct, frozen=True):
    """`path` is its first device that can play. `node` differs each time it is plugged in."""

    id: str
    name: str
    path: Path
    node: int

    @property
    def device(self) -> str:
        """The card's own definition in ALSA, which for HDMI makes the IEC958 frames it needs.

        `plughw` would go round that, and a desktop's sound server takes over `default`.
        """
        return f"sysdefault:CARD={self.id}"


def list_cards(root: Path) -> tuple[SoundCard, ...]:
    """The cards under a file system's root that can play. Other systems have none."""
    try:
        listing = (root / "proc/asound/cards").read_text(errors="replace")
    except OSError:
        return ()
    cards = []
    for number, card_id, name in _ROW.findall(listing):
        try:
            path = min(root.glob(f"dev/snd/pcmC{number}D*p"))
            node = path.stat().st_ino
        except (OSError, ValueError):
            continue  # A microphone, or a card that is just coming or going.
        cards.append(SoundCard(card_id, name.strip(), path, node))
    return tuple(cards)


def has_nothing_to_open(root: Path) -> bool:
    """Whether SDL would turn to ALSA, and ALSA has no card."""
    uses_alsa = sys.platform == "linux" and os.environ.get("SDL_AUDIODRIVER", "alsa") == "alsa"
    return uses_alsa and not list_cards(root)


def find_cards(wanted: str, cards: tuple[SoundCard, ...]) -> tuple[SoundCard, ...]:
    """A part of a name may fit several, as "hdmi" fits both sockets of a Pi 4 or 5."""
    part = wanted.strip().lower()
    exact = tuple(card for card in cards if card.id.lower() == part)
    return exact or tuple(card for card in cards if part in f"{card.id} {card.name}".lower())
