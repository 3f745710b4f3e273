"""A map as a PNG, to print or to post elsewhere. It is drawn large and then shrunk, which smooths its lines."""

import unicodedata
from functools import cache
from io import BytesIO
from math import ceil
from string import ascii_uppercase

from PIL import Image, ImageDraw, ImageFont

from ground.maps.labels import label
from ground.maps.layouts import DeckLayout, GroundLayout, Layout
from ground.maps.picture import floors_of, partitions
from ground.maps.regions import outlines
from ground.maps.report import headline
from ground.rules.armoury import STOCK_ARMOURY, Armoury
from ground.rules.grid import COLUMNS, POSITIONS, SIZE, SQUARES, read_box
from ground.rules.tables import GUNS, OBJECTIVES, Look
from ground.rules.wording import capitalised

SQUARE, SHRINK = 96, 2
LEFT, TOP = 0.9, 2  # the margins, in squares
PAPER, INK, QUIET, ACCENT, GOLD = "#ffffff", "#152036", "#4d5c76", "#05657d", "#f5c665"
GROUNDS = {
    Look.CLEAR: "#ebedd0",
    Look.LIGHT_FOREST: "#cbe2a9",
    Look.HEAVY_FOREST: "#8fbf86",
    Look.HILLS: "#e3cc9c",
    Look.WATER: "#a9d4ef",
    Look.SNOW: "#f4f9fe",
    Look.DESERT: "#f7dc8f",
    Look.CITY: "#cfd1d6",
    Look.SWAMP: "#a9c2ab",
    Look.LAVA: "#f0a684",
}
KEY_COLUMNS = 4
CABINS = ("#d5e3f6", "#f3dfd0", "#d3eadb", "#e4dbf4", "#d0e9e7", "#f3d9e7")
FLOORS = dict(zip(ascii_uppercase, (GOLD, "#dfe3ea", *CABINS * 4), strict=True))


class Sheet:
    """Measures in squares, from the corner of A1."""

    def __init__(self, key_rows: int) -> None:
        size = round((SIZE + LEFT + 0.6) * SQUARE), round((SIZE + TOP + 0.6 + key_rows * 1.1) * SQUARE)
        self.image = Image.new("RGB", size, PAPER)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def at(self, *points: tuple[float, float]) -> list[tuple[float, float]]:
        return [((x + LEFT) * SQUARE, (y + TOP) * SQUARE) for x, y in points]

    def line(self, colour: str, width: int, *points: tuple[float, float]) -> None:
        self.pen.line(self.at(*points), colour, width, joint="curve")

    def fill(self, x: float, y: float, colour: str) -> None:
        self.pen.rectangle(self.at((x, y), (x + 1, y + 1)), colour)

    def write(self, x: float, y: float, words: str, size: int = 34, colour: str = INK, anchor: str = "mm") -> None:
        self.pen.text(self.at((x, y))[0], _plain(words), colour, _font(size), anchor)

    def border(self, squares: list[str], colour: str, width: int) -> None:
        for corners in outlines(squares):
            self.line(colour, width, *corners, *corners[:2])


def png(name: str, layout: Layout, armoury: Armoury = STOCK_ARMOURY) -> bytes:
    sheet = Sheet(key_rows=_key_rows(armoury) if isinstance(layout, GroundLayout) else 1)
    sheet.write(0, -1.3, f"{name} · {headline(layout)}", 52, anchor="lm")
    for index, letter in enumerate(COLUMNS):
        sheet.write(index + 0.5, -0.35, letter, colour=QUIET)
        sheet.write(-0.4, index + 0.5, str(index + 1), colour=QUIET)
    if isinstance(layout, GroundLayout):
        _ground(sheet, layout, armoury)
    else:
        _deck(sheet, layout)
    file = BytesIO()
    sheet.image.reduce(SHRINK).save(file, "PNG")
    return file.getvalue()


def _terrain_rows(armoury: Armoury) -> int:
    """Of the key. The landing zone is listed with the terrain."""
    return ceil((len(armoury.terrains) + 1) / KEY_COLUMNS)


def _key_rows(armoury: Armoury) -> int:
    return _terrain_rows(armoury) + ceil(len(armoury.structures) / KEY_COLUMNS)


def _ground(sheet: Sheet, ground: GroundLayout, armoury: Armoury) -> None:
    looks = {terrain.mark: terrain.look for terrain in armoury.terrains.values()}
    for square, mark in zip(SQUARES, ground.marks_in(armoury), strict=True):
        _terrain(sheet, *POSITIONS[square], looks[mark])
    _lattice(sheet)
    sheet.border(read_box(ground.landing), ACCENT, 8)
    for square, kind in ground.structures.items():
        _structure(sheet, *POSITIONS[square], kind, armoury)
    _key(sheet, ground, armoury)


def _key(sheet: Sheet, ground: GroundLayout, armoury: Armoury) -> None:
    slots = [(column * 5, SIZE + 0.4 + row * 1.1) for row in range(_key_rows(armoury)) for column in range(KEY_COLUMNS)]
    for (x, y), terrain in zip(slots, armoury.terrains.values(), strict=False):
        _terrain(sheet, x, y, terrain.look)
        _caption(sheet, x, y, terrain.name)
    x, y = slots[len(armoury.terrains)]
    sheet.pen.rectangle(sheet.at((x, y + 0.1), (x + 1, y + 0.9)), outline=ACCENT, width=8)
    sheet.write(x + 1.2, y + 0.5, f"Landing zone, {ground.landing}", anchor="lm")
    for (x, y), (key, structure) in zip(slots[-len(armoury.structures) :], armoury.structures.items(), strict=True):
        _structure(sheet, x, y, key, armoury)
        _caption(sheet, x, y, structure.name)


def _caption(sheet: Sheet, x: float, y: float, name: str) -> None:
    """A long name is set smaller, to fit its column."""
    sheet.write(x + 1.2, y + 0.5, capitalised(name), min(34, 680 // len(name)), anchor="lm")


def _terrain(sheet: Sheet, x: float, y: float, look: Look) -> None:
    sheet.fill(x, y, GROUNDS[look])
    _motif(sheet, x + 0.1, y + 0.1, look)
    _motif(sheet, x + 0.48, y + 0.46, look)


def _motif(sheet: Sheet, left: float, top: float, look: Look) -> None:
    """Each has a shape of its own, so the map can be printed in grey."""
    match look:
        case Look.LIGHT_FOREST:
            sheet.line("#28502f", 3, (left + 0.2, top + 0.2), (left + 0.2, top + 0.42))
            sheet.pen.ellipse(sheet.at((left + 0.05, top), (left + 0.35, top + 0.3)), "#7fb862", "#28502f", 2)
        case Look.HEAVY_FOREST:
            sheet.pen.polygon(sheet.at((left + 0.2, top), (left + 0.4, top + 0.46), (left, top + 0.46)), "#2d6a42")
        case Look.HILLS:
            sheet.pen.arc(sheet.at((left, top + 0.08), (left + 0.44, top + 0.6)), 180, 360, "#85662f", 4)
        case Look.WATER:
            sheet.line("#4189bd", 3, *((left + step * 0.1, top + 0.18 + step % 2 * 0.07) for step in range(5)))
        case Look.SNOW:
            for across, down in ((0, 0.16), (0.14, 0.08), (0.14, -0.08)):
                sheet.line(
                    "#6f97bd", 3, (left + 0.2 - across, top + 0.2 - down), (left + 0.2 + across, top + 0.2 + down)
                )
        case Look.DESERT:
            for across, down in ((0.05, 0.3), (0.2, 0.1), (0.35, 0.3)):
                sheet.pen.circle(sheet.at((left + across, top + down))[0], 3, "#a87722")
        case Look.CITY:
            sheet.pen.rectangle(sheet.at((left + 0.03, top), (left + 0.33, top + 0.36)), "#9da3ae", "#4c5361", 3)
        case Look.SWAMP:
            sheet.line("#35563f", 3, (left, top + 0.34), (left + 0.4, top + 0.34))
            for tip in (0.06, 0.2, 0.34):
                sheet.line("#35563f", 3, (left + 0.2, top + 0.34), (left + tip, top + 0.08))
        case Look.LAVA:
            sheet.line("#a8300f", 5, *((left + 0.12 + step % 2 * 0.14, top + step * 0.12) for step in range(4)))


def _structure(sheet: Sheet, x: float, y: float, kind: str, armoury: Armoury) -> None:
    if kind in OBJECTIVES:
        fill, ink = GOLD, INK
    elif kind in GUNS:
        fill, ink = INK, PAPER
    else:
        fill, ink = PAPER, INK
    words = armoury.structures[kind].name.replace("-", " ").split()
    sheet.pen.rounded_rectangle(sheet.at((x + 0.07, y + 0.07), (x + 0.93, y + 0.93)), 16, fill, INK, 4)
    sheet.write(x + 0.5, y + 0.5, "".join(word[0] for word in words[:2]).upper(), 42, ink)


def _lattice(sheet: Sheet) -> None:
    for at in range(SIZE + 1):
        sheet.line("#00000024", 2, (at, 0), (at, SIZE))
        sheet.line("#00000024", 2, (0, at), (SIZE, at))


def _deck(sheet: Sheet, deck: DeckLayout) -> None:
    for square, room in deck.plan.rooms.items():
        sheet.fill(*POSITIONS[square], FLOORS[deck.letters[room]])
    _lattice(sheet)
    for (x, y), upright, is_door in partitions(deck.plan):
        _partition(sheet, x, y, upright, is_door)
    sheet.border(list(deck.plan.rooms), INK, 12)
    for room, squares in floors_of(deck.plan).items():
        fit = label(room, frozenset(squares))
        tag = Image.new("L", (SIZE * SQUARE, SQUARE))
        words = _plain("\n".join(fit.lines))
        ImageDraw.Draw(tag).text((tag.width / 2, SQUARE / 2), words, 255, _font(36), "mm", align="center")
        tag = tag.rotate(90, expand=True) if fit.upright else tag
        ((left, top),) = sheet.at((fit.x, fit.y))
        sheet.image.paste(INK, (round(left - tag.width / 2), round(top - tag.height / 2)), tag)
    for x, words, is_door in ((0, "Wall", False), (4, "Door", True)):
        _partition(sheet, x, SIZE + 0.9, False, is_door)
        sheet.write(x + 1.2, SIZE + 0.9, words, anchor="lm")


def _partition(sheet: Sheet, x: float, y: float, upright: bool, is_door: bool) -> None:
    for start, end in ((0, 0.22), (0.78, 1)) if is_door else ((-0.03, 1.03),):
        ends = [(x, y + along) if upright else (x + along, y) for along in (start, end)]
        sheet.line(ACCENT if is_door else QUIET, 18 if is_door else 8, *ends)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _plain(words: str) -> str:
    """Pillow's own font has no accents, and would draw a box for the whole letter."""
    return "".join(part for part in unicodedata.normalize("NFD", words) if not unicodedata.combining(part))
