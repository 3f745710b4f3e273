"""What a hit does to a ship's tiles (T9 to T13, T17)."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import cycle, islice
from math import isqrt

from ships.rules.tiles import parts
from ships.rules.tiles.armoury import Arm
from ships.rules.tiles.grid import Cell, Side, neighbours, spread
from ships.rules.tiles.parts import SOURCES
from ships.rules.tiles.state import Ship


@dataclass
class Blow:
    """One hit, worked out but not yet landed, so that a braced ship can choose between two (T16)."""

    ship: Ship
    impact: Cell | None
    destroyed: list[Cell] = field(default_factory=list)
    dented: list[Cell] = field(default_factory=list)
    explosions: list[tuple[Cell, list[Cell]]] = field(default_factory=list)

    @property
    def cost(self) -> int:
        return len(self.destroyed) + sum(len(taken) for _, taken in self.explosions)

    def standing(self, cell: Cell) -> bool:
        return cell in self.ship.design.tiles and cell not in self.ship.lost and cell not in self.destroyed

    def front(self, side: Side, lane: int) -> Cell | None:
        return next(filter(self.standing, self.ship.design.lane(side, lane)), None)

    def point(self, cell: Cell | None, through_armor: bool = False) -> None:
        """One point of damage. Armor takes two, and the dent stays."""
        if cell is None:
            return
        whole = cell not in self.ship.dented and cell not in self.dented
        armored = self.ship.design.tiles[cell] == parts.ARMOR and whole and not through_armor
        (self.dented if armored else self.destroyed).append(cell)

    def explode(self) -> "Blow":
        design = self.ship.design
        sources = [cell for cell in self.destroyed if design.tiles[cell] in SOURCES]
        self.explosions = design.blast(sources, self.ship.lost.union(self.destroyed)) if sources else []
        return self

    def land(self) -> None:
        ship = self.ship
        ship.lost = ship.lost.union(self.destroyed, *(taken for _, taken in self.explosions))
        ship.dented = ship.dented.union(self.dented) - ship.lost
        ship.spent |= ship.lost.intersection(ship.design.of(parts.DRONE_BAY))  # T14


def shot(kind: str, arm: Arm, damage: int, ship: Ship, side: Side, lane: int) -> Blow:
    blow = Blow(ship, ship.front(side, lane))
    if blow.impact is None:
        return blow
    width = isqrt(damage - 1) + 1 if kind == "torpedo" else 1
    for item in islice(cycle(spread(side, lane, width)), damage):
        blow.point(blow.front(side, item), through_armor=arm.pierces_armor)
    for _ in range(arm.splash):
        for cell in filter(blow.standing, neighbours(blow.impact)):
            blow.point(cell)
    return blow.explode()


def collision(tiles: int, ship: Ship, lane: int, contact: int) -> Blow:
    """T17."""
    blow, lanes = Blow(ship, ship.front(ship.facing, lane)), spread(ship.facing, lane, contact)
    for struck_lane in lanes * tiles:
        if len(blow.destroyed) < tiles:
            blow.point(blow.front(ship.facing, struck_lane), through_armor=True)
    return blow.explode()


def lesser(rolls: list[int], blow_for: Callable[[int], Blow]) -> tuple[int, Blow]:
    """Which roll costs the ship fewest tiles, the first on a tie; and its blow."""
    return min(enumerate(map(blow_for, rolls)), key=lambda pair: pair[1].cost)
