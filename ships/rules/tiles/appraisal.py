"""How the computer crew sizes up ships, their sides and their lanes."""

from msgspec.structs import replace

from battles.engine.captaincy import whim
from ships.rules.tiles.design import Weapon
from ships.rules.tiles.ending import breaking_point
from ships.rules.tiles.engineering import attempts, repairable
from ships.rules.tiles.grid import Cell, Side
from ships.rules.tiles.gunnery import DRIFT, MISSILES_A_POD
from ships.rules.tiles.parts import SOURCES, UNPOWERED, Part
from ships.rules.tiles.state import Ship, TileState

SPLASH = 2  # the tiles that a missile usually takes
FADE = 0.7  # how much less a tile is worth for each point of damage that must land before it
PRIZED = {Part.GUNNERY_CONTROL: 6, Part.ENGINEERING: 5, Part.BRIDGE: 4}
A_REACTOR = 4  # besides its blast: the tiles that it leaves without power
WORTH_A_TURN = 2  # a turn costs the lock, and the bow has the armor: it must more than double the ship's fire


def punch(ship: Ship, weapon: Weapon, side: Side) -> int:
    return ship.damage(weapon, side) * (MISSILES_A_POD * SPLASH if weapon.part is Part.MISSILE_POD else 1)


def battery(ship: Ship, side: Side) -> list[Weapon]:
    """The weapons that can fire to a side in one round, heaviest first."""
    bearing = [weapon for weapon in ship.design.weapons if ship.damage(weapon, side)]
    bearing.sort(key=lambda weapon: -punch(ship, weapon, side))
    return bearing if ship.working(Part.GUNNERY_CONTROL) else bearing[:1]


def broadside(ship: Ship, side: Side) -> int:
    return sum(punch(ship, weapon, side) for weapon in battery(ship, side))


def next_facing(ship: Ship) -> Side:
    """The side to show next: a quarter turn towards a much better one, or else the one that it shows."""
    fire = {side: broadside(ship, side) for side in Side}
    best = max(Side, key=lambda side: fire[side] / (1 + (ship.facing.quarters_to(side) == 2)))
    if fire[best] <= WORTH_A_TURN * fire[ship.facing] or not ship.working(Part.ENGINE):
        return ship.facing
    on_the_way = [side for side in Side if ship.facing.quarters_to(side) == 1 and side.quarters_to(best) < 2]
    return max(on_the_way, key=fire.__getitem__)


def staying_power(ship: Ship) -> int:
    return max(1, breaking_point(ship) - len(ship.lost))


def is_beaten(battle: TileState, ship: Ship) -> bool:
    """Whether it could never attack again, even if every repair that it may still try were to succeed."""
    mended = replace(ship, lost=ship.lost.difference(repairable(ship, battle.options) if attempts(ship) else ()))
    drones = (mended.drones or mended.loaded_bays) and mended.working(Part.COMPUTER_CORE)
    sides = list(Side) if mended.working(Part.ENGINE) else [ship.facing]
    return not (drones or battle.fighters(ship) or any(battery(mended, side) for side in sides))


def ranked_enemies(battle: TileState, side: str, temper: int) -> list[Ship]:
    """The most fire for the fewest tiles comes first. A carrier's fighters fall with it, so they come last.

    Every crew of a side ranks them alike, which concentrates their fire.
    """

    def urgency(ship: Ship) -> float:
        threat = 1 + broadside(ship, ship.facing) + ship.drones
        return 0 if ship.carrier else (1 + 0.3 * whim(temper, side, ship.id)) * threat / staying_power(ship)

    enemies = (ship for ship in battle.ships.values() if ship.fighting and ship.side != side)
    return sorted(enemies, key=urgency, reverse=True)


def _tile_worth(ship: Ship, cell: Cell) -> float:
    part = ship.design.tiles[cell]
    if part in SOURCES:
        chain = ship.design.blast([cell], ship.lost)
        lost = [cell, *(cell for _, taken in chain for cell in taken)]
        return sum(_plain_worth(ship.design.tiles[cell]) for cell in lost)
    return _plain_worth(part)


def _plain_worth(part: Part) -> int:
    if part is Part.REACTOR:
        return A_REACTOR
    return 1 if part in UNPOWERED else PRIZED.get(part, 2)


def lane_worths(ship: Ship, side: Side) -> list[float]:
    """What there is to gain by digging into each lane: most where a reactor or a power cell lies shallow."""
    worths = []
    for lane in range(ship.design.breadth(side)):
        worth, reach = 0.0, 1.0
        for cell in (cell for cell in ship.design.lane(side, lane) if cell not in ship.lost):
            if ship.design.tiles[cell] is Part.ARMOR and cell not in ship.dented:
                reach *= FADE**0.5
            worth += reach * _tile_worth(ship, cell)
            if (reach := reach * FADE) < FADE**8:
                break
        worths.append(worth)
    return worths


def best_lane(ship: Ship, temper: int) -> str:
    """For a gun, whose shot may drift."""
    worths = dict(enumerate(lane_worths(ship, ship.facing)))

    def expected(lane: int) -> float:
        fancy = 1 + 0.05 * whim(temper, ship.id, lane)
        return fancy * sum(worths.get(lane + drift, 0) for drift in DRIFT.values())

    return ship.facing.lane_name(max(worths, key=expected))


def softest_spot(ship: Ship) -> tuple[Side, str]:
    """For drones, which come from any side and do not drift."""
    spots = ((worth, side, lane) for side in Side for lane, worth in enumerate(lane_worths(ship, side)))
    _, side, lane = max(spots, key=lambda spot: spot[0])
    return side, side.lane_name(lane)
