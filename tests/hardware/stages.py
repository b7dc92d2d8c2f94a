"""The full table's stages, read out of its guide."""

import re
from pathlib import Path
from typing import NamedTuple

from hardware.makers.files import HARDWARE


class Stage(NamedTuple):
    number: int
    sheets: list[str]
    settings: Path
    options: list[str]
    checks: list[str]


def _stage(number, text):
    settings, options = re.search(r"doctor --config hardware/(\S+)(.*)", text).groups()
    passes = re.search(r"\*\*Done when\*\*(.*?)`ok`", text, re.DOTALL)[1]
    sheets = re.findall(r"\(wiring/(\d[\w-]+)\.svg\)", text)
    return Stage(number, sheets, HARDWARE / settings, options.split(), passes.split("`")[1::2])


_GUIDE = (HARDWARE / "full-table.md").read_text("utf-8")
STAGES = [
    _stage(int(number), text)
    for number, text in re.findall(r"^## Stage (\d)(.*?)(?=^## |\Z)", _GUIDE, re.M | re.DOTALL)
]


def sheets_up_to(number):
    return [sheet for stage in STAGES[:number] for sheet in stage.sheets]
