"""Remakes pi_controller/art/assets/icons.json.

    pip install svgelements
    npm pack @iconify-json/fluent-emoji-flat && tar xzf iconify-json-*.tgz
    python -m pi_controller.art.make_icons package/icons.json [NEW_ICON...]

The icons that ship are remade, and any that are named are added.
"""

import io
import json
import sys
from pathlib import Path

import msgspec
import svgelements

from pi_controller.art import paths
from pi_controller.art.drawing import Shape
from pi_controller.art.font import ASSETS
from pi_controller.art.icons import SIZE


def icon_shapes(body: str, size: int) -> list[Shape]:
    svg = f'<svg width="{SIZE}" height="{SIZE}" viewBox="0 0 {size} {size}">{body}</svg>'
    return [
        Shape(
            path_text(abs(svgelements.Path(element))),
            element.fill.hex,
            even_odd=element.values.get("fill-rule") == "evenodd",
        )
        for element in svgelements.SVG.parse(io.StringIO(svg)).elements()
        if isinstance(element, svgelements.Shape) and element.fill.value is not None
    ]


def path_text(path: svgelements.Path) -> str:
    path.approximate_arcs_with_cubics()
    text = ""
    for segment in path:
        command = segment.d(relative=False, smooth=False)[0].upper()
        points = {"Z": [], "M": [segment.end]}.get(command, list(segment)[1:])
        text += command + " ".join(f"{round(n, 1) + 0:g}" for p in points for n in p)
    paths.steps(text)  # Raises on anything that the painters could not draw.
    return text


def write_table(path: Path, table: dict[str, object]) -> None:
    """An entry a line, so that a change reads well in a diff."""
    lines = [msgspec.json.encode({name: table[name]})[1:-1] for name in sorted(table)]
    path.write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")


def main(package: str, *new_icons: str) -> None:
    source = json.loads(Path(package).read_bytes())
    target = ASSETS / "icons.json"
    names = {*json.loads(target.read_bytes()), *new_icons}
    write_table(
        target, {n: icon_shapes(source["icons"][n]["body"], source["width"]) for n in names}
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
