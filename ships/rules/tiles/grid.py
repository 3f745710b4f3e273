"""Cells, sides and lanes. The bow is at the top, and port on the left."""

from enum import StrEnum
from string import ascii_uppercase

Cell = tuple[int, int]
"""Row and column, from 0, so that cells sort in reading order."""


class Side(StrEnum):
    """In the order of a ship's turning."""

    BOW = "bow"
    STARBOARD = "starboard"
    STERN = "stern"
    PORT = "port"

    @property
    def by_columns(self) -> bool:
        """Whether its lanes are columns, not rows (T7)."""
        return self in (Side.BOW, Side.STERN)

    @property
    def left(self) -> int:
        """One lane to the left, as an attacker sees this side (T8)."""
        return 1 if self in (Side.BOW, Side.STARBOARD) else -1

    def quarters_to(self, other: "Side") -> int:
        apart = abs(list(Side).index(self) - list(Side).index(other))
        return min(apart, 4 - apart)

    def lane_of(self, cell: Cell) -> int:
        return cell[1] if self.by_columns else cell[0]

    def lane_name(self, lane: int) -> str:
        return column_name(lane) if self.by_columns else str(lane + 1)


def column_name(column: int) -> str:
    return ("" if column < 26 else ascii_uppercase[column // 26 - 1]) + ascii_uppercase[column % 26]


def cell_name(cell: Cell) -> str:
    return f"{column_name(cell[1])}{cell[0] + 1}"


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """Adjacent means sharing an edge."""
    row, column = cell
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def spread(side: Side, impact: int, width: int) -> list[int]:
    """Spread order (T13): the impact lane, one right, one left, two right, and so on."""
    return [impact + side.left * ((place + 1) // 2) * (-1 if place % 2 else 1) for place in range(width)]
