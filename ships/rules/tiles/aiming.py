"""A plain gunner's aim: at the lane where the tiles that they prize lie shallowest."""

from collections.abc import Callable

from battles.engine.captaincy import whim
from ships.rules.tiles import parts
from ships.rules.tiles.grid import Cell, Side
from ships.rules.tiles.gunnery import DRIFT
from ships.rules.tiles.parts import SOURCES, UNPOWERED, WEAPONS
from ships.rules.tiles.state import Ship

Prize = Callable[[str], int]  # what a tile is worth destroying
FADE = 0.7  # how much less a tile is worth for each point of damage that must land before it
# A reactor counts, besides its blast, for the tiles that it leaves without power.
VITALS = {parts.GUNNERY_CONTROL: 6, parts.ENGINEERING: 5, parts.BRIDGE: 4, parts.REACTOR: 4}


def vitals(part: str) -> int:
    return VITALS.get(part, 1 if part in UNPOWERED else 2)


def weapons(part: str) -> int:
    return 8 if part in WEAPONS else 1


def systems(part: str) -> int:
    """All that needs power counts alike towards a boarding (B2)."""
    return 1 if part in UNPOWERED else 5


def plating(part: str) -> int:
    return 20 if part in (parts.ARMOR, parts.HULL) else 1


def _tile_worth(ship: Ship, cell: Cell, prize: Prize) -> float:
    part = ship.design.tiles[cell]
    if part in SOURCES:
        chain = ship.design.blast([cell], ship.lost)
        lost = [cell, *(cell for _, taken in chain for cell in taken)]
        return sum(prize(ship.design.tiles[cell]) for cell in lost)
    return prize(part)


def lane_worths(ship: Ship, side: Side, prize: Prize) -> list[float]:
    """What there is to gain by digging into each lane: most where a reactor or a power cell lies shallow."""
    worths = []
    for lane in range(ship.design.breadth(side)):
        worth, reach = 0.0, 1.0
        for cell in (cell for cell in ship.design.lane(side, lane) if cell not in ship.lost):
            if ship.design.tiles[cell] == parts.ARMOR and cell not in ship.dented:
                reach *= FADE**0.5
            worth += reach * _tile_worth(ship, cell, prize)
            if (reach := reach * FADE) < FADE**8:
                break
        worths.append(worth)
    return worths


def best_lane(ship: Ship, prize: Prize, temper: int) -> int:
    """For a gun, whose shot may drift."""
    worths = dict(enumerate(lane_worths(ship, ship.facing, prize)))

    def expected(lane: int) -> float:
        fancy = 1 + 0.05 * whim(temper, ship.id, lane)
        return fancy * sum(worths.get(lane + drift, 0) for drift in DRIFT.values())

    return max(worths, key=expected)


def softest_spot(ship: Ship, prize: Prize) -> tuple[Side, int]:
    """For drones, which come from any side and do not drift."""
    spots = ((worth, side, lane) for side in Side for lane, worth in enumerate(lane_worths(ship, side, prize)))
    _, side, lane = max(spots, key=lambda spot: spot[0])
    return side, lane
