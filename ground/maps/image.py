"""A map as a PNG, to print or to post elsewhere. It is drawn large and then shrunk, which smooths its lines."""

import unicodedata
from functools import cache
from io import BytesIO
from string import ascii_uppercase

from PIL import Image, ImageDraw, ImageFont

from ground.maps.labels import label
from ground.maps.layouts import BLANK, MARKS, DeckLayout, GroundLayout, Layout
from ground.maps.picture import floors_of, partitions
from ground.maps.regions import outlines
from ground.maps.report import headline
from ground.rules.grid import COLUMNS, POSITIONS, SIZE, SQUARES, read_box
from ground.rules.tables import OBJECTIVES, STRUCTURES

SQUARE, SHRINK = 96, 2
LEFT, TOP = 0.9, 2  # the margins, in squares
PAPER, INK, QUIET, ACCENT, GOLD = "#ffffff", "#152036", "#4d5c76", "#05657d", "#f5c665"
GROUNDS = {BLANK: "#ebedd0", "L": "#cbe2a9", "F": "#8fbf86", "H": "#e3cc9c", "W": "#a9d4ef"}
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


def png(name: str, layout: Layout) -> bytes:
    sheet = Sheet(key_rows=4 if isinstance(layout, GroundLayout) else 1)
    sheet.write(0, -1.3, f"{name} · {headline(layout)}", 52, anchor="lm")
    for index, letter in enumerate(COLUMNS):
        sheet.write(index + 0.5, -0.35, letter, colour=QUIET)
        sheet.write(-0.4, index + 0.5, str(index + 1), colour=QUIET)
    if isinstance(layout, GroundLayout):
        _ground(sheet, layout)
    else:
        _deck(sheet, layout)
    file = BytesIO()
    sheet.image.reduce(SHRINK).save(file, "PNG")
    return file.getvalue()


def _ground(sheet: Sheet, ground: GroundLayout) -> None:
    for square, mark in zip(SQUARES, ground.marks, strict=True):
        _terrain(sheet, *POSITIONS[square], mark)
    _lattice(sheet)
    sheet.border(read_box(ground.landing), ACCENT, 8)
    for square, kind in ground.structures.items():
        _structure(sheet, *POSITIONS[square], kind)
    slots = [(column * 5, SIZE + 0.4 + row * 1.1) for row in range(4) for column in range(4)]
    for (x, y), (terrain, mark) in zip(slots, MARKS.items(), strict=False):
        _terrain(sheet, x, y, mark)
        sheet.write(x + 1.2, y + 0.5, terrain.label.capitalize(), anchor="lm")
    x, y = slots[len(MARKS)]
    sheet.pen.rectangle(sheet.at((x, y + 0.1), (x + 1, y + 0.9)), outline=ACCENT, width=8)
    sheet.write(x + 1.2, y + 0.5, f"Landing zone, {ground.landing}", anchor="lm")
    for (x, y), structure in zip(slots[-len(STRUCTURES) :], STRUCTURES.values(), strict=True):
        _structure(sheet, x, y, structure.name)
        sheet.write(x + 1.2, y + 0.5, structure.label.capitalize(), anchor="lm")


def _terrain(sheet: Sheet, x: float, y: float, mark: str) -> None:
    """Each has a shape of its own, so the map can be printed in grey."""
    sheet.fill(x, y, GROUNDS[mark])
    for left, top in ((x + 0.1, y + 0.1), (x + 0.48, y + 0.46)):
        if mark == "L":
            sheet.line("#28502f", 3, (left + 0.2, top + 0.2), (left + 0.2, top + 0.42))
            sheet.pen.ellipse(sheet.at((left + 0.05, top), (left + 0.35, top + 0.3)), "#7fb862", "#28502f", 2)
        elif mark == "F":
            sheet.pen.polygon(sheet.at((left + 0.2, top), (left + 0.4, top + 0.46), (left, top + 0.46)), "#2d6a42")
        elif mark == "H":
            sheet.pen.arc(sheet.at((left, top + 0.08), (left + 0.44, top + 0.6)), 180, 360, "#85662f", 4)
        elif mark == "W":
            sheet.line("#4189bd", 3, *((left + step * 0.1, top + 0.18 + step % 2 * 0.07) for step in range(5)))


def _structure(sheet: Sheet, x: float, y: float, kind: str) -> None:
    if kind in OBJECTIVES:
        fill, ink = GOLD, INK
    elif STRUCTURES[kind].is_gun:
        fill, ink = INK, PAPER
    else:
        fill, ink = PAPER, INK
    sheet.pen.rounded_rectangle(sheet.at((x + 0.07, y + 0.07), (x + 0.93, y + 0.93)), 16, fill, INK, 4)
    sheet.write(x + 0.5, y + 0.5, "".join(word[0] for word in kind.split("-")[:2]).upper(), 42, ink)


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
