"""The map as the ground games use it. A square is its name, from A1 at the top left to T20."""

import re
from collections.abc import Mapping
from functools import cache
from string import ascii_uppercase

from battles.engine import squares
from battles.engine.errors import Refusal
from battles.engine.grammar import SQUARE
from battles.engine.names import fold, tidy

SIZE = squares.SIZE
COLUMNS = ascii_uppercase[:SIZE]
POSITIONS = squares.SQUARES
SQUARES = tuple(POSITIONS)  # in reading order
INDEX = {square: index for index, square in enumerate(SQUARES)}
STRAIGHT = ((0, -1), (-1, 0), (1, 0), (0, 1))
DIAGONAL = ((-1, -1), (1, -1), (-1, 1), (1, 1))
PAIR = re.compile(rf"({SQUARE.pattern}) ?[-:] ?({SQUARE.pattern})")


def square_at(x: int, y: int) -> str:
    """The square in this column and row, counted from 0; empty if that is off the map."""
    return SQUARES[y * SIZE + x] if 0 <= x < SIZE and 0 <= y < SIZE else ""


def _around(square: str, steps: tuple[tuple[int, int], ...]) -> tuple[str, ...]:
    x, y = POSITIONS[square]
    return tuple(filter(None, (square_at(x + across, y + down) for across, down in steps)))


SIDES = {square: _around(square, STRAIGHT) for square in SQUARES}
NEIGHBOURS = {square: _around(square, STRAIGHT + DIAGONAL) for square in SQUARES}


def distance(one: str, other: str) -> int:
    return POSITIONS[one].distance(POSITIONS[other])


@cache
def distances_from(square: str) -> Mapping[str, int]:
    """For a loop over many squares, where a look-up is several times quicker than `distance`."""
    return {other: distance(square, other) for other in SQUARES}


def crow_flies(one: str, other: str) -> int:
    """The square of the true distance, to choose between squares that the rules find equally near."""
    (x, y), (other_x, other_y) = POSITIONS[one], POSITIONS[other]
    return (x - other_x) ** 2 + (y - other_y) ** 2


def line(one: str, other: str) -> list[str]:
    """The squares that a straight shot crosses, with both of its ends."""
    (x, y), (other_x, other_y), steps = POSITIONS[one], POSITIONS[other], distance(one, other)

    def along(start: int, end: int, step: int) -> int:
        return start + (2 * (end - start) * step + steps) // (2 * steps)

    return [one, *(square_at(along(x, other_x, step), along(y, other_y, step)) for step in range(1, steps + 1))]


def within(centre: str, reach: int) -> list[str]:
    x, y = POSITIONS[centre]
    return _span(max(x - reach, 0), max(y - reach, 0), min(x + reach, SIZE - 1), min(y + reach, SIZE - 1))


def _span(left: int, top: int, right: int, bottom: int) -> list[str]:
    return [SQUARES[y * SIZE + x] for y in range(top, bottom + 1) for x in range(left, right + 1)]


def read_square(typed: str, rule: str = "G1") -> str:
    return typed if typed in POSITIONS else str(squares.read_square(typed, rule))


def read_pair(typed: str, rule: str = "G1") -> tuple[str, str]:
    """Two squares, as in the box `C1:J4` or the door `E3-F3`."""
    found = PAIR.fullmatch(fold(typed))
    if not found:
        raise Refusal(rule, f"“{tidy(typed)[:40]}” is not a pair of squares, such as E3-F3")
    return read_square(found[1].upper(), rule), read_square(found[4].upper(), rule)


def read_box(typed: str, rule: str = "G1") -> list[str]:
    """The squares of a box such as `C1:J4`, by any two opposite corners, or one square alone. In reading order."""
    if not PAIR.fullmatch(fold(typed)):
        return [read_square(typed, rule)]
    (x, y), (other_x, other_y) = (POSITIONS[corner] for corner in read_pair(typed, rule))
    return _span(min(x, other_x), min(y, other_y), max(x, other_x), max(y, other_y))
