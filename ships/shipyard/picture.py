"""Designs drawn as SVG."""

from functools import lru_cache

from markupsafe import Markup

from battles.lib.macros import macro
from ships.rules.tiles import parts
from ships.rules.tiles.design import Design
from ships.rules.tiles.grid import column_name
from ships.shipyard.report import Report

DRAWING = "ships/shipyard/drawing.html"
TILE = 32
LEAST_SPAN = 6  # in tiles, so that a fighter is not drawn as large as a dreadnought
ICON_SPAN = 20  # past this, a thumbnail's icons would be specks


@lru_cache(maxsize=256)
def thumbnail(design: Design) -> Markup:
    icons = max(design.width, design.height) <= ICON_SPAN
    return macro(DRAWING, "blueprint")(box(design, margin=0), _layers(design, icons))


def blueprint(report: Report) -> Markup:
    """With rulers, the weapons' arrows and the faults."""
    design = report.design
    return macro(DRAWING, "blueprint")(
        box(design, margin=1),
        _layers(design, icons=True),
        is_described=True,
        marked=[(tile.cell[1] * TILE, tile.cell[0] * TILE, tile) for tile in report.tiles.values() if tile.notes],
        columns=[(column * TILE, column_name(column)) for column in range(design.width)],
        rows=[(row * TILE, row + 1) for row in range(design.height)],
    )


def box(design: Design, margin: int) -> str:
    width, height = (max(span + 2 * margin, LEAST_SPAN) for span in (design.width, design.height))
    left, top = (design.width - width) * TILE // 2, (design.height - height) * TILE // 2
    return f"{left} {top} {width * TILE} {height * TILE}"


def _layers(design: Design, icons: bool) -> list[tuple[str, str, list[tuple[int, int]]]]:
    """For each component: one path for all its plates, and the corners of its icons."""
    layers = []
    for part in parts.LETTERS:
        if corners := [(column * TILE, row * TILE) for row, column in design.of(part)]:
            plates = "".join(f"M{x + 4} {y + 1}h24l3 3v24l-3 3h-24l-3-3v-24z" for x, y in corners)
            layers.append((part, plates, [(x + 6, y + 6) for x, y in corners if icons]))
    return layers
