"""How the computer crew sizes up ships and their sides."""

from msgspec.structs import replace

from battles.engine.captaincy import whim
from ships.rules.tiles import parts
from ships.rules.tiles.armoury import Armoury
from ships.rules.tiles.design import Weapon
from ships.rules.tiles.ending import breaking_point
from ships.rules.tiles.engineering import repairable
from ships.rules.tiles.grid import Side
from ships.rules.tiles.state import Ship, TileState

SPLASHED = 1  # the neighbours that splash usually takes
WORTH_A_TURN = 2  # a turn costs the lock, and the bow has the armor: it must more than double the ship's fire


def punch(armoury: Armoury, ship: Ship, weapon: Weapon, side: Side) -> int:
    arm, tiles = armoury.arm(weapon.part), ship.firing_tiles(weapon, side)
    return arm.shots * (tiles * arm.damage + SPLASHED * arm.splash) if tiles else 0


def swarm(armoury: Armoury, drones: int) -> int:
    arm = armoury.arm(parts.DRONE_BAY)
    return drones * (arm.damage + SPLASHED * arm.splash)


def battery(armoury: Armoury, ship: Ship, side: Side) -> list[Weapon]:
    """The weapons that can fire to a side in one round, heaviest first."""
    bearing = [weapon for weapon in ship.design.weapons if ship.firing_tiles(weapon, side)]
    bearing.sort(key=lambda weapon: -punch(armoury, ship, weapon, side))
    return bearing if ship.working(parts.GUNNERY_CONTROL) else bearing[:1]


def broadside(armoury: Armoury, ship: Ship, side: Side) -> int:
    return sum(punch(armoury, ship, weapon, side) for weapon in battery(armoury, ship, side))


def next_facing(armoury: Armoury, ship: Ship) -> Side:
    """The side to show next: a quarter turn towards a much better one, or else the one that it shows."""
    fire = {side: broadside(armoury, ship, side) for side in Side}
    best = max(Side, key=lambda side: fire[side] / (1 + (ship.facing.quarters_to(side) == 2)))
    if fire[best] <= WORTH_A_TURN * fire[ship.facing] or not ship.working(parts.ENGINE):
        return ship.facing
    on_the_way = [side for side in Side if ship.facing.quarters_to(side) == 1 and side.quarters_to(best) < 2]
    return max(on_the_way, key=fire.__getitem__)


def staying_power(ship: Ship) -> int:
    return max(1, breaking_point(ship) - len(ship.lost))


def is_beaten(battle: TileState, ship: Ship) -> bool:
    """Whether it could never attack again, even if every repair that it may still try were to succeed."""
    repairs = repairable(ship, battle.options) if ship.working(parts.ENGINEERING) else ()
    mended = replace(ship, lost=ship.lost.difference(repairs))
    drones = (mended.drones or mended.loaded_bays) and mended.working(parts.COMPUTER_CORE)
    sides = list(Side) if mended.working(parts.ENGINE) else [ship.facing]
    return not (drones or battle.fighters(ship) or any(battery(battle.armoury, mended, side) for side in sides))


def ranked_enemies(battle: TileState, side: str, temper: int) -> list[Ship]:
    """The most fire for the fewest tiles comes first. A carrier's fighters fall with it, so they come last.

    Every crew of a side ranks them alike, which concentrates their fire.
    """

    def urgency(ship: Ship) -> float:
        threat = 1 + broadside(battle.armoury, ship, ship.facing) + swarm(battle.armoury, ship.drones)
        return 0 if ship.carrier else (1 + 0.3 * whim(temper, side, ship.id)) * threat / staying_power(ship)

    enemies = (ship for ship in battle.ships.values() if ship.fighting and ship.side != side)
    return sorted(enemies, key=urgency, reverse=True)
