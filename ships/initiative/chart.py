"""The plot's geometry: squares as points, and the part of the map that is shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import atan2, degrees
from string import ascii_uppercase

from battles.engine.squares import SIZE, Square
from ships.rules.initiative.armoury import Armoury
from ships.rules.initiative.figures import GUNS, HIGH_G
from ships.rules.initiative.state import Ship

CELL = 30
RULER = 18
LEAST_COLUMNS, LEAST_ROWS = 13, 13
Point = tuple[int, int]


def middle(square: Square) -> Point:
    return square.column * CELL + CELL // 2, square.row * CELL + CELL // 2


def line(squares: Iterable[Square]) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in map(middle, squares))


def patch(squares: Iterable[Square]) -> str:
    """One path that fills these squares."""
    side = CELL - 2
    return "".join(f"M{square.column * CELL + 1} {square.row * CELL + 1}h{side}v{side}h-{side}z" for square in squares)


def box_around(squares: Sequence[Square]) -> str:
    xs, ys = zip(*map(middle, squares), strict=True)
    return f"{min(xs) - CELL} {min(ys) - CELL} {max(xs) - min(xs) + 2 * CELL} {max(ys) - min(ys) + 2 * CELL}"


def bearing(start: Square, end: Square) -> int:
    return round(degrees(atan2(end.row - start.row, end.column - start.column)))


@dataclass(frozen=True)
class Ring:
    """A gun's reach. A diagonal counts as one, so it is square."""

    weapon: str
    x: int
    y: int
    side: int


def rings(armoury: Armoury, ship: Ship, at: Square) -> list[Ring]:
    reaches = {gun: armoury.range(gun) for gun in GUNS if gun in ship.working}
    return [
        Ring(gun, (at.column - reach) * CELL, (at.row - reach) * CELL, (2 * reach + 1) * CELL)
        for gun, reach in reaches.items()
    ]


@dataclass(frozen=True)
class Window:
    """The map is cropped to the action, so that its squares are big enough for a finger."""

    columns: range
    rows: range

    @classmethod
    def around(cls, squares: Sequence[Square]) -> "Window":
        columns, rows = [square.column for square in squares], [square.row for square in squares]
        return cls(_span(columns, LEAST_COLUMNS), _span(rows, LEAST_ROWS))

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.columns.start * CELL, self.rows.start * CELL, len(self.columns) * CELL, len(self.rows) * CELL

    @property
    def view_box(self) -> str:
        x, y, width, height = self.box
        return f"{x - RULER} {y - RULER} {width + RULER + 4} {height + RULER + 4}"

    @property
    def labels(self) -> list[tuple[int, int, str]]:
        left, top, _, _ = self.box
        letters = [(column * CELL + CELL // 2, top - 5, ascii_uppercase[column]) for column in self.columns]
        return letters + [(left - RULER // 2, row * CELL + CELL // 2 + 4, str(row + 1)) for row in self.rows]

    @property
    def grid(self) -> str:
        x, y, width, height = self.box
        down = (f"M{column * CELL} {y}v{height}" for column in range(self.columns.start, self.columns.stop + 1))
        return "".join([*down, *(f"M{x} {row * CELL}h{width}" for row in range(self.rows.start, self.rows.stop + 1))])

    @property
    def edge(self) -> str:
        return f"M0 0h{SIZE * CELL}v{SIZE * CELL}H0z"

    def __str__(self) -> str:
        return f"{Square(self.columns[0], self.rows[0])} to {Square(self.columns[-1], self.rows[-1])}"


def _span(places: list[int], least: int) -> range:
    if not places:
        return range(SIZE)
    first, last = max(0, min(places) - HIGH_G), min(SIZE - 1, max(places) + HIGH_G)
    length = max(least, last - first + 1)
    start = min(max(0, (first + last + 1 - length) // 2), SIZE - length)
    return range(start, start + length)
