"""What the reports of tile combat are made from."""

from collections.abc import Iterable

from battles.engine.dice import Dice
from battles.engine.events import Throw
from ships.rules.tiles.armoury import Armoury
from ships.rules.tiles.grid import Cell, cell_name
from ships.rules.tiles.state import Ship


def check(dice: Dice, purpose: str, ship: Ship, target: int, passed: str, failed: str) -> Throw:
    """A d10 at or under the target succeeds (T5)."""
    value = dice.roll(purpose, ship.id, 10)
    return Throw(10, value, passed if value <= target else failed, at_most=target)


def place(ship: Ship, cell: Cell) -> str:
    """A tile, as marks and controls name it to the board."""
    return f"{ship.id}:{cell_name(cell)}"


def lane_place(ship: Ship, side: str, lane: int) -> str:
    return f"{ship.id}:{side}:{lane}"


def listed(armoury: Armoury, ship: Ship, cells: Iterable[Cell]) -> str:
    return ", ".join(f"{armoury.noun(ship.design.tiles[cell])} {cell_name(cell)}" for cell in cells)
