"""Remakes the booklet, kit, wiring diagrams, parts lists and files for the case, in hardware/.

python -m hardware.makers [booklet | kit | parts | wiring | case]

It needs the `test` extra. The wiring also needs WireViz (pip) and Graphviz. The case needs
OpenSCAD and a display: with none, put `xvfb-run` in front.
"""

import shutil

from hardware.makers.booklet.book import booklet_pdf
from hardware.makers.case import draw_cases
from hardware.makers.command import run_makers
from hardware.makers.diagrams import draw_sheet, pinout
from hardware.makers.files import BOOKLET, HARDWARE, KITS, ORDER, WIRING
from hardware.makers.full_table import sheets
from hardware.makers.kit import kit_pdf
from hardware.makers.order import order_xlsx
from hardware.makers.parts import parts_page
from pi_controller.devices.wiring import Wiring


def need(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        raise SystemExit(f"Install {' and '.join(missing)} first. See docs/makers.md.")


def make_booklet() -> None:
    BOOKLET.write_bytes(booklet_pdf())


def make_kit() -> None:
    for paper, path in KITS.items():
        path.write_bytes(kit_pdf(paper))


def make_parts() -> None:
    (HARDWARE / "parts.md").write_text(parts_page(), "utf-8")
    ORDER.write_bytes(order_xlsx())


def make_wiring() -> None:
    need("wireviz", "dot")
    every = sheets(Wiring())
    (WIRING / "pinout.svg").write_text(pinout(every), "utf-8")
    for sheet in every:
        source = WIRING / f"{sheet.name}.yml"
        source.write_text(sheet.as_yaml(), "utf-8")
        draw_sheet(source)


def make_case() -> None:
    need("openscad")
    draw_cases()


if __name__ == "__main__":
    run_makers(__doc__, make_booklet, make_kit, make_parts, make_wiring, make_case)
