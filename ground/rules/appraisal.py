"""What a computer commander thinks that targets and squares are worth. These are opinions, not rules."""

from collections import defaultdict
from math import sqrt

from ground.rules import fire
from ground.rules.bombardment import Toll, strength
from ground.rules.damage import Hit
from ground.rules.grid import within
from ground.rules.state import GroundState, Ship, Structure
from ground.rules.tables import OBJECTIVES, SHIELD_GENERATOR, VEHICLES, Kind, UnitType

GUN_WORTH = 250
PATIENCE = 25  # rounds
FINISHING = 1.25  # a dead group stops firing, so fire is best concentrated


def worth(unit: UnitType) -> float:
    return sqrt(max(unit.attack, 0.1) * unit.hp)


def hit_value(blow: Hit) -> float:
    group = blow.group
    if blow.kills == group.count:
        return FINISHING * worth(group.unit) * group.count
    return worth(group.unit) * (blow.kills + float(blow.wound - group.wound) / group.unit.hp)


def can_storm(battle: GroundState, side: str) -> bool:
    """Whether it has the infantry to take the objectives whole."""
    troops = sum(
        group.attack for group in battle.living(side) if group.unit.kind is Kind.INFANTRY and not group.is_crew
    )
    held = [structure for structure in battle.objectives if structure.stands and structure.holder != side]
    return (
        troops >= sum(group.hp for structure in held for group in battle.occupants(structure) if group.side != side) / 3
    )


def firepower(battle: GroundState, side: str) -> tuple[float, float]:
    """What it can bring against the objectives each turn: from the ground, and from orbit."""
    troops = sum(float(group.attack) for group in battle.living(side) if not group.flies)
    ships = sum(_sustained(ship) for ship in battle.ships.values() if ship.side == side)
    return troops, 0 if battle.shielded else ships


def _sustained(ship: Ship) -> float:
    """Its damage a turn, with a limited number of strikes spread over a siege."""
    share = 1 if ship.strikes_left is None else min(ship.strikes_left / PATIENCE, 1)
    return float(strength(ship)) * share


def is_hopeless(battle: GroundState, side: str) -> bool:
    """Whether an invader could win only by chipping at the objectives for weeks."""
    walls = sum(structure.hp for structure in battle.objectives if structure.holder == battle.defender)
    invades = side != battle.defender and battle.sides[battle.defender].is_in
    return invades and walls > PATIENCE * max(firepower(battle, side)) and not can_storm(battle, side)


def has_armour(battle: GroundState, side: str) -> bool:
    return any(group.unit.kind in VEHICLES for group in battle.living(side))


def is_contested(battle: GroundState, structure: Structure, side: str) -> bool:
    return any(group.side != side for group in battle.occupants(structure))


def prizes(battle: GroundState, side: str) -> list[Structure]:
    """The objectives that its infantry have yet to take or to clear."""
    return [
        structure
        for structure in battle.objectives
        if structure.stands and (structure.holder != side or is_contested(battle, structure, side))
    ]


def structure_values(battle: GroundState, side: str, storming: bool) -> dict[str, float]:
    """The worth of bringing down each of the enemy's structures."""
    values = {}
    kinds = {group.unit.kind for group in battle.living(side)}
    has_ships = any(ship.side == side for ship in battle.ships.values())
    for structure in battle.structures.values():
        if not structure.stands or structure.holder == side:
            continue
        inside = battle.occupants(structure)
        if any(group.side == side for group in inside):
            continue
        value = sum(worth(group.unit) * group.count for group in inside)
        if structure.type in OBJECTIVES and battle.objectives:
            to_attacker = 30 if storming else 600
            value = 0 if side == battle.defender else to_attacker
        elif structure.is_gun and battle.status_of(structure) == "standing":
            if kinds.intersection(structure.targets):
                value += GUN_WORTH
        elif structure.type == SHIELD_GENERATOR and has_ships:
            value += GUN_WORTH / 2
        values[structure.name] = value
    return values


def battering_value(firer: fire.Piece, target: Structure, structures: dict[str, float]) -> float:
    return structures.get(target.name, 0) * min(float(fire.attack_of(firer) / target.hp), 1)


def strike_value(toll: Toll, ship: Ship, structures: dict[str, float]) -> float:
    damage = strength(ship)
    battered = sum(
        structures.get(structure.name, 0) * min(float(damage / structure.hp), 1) for structure in toll.structures
    )
    return battered + sum(map(hit_value, toll.hits))


def danger(battle: GroundState, side: str, kind: Kind) -> dict[str, float]:
    """Roughly, the damage that the enemy could do on each square next turn."""
    threat: dict[str, float] = defaultdict(float)
    for group in battle.on_map() if kind is not Kind.AIR else ():
        if group.side != side and not group.is_crew:
            move = 0 if group.inside else int(battle.armoury.move_of(group.unit))
            attack = float(group.attack)
            for square in within(group.at, move + fire.range_of(battle, group)):
                threat[square] += attack
    for gun in battle.structures.values():
        if gun.holder != side and kind in gun.targets and battle.status_of(gun) == "standing":
            for square in within(gun.at, gun.figures.range):
                threat[square] += gun.figures.attack
    return threat
