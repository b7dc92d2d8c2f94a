"""QR codes."""

import re
from collections.abc import Iterator

from pi_controller.art.drawing import Drawing, Item, Shape, place
from pi_controller.art.geometry import Box
from pi_controller.art.palette import WHITE
from pi_controller.art.paths import rectangle

_QUIET_MODULES = 4
# Any of the eight masks makes a valid code, and choosing among them takes most of the time.
_MASK = 2


def paint_code(box: Box, text: str) -> Iterator[Item]:
    """One path for all the dark modules, so that no seam shows between them."""
    import segno  # It brings urllib and ssl, 7 MiB, and many screens never show a code.

    # A phone guesses the encoding unless the code names it.
    code = segno.make_qr(text, error="m", mask=_MASK, encoding="utf-8", eci=not text.isascii())
    dark = "".join(
        f"M{run.start()} {y}H{run.end()}V{y + 1}H{run.start()}Z"
        for y, row in enumerate(code.matrix)
        for run in re.finditer(b"\x01+", row)
    )
    yield Shape(rectangle(box, 8), WHITE)
    side = len(code.matrix)
    quiet = box.width * _QUIET_MODULES / (side + 2 * _QUIET_MODULES)
    yield place(Drawing(side, side, (Shape(dark, "#000000"),)), box.inset(quiet))
