"""What damage does to groups and structures (G5, G8, G9, G11)."""

from decimal import Decimal

from msgspec import Struct

from battles.engine.events import EVERYONE, Weight
from battles.engine.resolution import Resolution
from ground.rules.state import NONE, GroundState, Group, Structure
from ground.rules.structures import vacated
from ground.rules.tables import GUN_CONTROL

BUNKER_HP = 15


class Hit(Struct, frozen=True):
    """Worked out before it is dealt, so that the controls can promise exactly this."""

    group: Group
    kills: int
    wound: Decimal
    spare: Decimal  # beyond its last unit


def hit(group: Group, damage: Decimal, sheltered: bool = False) -> Hit:
    each = group.unit.hp + BUNKER_HP if sheltered else group.unit.hp
    total = damage if sheltered else damage + group.wound
    if total >= each * group.count:
        return Hit(group, group.count, NONE, total - each * group.count)
    kills, rest = divmod(total, each)
    return Hit(group, int(kills), group.wound if sheltered else rest, NONE)


def suffer(resolution: Resolution[GroundState], blow: Hit) -> None:
    battle, group = resolution.battle, blow.group
    if blow.kills or blow.wound != group.wound:
        battle.last_change = battle.round
    group.count, group.wound = group.count - blow.kills, blow.wound
    if blow.kills:
        side, unit = battle.sides[group.side], group.unit.name
        side.lost = side.lost | {unit: side.lost.get(unit, 0) + blow.kills}
    if blow.kills and not group.count:
        resolution.report("G5", f"{group.name} is eliminated", EVERYONE, Weight.NOTABLE)
        if group.inside:
            vacated(resolution, battle.structures[group.inside], group.side)


def batter(resolution: Resolution[GroundState], structure: Structure, damage: Decimal) -> None:
    battle = resolution.battle
    if damage:
        structure.hp, battle.last_change = max(structure.hp - damage, NONE), battle.round
    if structure.stands:
        return
    inside = battle.occupants(structure)
    dead = f", with the {sum(group.count for group in inside):,} inside" if inside else ""
    resolution.report("G8", f"{structure.name} at {structure.at} is destroyed{dead}", EVERYONE, Weight.NOTABLE)
    for group in inside:
        suffer(resolution, hit(group, group.hp))
    if structure.type == GUN_CONTROL:
        resolution.report("G11", f"{structure.name}’s loss disables every gun", EVERYONE, Weight.NOTABLE)
