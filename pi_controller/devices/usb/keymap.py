"""What a key types, by the layout that the system was given, as in Raspberry Pi Imager.

The kernel reports only a key's place. libxkbcommon is called directly, as its Python binding needs
a compiler.
"""

import logging
import shlex
from pathlib import Path
from typing import Final

from pi_controller.core.errors import INSTALL_AGAIN

log = logging.getLogger(__name__)

SYSTEM_KEYBOARD = Path("/etc/default/keyboard")
PACKAGES: Final = ("libxkbcommon0", "xkb-data")
# In the order of `struct xkb_rule_names`. One that is left out has the library's default.
_NAMES = ("XKBRULES", "XKBMODEL", "XKBLAYOUT", "XKBVARIANT", "XKBOPTIONS")
# XKB's codes are the kernel's, plus this.
_OFFSET = 8
_REPEAT = 2


class Keymap:
    """Making one reads the disk. Raises `OSError` or `ValueError` if there is no such layout."""

    def __init__(self) -> None:
        import ctypes  # At most tables nobody types.

        self._xkb = xkb = ctypes.CDLL("libxkbcommon.so.0")
        for maker in xkb.xkb_context_new, xkb.xkb_keymap_new_from_names, xkb.xkb_state_new:
            maker.restype = ctypes.c_void_p
        chosen = _system_keyboard()
        names = (ctypes.c_char_p * len(_NAMES))(*(chosen.get(n, "").encode() for n in _NAMES))
        context = xkb.xkb_context_new(0)
        keymap = context and xkb.xkb_keymap_new_from_names(ctypes.c_void_p(context), names, 0)
        if not keymap:
            raise ValueError(f"there is no keyboard layout {chosen.get('XKBLAYOUT', 'us')!r}")
        self._state = ctypes.c_void_p(xkb.xkb_state_new(ctypes.c_void_p(keymap)))

    def type(self, code: int, value: int) -> str:
        """It must be given every key's report, so that it knows of Shift and AltGr."""
        if value == _REPEAT:
            return ""
        sign = chr(self._xkb.xkb_state_key_get_utf32(self._state, code + _OFFSET))
        self._xkb.xkb_state_update_key(self._state, code + _OFFSET, value)
        return sign if value and sign.isprintable() else ""


def load_keymap() -> Keymap | None:
    """Without one, the keys are still buttons."""
    try:
        return Keymap()
    except (OSError, ValueError) as error:
        log.warning(
            "Guesses cannot be typed: %s. Check %s. %s", error, SYSTEM_KEYBOARD, INSTALL_AGAIN
        )
        return None


def _system_keyboard() -> dict[str, str]:
    text = SYSTEM_KEYBOARD.read_text("utf-8") if SYSTEM_KEYBOARD.exists() else ""
    settings = (word.partition("=") for word in shlex.split(text, comments=True))
    return {name: value for name, _, value in settings}
