"""How the armies stand, for the after-action page and for a player who is catching up."""

from collections.abc import Iterator
from math import ceil

from battles.games import Condition, Strength
from ground.rules.aftermath import captor, owner
from ground.rules.state import GroundState, Side, Status
from ground.rules.tables import Kind


def conditions(battle: GroundState) -> list[Condition]:
    found = []
    for group in battle.groups.values():
        fate = "" if group.count else "wiped out"
        found.append(Condition(f"group/{group.id}", group.name, group.side, {"troops": group.count}, fate))
    for works in battle.structures.values():
        fate = "" if works.stands else "destroyed"
        found.append(Condition(f"works/{works.id}", works.name, works.holder, {"HP": ceil(works.hp)}, fate))
    return found


def strength(battle: GroundState) -> list[Strength]:
    """Groups split and merge, so troops are counted by their type."""
    troops = [entry for side in battle.sides.values() for entry in _troops(battle, side)]
    return [*troops, *_lost_works(battle)]


def _troops(battle: GroundState, side: Side) -> Iterator[Strength]:
    """Each type as a whole, and then its losses, since its dead and its prisoners are different numbers."""
    living = battle.living(side.name)
    types = {unit.name: unit for unit in battle.units.values() if unit.name in side.lost}
    fate, is_loss = _fate_of_survivors(battle, side)
    for name, unit in (types | {group.unit.name: group.unit for group in living}).items():
        groups = [group for group in living if group.unit.name == name]
        left = sum(group.count for group in groups)
        dead = side.lost.get(name, 0)
        key = f"{side.id}/{name}"
        badge = f"{left:,} {fate}" if fate else ""
        yield Strength(
            unit=key,
            name=f"{left + dead:,} {name}",
            side=side.name,
            points=ceil(sum(group.hp for group in groups)),
            full=(left + dead) * unit.hp,
            fate=badge if left else "wiped out",
            fighting=side.is_in and left > 0,
        )
        if dead:
            death = "killed" if unit.kind is Kind.INFANTRY else "destroyed"
            yield _loss(f"{key}/dead", f"{dead:,} {name}", side.name, death)
        if left and is_loss:
            yield _loss(f"{key}/taken", f"{left:,} {name}", side.name, fate)


def _fate_of_survivors(battle: GroundState, side: Side) -> tuple[str, bool]:
    """In words, and whether they are lost to their side (G14)."""
    if side.is_in:
        return "", False
    if captor(battle, side):
        return "taken prisoner", True
    if side.status is not Status.SURRENDERED:
        return "withdrawn", False
    if battle.winner:
        return "surrendered and freed", False
    return "surrendered", True


def _lost_works(battle: GroundState) -> Iterator[Strength]:
    """They are losses, but not strength: their thousands of hit points would hide the armies'."""
    kept = bool(battle.winner) and owner(battle) == battle.defender
    for structure in battle.structures.values():
        if not structure.stands:
            yield _loss(structure.id, structure.name, battle.defender, "destroyed")
        elif structure.holder != battle.defender and not kept:
            yield _loss(structure.id, structure.name, battle.defender, f"taken by {structure.holder}")


def _loss(unit: str, name: str, side: str, fate: str) -> Strength:
    return Strength(unit=unit, name=name, side=side, points=0, full=0, fate=fate, lost=True)
