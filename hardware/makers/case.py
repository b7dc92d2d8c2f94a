"""Makes everything in hardware/case/made."""

import json
import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from hardware.makers import template
from hardware.makers.engraving import engraving
from hardware.makers.files import CASE, MADE, stamp, stamped
from hardware.makers.layout import FOLDERS, Layout, read_layout
from hardware.makers.underside import underside_map
from pi_controller.art.paper.sheets import POINTS_PER_MM, Paper
from pi_controller.art.pdf import to_pdf
from pi_controller.art.raster import save_png

# Each picture's build, source and part, and its camera: the point looked at, three angles and a
# distance.
PICTURES = {
    "case": ("table", "case", "assembled", "0,0,-75,48,0,20,1150"),
    "inside": ("table", "case", "inside", "0,0,-95,50,0,-25,1200"),
    "cradle": ("table", "cradle", "", "0,0,5,35,0,25,130"),
    "tray": ("table", "tray", "assembled", "86,66,100,68,0,55,820"),
    "morning/case": ("morning", "case", "assembled", "20,0,-65,62,0,145,1150"),
}
_HAIRLINE = 'stroke="red" fill="none" stroke-width="0.1"'


def case_stamp() -> str:
    return stamp(*CASE.glob("*.scad"))


def draw_cases() -> None:
    for build in FOLDERS:
        layout = _lay_out(build)
        for part, panels in layout.sheets:
            sheet = _laser_sheet(build, "case", part, engraving(layout, panels))
            (layout.folder / f"laser-{part}.svg").write_text(sheet, "utf-8")
        save_png(template.picture(layout), layout.folder / "top.png", round(2 * layout.top[0]))
        save_png(underside_map(layout), layout.folder / "underside.png", round(2 * layout.top[0]))
        for paper in Paper:
            pdf = to_pdf(template.pages(layout, paper), "Cardboard template", POINTS_PER_MM)
            (layout.folder / f"template-{paper.value}.pdf").write_bytes(pdf)
    (MADE / "laser-trial.svg").write_text(_laser_sheet("table", "case", "trial"), "utf-8")
    (MADE / "laser-tray.svg").write_text(_laser_sheet("table", "tray", "flat"), "utf-8")
    _openscad("table", "cradle", "", MADE / "cradle.stl", "--export-format=binstl")
    for name, (build, source, part, camera) in PICTURES.items():
        view = f"--camera={camera}", "--imgsize=1600,1100", "--colorscheme=Tomorrow"
        picture = _openscad(build, source, part, MADE / f"{name}.png", *view)
        Image.open(picture).convert("RGB").reduce(2).quantize(128).save(picture, optimize=True)


def _lay_out(build: str) -> Layout:
    echo = _export(build, "case", "layout", "echo")
    facts = dict(json.loads(echo.removeprefix("ECHO: "))) | {"stamp": case_stamp()}
    FOLDERS[build].mkdir(exist_ok=True)
    (FOLDERS[build] / "layout.json").write_text(json.dumps(facts) + "\n")
    return read_layout(build)


def _laser_sheet(build: str, source: str, part: str, names: str = "") -> str:
    outline = re.sub(r'stroke="black"[^/]*', _HAIRLINE, _export(build, source, part, "svg"))
    return stamped(outline.replace("</svg>", f"{names}</svg>"), case_stamp())


def _export(build: str, source: str, part: str, kind: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        return _openscad(build, source, part, Path(folder, f"{part}.{kind}")).read_text()


def _openscad(build: str, source: str, part: str, out: Path, *options: str) -> Path:
    command = ["openscad", "--hardwarnings", "-D", f'build="{build}"', "-D", f'part="{part}"']
    command += ["-o", str(out), *options, str(CASE / f"{source}.scad")]
    done = subprocess.run(command, capture_output=True, text=True)
    # A failed assertion goes into an echo file, and the exit code is still 0.
    said = done.stderr + (out.read_text() if out.suffix == ".echo" and out.exists() else "")
    if done.returncode or "ERROR" in said:
        raise SystemExit(f"OpenSCAD could not make {out.name} from {source}.scad:\n{said}")
    return out
