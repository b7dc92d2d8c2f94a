"""Tries the sound card, and asks the kernel why if it will not open."""

import errno
import os
import time
from pathlib import Path

from pi_controller.core.errors import Unavailable
from pi_controller.sound import alsa
from pi_controller.sound.decoding import RATE
from pi_controller.sound.mixer import Mixer
from pi_controller.sound.settings import SoundSettings

# The kernel's ENOTSUPP, which C libraries have no name for. The Pi's HDMI driver gives it when
# nothing on the cable takes sound, and older kernels give ENODEV.
_NOT_SUPPORTED = 524
_NO_TELEVISION = (
    "Nothing that plays sound is plugged into {card}. Connect a television or a monitor with"
    " speakers, and switch it on."
)
_FIXES = {
    errno.EACCES: (
        "This user may not use {card}. Run `sudo usermod -aG audio $USER`, then log in again."
    ),
    errno.EBUSY: "Another program is using {card}. `sudo fuser -v /dev/snd/*` names it; stop it.",
    errno.ENODEV: _NO_TELEVISION,
    _NOT_SUPPORTED: _NO_TELEVISION,
}


def probe(settings: SoundSettings, root: Path = Path("/")) -> str:
    """Opens the card, beeps and names it. Raises `Unavailable` with the cause and the fix."""
    try:
        mixer = Mixer(settings, root)
    except Unavailable as error:
        raise Unavailable(f"{error} {_fix(settings.card, alsa.list_cards(root))}") from error
    try:
        mixer.set_gain(settings.volume_cap / 100)
        time.sleep(mixer.play("beep"))
    finally:
        mixer.close()
    return f"{mixer.card_name or 'The default sound card'} plays at {RATE / 1000} kHz."


def _fix(wanted: str, cards: tuple[alsa.SoundCard, ...]) -> str:
    if not cards:
        return (
            "No sound card is listed. For the MAX98357A, add dtoverlay=max98357a,no-sdmode"
            " to /boot/firmware/config.txt and restart."
        )
    named = alsa.find_cards(wanted, cards) if wanted else ()
    causes = " ".join(filter(None, map(_why_it_will_not_open, named or cards[:1])))
    if named:
        return causes or (
            f"The card is free, so ALSA's set-up is at fault. `speaker-test -c 2 -r {RATE}"
            f" -D {named[0].device}` says more. Look for a mistake in /etc/asound.conf."
        )
    choices = f"Set card under [sound] to one of: {', '.join(card.id for card in cards)}."
    return choices if wanted else f"{causes} {choices}".strip()


def _why_it_will_not_open(card: alsa.SoundCard) -> str | None:
    """ALSA reports several causes as "No such device", so this opens the card's own file."""
    try:
        os.close(os.open(card.path, os.O_WRONLY | os.O_NONBLOCK))
    except OSError as error:
        if error.errno in _FIXES:
            return _FIXES[error.errno].format(card=card.id)
        return f"The kernel refuses {card.id} ({error.strerror}). `sudo dmesg` says more."
    return None
