"""Who may enter a structure, and how one changes hands (G7 to G11)."""

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Mark, Weight
from battles.engine.resolution import Resolution
from ground.rules.reporting import report_on_map
from ground.rules.state import GroundState, Group, Structure
from ground.rules.tables import BUNKER, GUN_CONTROL, GUN_HOLDERS, Kind

BUNKER_ROOM = 20
GUN_ROOM = 12


def room_in(battle: GroundState, structure: Structure, side: str) -> int:
    """How many more of a side's infantry it would take."""
    inside = battle.occupants(structure)
    own = sum(group.count for group in inside if group.side == side)
    if structure.type == BUNKER:
        return max(BUNKER_ROOM - own, 0)
    if structure.is_gun:
        room = GUN_ROOM - sum(group.count for group in inside)
        return max(min(room, GUN_HOLDERS - own) if structure.holder == side else room, 0)
    return limits.FIGURE


def require_door(group: Group, structure: Structure) -> None:
    if group.unit.kind is not Kind.INFANTRY:
        raise Refusal("G7", f"Only infantry enter structures, and {group.name} is {group.unit.kind}")
    if not structure.stands:
        raise Refusal("G8", f"{structure.name} at {structure.at} is destroyed")
    if group.inside == structure.name:
        raise Refusal("G7", f"{group.name} is already in {structure.name}")


def require_entry(battle: GroundState, group: Group, structure: Structure) -> None:
    require_door(group, structure)
    if group.count > (room := room_in(battle, structure, group.side)):
        rule, holds = (
            ("G9", f"{BUNKER_ROOM} of each side")
            if structure.type == BUNKER
            else ("G10", f"{GUN_ROOM} in all, and {GUN_HOLDERS} of its holder’s")
        )
        where = f"{structure.name} at {structure.at}"
        raise Refusal(rule, f"{where} holds {holds}: there is room for {room}, and {group.name} has {group.count:,}")


def relocate(resolution: Resolution[GroundState], group: Group, square: str, inside: str = "") -> None:
    left, group.at, group.inside = group.inside, square, inside
    if left:
        vacated(resolution, resolution.battle.structures[left], group.side)
    if inside:
        contest(resolution, resolution.battle.structures[inside])


def vacated(resolution: Resolution[GroundState], structure: Structure, side: str) -> None:
    """A group has left or died. While others of its side stay put, nothing has changed (G11)."""
    if all(group.side != side for group in resolution.battle.occupants(structure)):
        contest(resolution, structure)


def contest(resolution: Resolution[GroundState], structure: Structure) -> None:
    sides = {group.side for group in resolution.battle.occupants(structure)}
    if len(sides) == 1 and structure.holder not in sides and structure.stands:
        hand_over(resolution, structure, sides.pop())


def hand_over(resolution: Resolution[GroundState], structure: Structure, side: str) -> None:
    battle = resolution.battle
    structure.holder, structure.just_taken, battle.last_change = side, True, battle.round
    mark = Mark("capture", target=structure.at)
    report_on_map(resolution, "G8", f"{side} takes {structure.name} at {structure.at}", Weight.NOTABLE, mark)
    if structure.type == GUN_CONTROL:
        guns = [gun for gun in battle.structures.values() if gun.is_gun and gun.stands and gun.holder != side]
        for gun in guns:
            gun.holder, gun.just_taken = side, True
        if guns:
            resolution.report("G11", f"{side} gains every gun, to fire from its next turn", EVERYONE, Weight.NOTABLE)
