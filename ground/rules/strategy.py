"""Where a computer commander wants each group to be. These are opinions, not rules."""

from collections.abc import Callable

from ground.rules.appraisal import is_contested
from ground.rules.deployment import heart
from ground.rules.ending import BRIDGE_PARTY
from ground.rules.grid import crow_flies, distance
from ground.rules.outlook import Outlook
from ground.rules.routes import going_on_foot
from ground.rules.state import GroundState, Group, Structure
from ground.rules.tables import OBJECTIVES, Kind

LEASH = 5  # how far from the objectives an enemy draws the defenders out


def is_posted(outlook: Outlook, group: Group) -> bool:
    """Whether it is needed in the structure that it is in."""
    battle = outlook.battle
    home = battle.structures.get(group.inside)
    if home is None:
        return False
    guards = home.type in OBJECTIVES or group.side == battle.defender
    return is_contested(battle, home, group.side) or (guards and not outlook.prizes)


def storming_strength(battle: GroundState, side: str, structure: Structure) -> float:
    troops = [group for group in battle.living(side) if group.at and group.unit.kind is Kind.INFANTRY]
    return sum(float(group.attack) for group in troops if distance(group.at, structure.at) <= 2)


def goal(outlook: Outlook, group: Group, whim: Callable[[str, str], float]) -> str:
    battle, enemies = outlook.battle, outlook.enemy_ground
    defends = group.side == battle.defender
    nearest = min(enemies, key=lambda square: crow_flies(square, group.at), default=group.at)
    if battle.deck:
        if not enemies or sum(group.count for group in battle.living(battle.attacker)) < BRIDGE_PARTY:
            return nearest
        return _block(battle, enemies) if defends else heart(battle)
    if not defends and outlook.relies_on_ships:
        return battle.field.landing[0]  # out of the ships' way
    if wanted := outlook.prizes:
        return min(wanted, key=lambda one: crow_flies(one.at, group.at) + 9 * whim(group.id, one.id)).at
    strays = defends and distance(nearest, heart(battle)) > LEASH and not group.flies
    return heart(battle) if battle.objectives and (strays or battle.countdown) else nearest


def _block(battle: GroundState, boarders: list[str]) -> str:
    """The next free square on the leading boarders' way to the bridge, since each held square halts them."""
    ground = going_on_foot(battle)
    left = ground.costs_to(heart(battle))
    here = min(boarders, key=lambda square: left.get(square, 0))
    held = {group.at for group in battle.living(battle.defender) if group.moved}
    while left.get(here):
        here = min(ground.exits[here], key=left.__getitem__)
        if here not in held:
            break
    return here
