"""A veteran gunner's aim: how deep this ship's fire will dig, and how much of the enemy's that will silence."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import log
from statistics import fmean

from msgspec.structs import replace

from battles.engine.captaincy import whim
from ships.rules.tiles import appraisal, parts
from ships.rules.tiles.aiming import vitals
from ships.rules.tiles.armoury import Armoury
from ships.rules.tiles.grid import Cell, Side
from ships.rules.tiles.gunnery import DRIFT
from ships.rules.tiles.parts import SOURCES
from ships.rules.tiles.state import STAND_IN_SKILL, Job, Ship

Seam = list[tuple[float, float]]  # for each tile of a lane: the damage that it takes to reach, and what is gained

ARMOR = 1.6  # the damage that it takes: 2, or 1 from a laser
SPLASH = 0.7  # the damage that a point of it does in the lane that is struck, and in each beside it
LEAST_THROUGH = 0.2  # the share of missiles that gets past even the best point defence
FAINT = 0.03  # a chance of reaching a tile that is too small to count
DEEPEST = 12  # the most tiles of a lane that are weighed, so that a huge design is quick too
SILENCING = 100  # the weight of the enemy's lost fire, against the plain worth of its lost tiles
DRONES_SILENCING = 10  # they do not drift, so they can dig for an explosion
SPARE_WEAPON = 0.2  # the worth of one that must wait its turn, for want of gunnery control
MENDED = 0.8  # the worth of the fire that an engineer can bring back
LAST_GASP = 0.3  # fire so slight that less is hardly better


def best_lane(armoury: Armoury, ships: Sequence[Ship], enemy: Ship, temper: int) -> int:
    """For the ships that fire at it together. Their one salvo digs to tiles that none would reach alone."""
    side, pattern = enemy.facing, _pattern(armoury, ships, enemy)
    seams = [_seam(armoury, enemy, side, lane, pattern[0], SILENCING) for lane in range(enemy.design.breadth(side))]

    def expected(aim: int) -> float:
        struck = [(seams[aim + off], damage) for off, damage in pattern.items() if 0 <= aim + off < len(seams)]
        fancy = 1 + 0.01 * whim(temper, enemy.id, aim)
        return fancy * sum(_gain(seam, damage) for seam, damage in struck)

    return max(range(len(seams)), key=expected)


def softest_spot(armoury: Armoury, ship: Ship, enemy: Ship, drones: int) -> tuple[Side, int]:
    damage = appraisal.swarm(armoury, drones) * ship.skill(Job.LOGISTICS) / 10
    spots = [(side, lane) for side in Side for lane in range(enemy.design.breadth(side))]
    seams = {(side, lane): _seam(armoury, enemy, side, lane, damage, DRONES_SILENCING) for side, lane in spots}
    return max(spots, key=lambda spot: _gain(seams[spot], damage))


def threat(armoury: Armoury, ship: Ship, crew: Ship) -> float:
    """The damage that a ship can be expected to do in a round. A carrier's fighter has the carrier for its crew."""
    if ship.carrier:
        return _fire(armoury, ship, ship.lost) * crew.skill(Job.PILOT) / 10
    return _threat_without(armoury, ship, ship.lost)


def _pattern(armoury: Armoury, ships: Sequence[Ship], enemy: Ship) -> dict[int, float]:
    """The damage that a salvo should do in each lane, by its distance from the one that is aimed at."""
    guns = [(ship, gun) for ship in ships for gun in appraisal.battery(armoury, ship, ship.facing)]
    direct = sum(
        appraisal.punch(armoury, ship, gun, ship.facing) for ship, gun in guns if gun.part != parts.MISSILE_POD
    )
    pod = armoury.arm(parts.MISSILE_POD)
    fired = pod.shots * sum(gun.part == parts.MISSILE_POD for _, gun in guns)
    missiles = max(LEAST_THROUGH * fired, fired - _stops(armoury, enemy))
    share = fmean(_hit_chance(ship, ship.lost) for ship in ships) / len(DRIFT)
    beside = SPLASH * pod.splash
    by_lane = {-1: beside, 0: pod.damage + beside, 1: beside}
    pattern: dict[int, float] = defaultdict(float)
    for drift in DRIFT.values():
        pattern[drift] += share * max(direct, 1)  # a ship with no guns still aims its fighters
        for off, damage in by_lane.items():
            pattern[drift + off] += share * missiles * damage
    # A weak salvo digs for several rounds, or it would never see past the first tile.
    rounds = max(1, 1 / pattern[0])
    return {off: rounds * damage for off, damage in pattern.items()}


def _stops(armoury: Armoury, ship: Ship) -> float:
    if ship.carrier or not ship.working(parts.COMPUTER_CORE):
        return 0
    rolls = armoury.attempts(parts.POINT_DEFENCE) * len(ship.working(parts.POINT_DEFENCE))
    return rolls * ship.skill(Job.LOGISTICS) / 10


def _reach(depth: float, damage: float) -> float:
    """The chance of digging so deep, where that much damage is the average."""
    return float((damage / (1 + damage)) ** depth)


def _gain(seam: Seam, damage: float) -> float:
    return sum(gain * _reach(depth, damage) for depth, gain in seam)


def _seam(armoury: Armoury, ship: Ship, side: Side, lane: int, damage: float, silencing: float) -> Seam:
    """An explosion clears the tiles behind it, and so brings deeper ones within reach."""
    design, lost, depth = ship.design, ship.lost, 0.0
    might = _might(armoury, ship, lost)
    seam: Seam = []
    for cell in design.lane(side, lane):
        if cell in lost:
            continue
        part = design.tiles[cell]
        depth += ARMOR if part == parts.ARMOR and cell not in ship.dented else 1
        if len(seam) == DEEPEST or (seam and _reach(depth, damage) < FAINT):
            break
        chain = design.blast([cell], lost) if part in SOURCES else []
        taken = [cell, *(other for _, others in chain for other in others)]
        lost = lost.union(taken)
        left = might if part in (parts.HULL, parts.ARMOR) else _might(armoury, ship, lost)
        seam.append((depth, silencing * (might - left) + sum(vitals(design.tiles[other]) for other in taken)))
        might = left
    return seam


def _might(armoury: Armoury, ship: Ship, lost: frozenset[Cell]) -> float:
    """A logarithm, as halving a ship's fire is worth as much late in a fight as early."""
    return log(LAST_GASP + (_fire(armoury, ship, lost) if ship.carrier else _threat_without(armoury, ship, lost)))


def _threat_without(armoury: Armoury, ship: Ship, lost: frozenset[Cell]) -> float:
    fire = _fire(armoury, ship, lost)
    if _works(ship, lost, parts.ENGINEERING):
        fire += MENDED * _fire(armoury, ship, lost & ship.rebuilt)
    return fire * _hit_chance(ship, lost)


def _hit_chance(ship: Ship, lost: frozenset[Cell]) -> float:
    """An officer is taken to die with their tile (T20)."""
    gunner, captain = ship.officers[Job.GUNNERY], ship.officers[Job.CAPTAIN]
    skill = STAND_IN_SKILL if gunner.station in lost else ship.skill(Job.GUNNERY)
    miss = 1 - skill / 10
    locks_on = ship.serving(Job.CAPTAIN) and captain.station not in lost
    return 1 - miss * (miss if locks_on else 1)


def _works(ship: Ship, lost: frozenset[Cell], part: str) -> bool:
    return bool(replace(ship, lost=lost).working(part))


def _fire(armoury: Armoury, ship: Ship, lost: frozenset[Cell]) -> float:
    return _fire_of(armoury, ship.text, ship.facing, lost, ship.spent, ship.drones)


@lru_cache(maxsize=1024)
def _fire_of(
    armoury: Armoury, text: str, facing: Side, lost: frozenset[Cell], spent: frozenset[Cell], drones: int
) -> float:
    ship = Ship(id="", name="", side="", text=text, facing=facing, lost=lost, spent=spent)
    bearing = [weapon for weapon in ship.design.weapons if facing in weapon.faces]
    punches = [appraisal.punch(armoury, ship, weapon, facing) for weapon in bearing]
    fire: float = sum(punches)
    if punches and not ship.working(parts.GUNNERY_CONTROL):
        fire = max(punches) + SPARE_WEAPON * (fire - max(punches))
    return fire + (appraisal.swarm(armoury, drones) if ship.working(parts.COMPUTER_CORE) else 0)
