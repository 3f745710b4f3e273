"""The board in words: every group, structure and ship, by side. A square's menu is made from the same lines."""

from collections.abc import Iterator
from dataclasses import dataclass

from battles.engine.wording import listed
from ground.battle.plot import icon_of
from ground.rules.bombardment import supply
from ground.rules.facts import progress_of
from ground.rules.fire import range_of
from ground.rules.state import GroundState, Group, Ship, Structure
from ground.rules.wording import figure


@dataclass(frozen=True)
class Line:
    id: str
    name: str
    icon: str
    is_structure: bool
    at: str
    where: str
    about: str


def lines(battle: GroundState, side: str) -> Iterator[Line]:
    troops = battle.living(side)
    yield from (line_for(battle, group) for group in troops if not group.is_crew)
    yield from (line_for(battle, ship) for ship in battle.ships.values() if ship.side == side)
    yield from (line_for(battle, structure) for structure in battle.structures.values() if structure.holder == side)
    yield from (line_for(battle, group) for group in troops if group.is_crew and _is_beset(battle, group))


def _is_beset(battle: GroundState, crew: Group) -> bool:
    """Until it is, a crew is only a number in its structure's line."""
    return any(group.side != crew.side for group in battle.occupants(battle.structures[crew.inside]))


def line_for(battle: GroundState, piece: Group | Structure | Ship) -> Line:
    if isinstance(piece, Ship):
        about = f"turbolasers {figure(piece.turbolasers)}"
        if piece.strikes_left is not None:
            about += f" · {supply(piece.strikes_left)}"
        if piece.fired:
            about += " · has fired"
        return Line(piece.id, piece.name, "ship", False, "", "in orbit", about)
    if isinstance(piece, Structure):
        return Line(piece.id, piece.name, piece.type, True, piece.at, piece.at, _about_structure(battle, piece))
    where = f"{piece.at}, in {piece.inside}" if piece.inside else piece.at or "not deployed"
    return Line(piece.id, piece.name, icon_of(piece), False, piece.at, where, _about_group(battle, piece))


def _about_group(battle: GroundState, group: Group) -> str:
    parts = [
        f"{group.count:,} {group.unit.name}",
        f"attack {figure(group.attack)}",
        f"range {range_of(battle, group)}",
        "" if group.is_crew else f"move {figure(battle.armoury.move_of(group.unit))}",
        f"{figure(group.hp)} HP",
    ]
    if group.heading:
        parts.append(f"{figure(progress_of(battle, group))} of the way into {group.heading}")
    if deeds := [deed for deed, is_done in (("moved", group.moved), ("fired", group.fired)) if is_done]:
        parts.append(f"has {listed(deeds)}")
    return " · ".join(filter(None, parts))


def _about_structure(battle: GroundState, structure: Structure) -> str:
    figures, status = structure.figures, battle.status_of(structure)
    if not structure.stands:
        return f"{figures.name} · destroyed"
    inside: dict[str, int] = {}
    for group in battle.occupants(structure):
        inside[group.side] = inside.get(group.side, 0) + group.count
    parts = [
        figures.name,
        f"{figure(structure.hp)} of {figures.hp:,} HP",
        f"held by {structure.holder}",
        f"{listed([f'{count:,} {side}' for side, count in inside.items()])} inside" if inside else "empty",
    ]
    if structure.is_gun:
        parts.append(f"attack {figures.attack} · range {figures.range}")
    if status == "disabled":
        parts.append("disabled")
    if structure.at in battle.shielded:
        parts.append("shielded")
    return " · ".join(filter(None, parts))
