"""How the computer crew sizes up ships and their sides."""

from msgspec.structs import replace

from battles.engine.captaincy import whim
from ships.rules.tiles.design import Weapon
from ships.rules.tiles.ending import breaking_point
from ships.rules.tiles.engineering import attempts, repairable
from ships.rules.tiles.grid import Side
from ships.rules.tiles.gunnery import MISSILES_A_POD
from ships.rules.tiles.parts import Part
from ships.rules.tiles.state import Ship, TileState

SPLASH = 2  # the tiles that a missile usually takes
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
