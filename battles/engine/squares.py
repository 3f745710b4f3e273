"""The map of the initiative, ground and deck games: 20 × 20 squares, on which a diagonal counts as one."""

from string import ascii_uppercase
from typing import NamedTuple

from battles.engine.errors import Refusal
from battles.engine.grammar import SQUARE
from battles.engine.names import fold, tidy

SIZE = 20


class Square(NamedTuple):
    """Counted from 0, at the top left."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{ascii_uppercase[self.column]}{self.row + 1}"

    @property
    def on_edge(self) -> bool:
        return not {self.column, self.row}.isdisjoint({0, SIZE - 1})

    def distance(self, other: "Square") -> int:
        return max(abs(self.column - other.column), abs(self.row - other.row))

    def toward(self, other: "Square") -> "Square":
        """One step, diagonally first (I6, I7)."""
        return Square(self.column + _sign(other.column - self.column), self.row + _sign(other.row - self.row))

    def away_from(self, other: "Square") -> "Square":
        """One step, sliding along an edge (I6)."""
        column, row = self.column + _sign(self.column - other.column), self.row + _sign(self.row - other.row)
        return Square(min(max(column, 0), SIZE - 1), min(max(row, 0), SIZE - 1))

    def within(self, reach: int) -> list["Square"]:
        """In reading order, this one included."""
        columns, rows = (range(max(0, middle - reach), min(SIZE, middle + reach + 1)) for middle in self)
        return [Square(column, row) for row in rows for column in columns]


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


SQUARES = {str(square): square for square in Square(0, 0).within(SIZE)}  # by name, in reading order


def read_square(typed: str, rule: str) -> Square:
    """As people type it (C1)."""
    if typed in SQUARES:
        return SQUARES[typed]
    found = SQUARE.fullmatch(fold(typed))
    name = f"{found[1].upper()}{int(found[2])}" if found else ""
    if name not in SQUARES:
        raise Refusal(rule, f"“{tidy(typed)[:40]}” is not a square of the map, which runs from A1 to T20")
    return SQUARES[name]
