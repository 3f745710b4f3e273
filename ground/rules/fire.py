"""Who can fire on what, and with what result (G5 to G11, D3)."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from battles.engine.errors import Refusal
from battles.engine.events import Mark, Weight
from battles.engine.resolution import Resolution
from battles.engine.wording import listed, plural_of
from ground.rules.damage import Hit, batter, hit, suffer
from ground.rules.grid import distance, distances_from
from ground.rules.reporting import report_on_map
from ground.rules.state import NONE, GroundState, Group, Structure
from ground.rules.tables import ANTI_AIR_GUN, GUN_CONTROL
from ground.rules.wording import figure, with_article

Piece = Group | Structure


def side_of(piece: Piece) -> str:
    return piece.side if isinstance(piece, Group) else piece.holder


def attack_of(firer: Piece) -> Decimal:
    return firer.attack if isinstance(firer, Group) else Decimal(firer.figures.attack)


def range_of(battle: GroundState, firer: Piece) -> int:
    if isinstance(firer, Structure):
        return firer.figures.range
    return firer.unit.range and firer.unit.range + battle.in_bunker(firer)


def targets_of(battle: GroundState, firer: Piece) -> Iterator[Piece]:
    """All that it could fire on from where it is."""
    side, reach = side_of(firer), range_of(battle, firer)
    distances = distances_from(firer.at)
    pieces: list[Piece] = [*battle.on_map(), *battle.structures.values()]
    near = (piece for piece in pieces if distances[piece.at] <= reach and side_of(piece) != side)
    return (piece for piece in near if not objection(battle, firer, piece))


def unready(battle: GroundState, firer: Piece) -> Refusal | None:
    if isinstance(firer, Group):
        return Refusal("G2", f"{firer.name} has already fired this turn") if firer.fired else None
    if not firer.is_gun:
        return Refusal("G10", f"{firer.name} is {_what(firer)}, not a gun")
    if not firer.stands:
        return Refusal("G8", f"{firer.name} at {firer.at} is destroyed")
    if battle.status_of(firer) == "disabled":
        control = battle.armoury.structures[GUN_CONTROL].name
        return Refusal("G11", f"{firer.name} is disabled, since the {control} is destroyed")
    if firer.just_taken:
        return Refusal("G10", f"{firer.name} has just been captured, and fires from your next turn")
    return Refusal("G10", f"{firer.name} has already fired this turn") if firer.fired else None


def objection(battle: GroundState, firer: Piece, target: Piece) -> Refusal | None:
    """Why this shot cannot be taken, if it cannot."""
    if reason := forbidden(battle, firer, target):
        return reason
    if (far := distance(firer.at, target.at)) > (reach := range_of(battle, firer)):
        where = f"{target.name} at {target.at} is {far} from {firer.name} at {firer.at}"
        return Refusal("G5", f"{where}, whose range is {reach}")
    if battle.deck and not battle.deck.in_sight(firer.at, target.at):
        return Refusal("D3", f"There is a wall between {firer.name} at {firer.at} and {target.name} at {target.at}")
    return None


def forbidden(battle: GroundState, firer: Piece, target: Piece) -> Refusal | None:
    """Why it could not be taken even in range and in sight."""
    reason = _at_group(battle, firer, target) if isinstance(target, Group) else _at_structure(firer, target)
    if reason:
        return reason
    if isinstance(firer, Group) and firer.inside and not battle.in_bunker(firer) and not _together(firer, target):
        return Refusal("G7", f"{firer.name} cannot fire out of {firer.inside}")
    return None


def _at_group(battle: GroundState, firer: Piece, target: Group) -> Refusal | None:
    if target.side == side_of(firer):
        return Refusal("G5", f"{target.name} is on your own side")
    if not (target.count and target.at and battle.sides[target.side].is_in):
        any_more = " any more" if target.at else ""
        return Refusal("G5", f"{target.name} is not on the map{any_more}")
    if isinstance(firer, Structure):
        if target.unit.kind not in firer.targets:
            return Refusal("G10", f"{firer.name} is {_what(firer)}, and {target.name} is {target.unit.kind}")
    elif target.flies:
        gun = battle.armoury.structures[ANTI_AIR_GUN].name
        return Refusal("G6", f"Only {plural_of(gun)} and bombardment can hit {target.name}")
    if target.inside and not battle.in_bunker(target) and not _together(firer, target):
        return Refusal("G7", f"{target.name} is inside {target.inside}, and only those in there with it can hit it")
    return None


def _at_structure(firer: Piece, target: Structure) -> Refusal | None:
    if isinstance(firer, Structure):
        return Refusal("G10", f"{firer.name} is {_what(firer)}, and cannot fire on a structure")
    if not target.stands:
        return Refusal("G8", f"{target.name} at {target.at} is already destroyed")
    if firer.inside == target.name:
        return Refusal("G7", f"{firer.name} cannot fire on {target.name} from inside it")
    if target.holder == firer.side:
        return Refusal("G8", f"{target.name} at {target.at} is held by your own side")
    if firer.flies and not target.is_gun:
        return Refusal("G6", f"Fighters strafe ground groups and guns, and {target.name} is {_what(target)}")
    return None


def _what(structure: Structure) -> str:
    return with_article(structure.figures.name)


def _together(firer: Piece, target: Piece) -> bool:
    return isinstance(firer, Group) and isinstance(target, Group) and firer.inside == target.inside


def volley(battle: GroundState, firer: Piece, target: Group, among: Iterable[Group]) -> list[Hit]:
    """What is beyond a group's last unit passes to its fellows in the same place. `among` holds at least those."""
    sheltered = battle.in_bunker(target) and not _together(firer, target)
    hits = [hit(target, attack_of(firer), sheltered)]
    fellows = (other for other in among if other.at == target.at and other.count and _alike(other, target))
    while hits[-1].spare and (fellow := next(fellows, None)):
        if fellow is not target:
            hits.append(hit(fellow, hits[-1].spare, sheltered))
    return hits


def _alike(one: Group, other: Group) -> bool:
    return (one.side, one.unit.name, one.inside) == (other.side, other.unit.name, other.inside)


def result(hits: list[Hit]) -> str:
    first, *others = hits
    text = f"kills {first.kills:,} of {first.group.count:,}"
    if passed := [f"{group.kills:,} of {group.group.name}" for group in others if group.kills]:
        text += f", and {listed(passed)}"
    last = hits[-1]
    if last.wound not in (0, last.group.wound):
        text += f", leaving a wound of {figure(last.wound)}"
    return text


def battering(structure: Structure, damage: Decimal) -> str:
    return f"HP {figure(structure.hp)} → {figure(max(structure.hp - damage, NONE))}"


def fire(resolution: Resolution[GroundState], firer: Piece, target: Piece) -> None:
    battle = resolution.battle
    if refusal := unready(battle, firer) or objection(battle, firer, target):
        raise refusal
    firer.fired, battle.sides[side_of(firer)].offers_draw = True, False
    damage = attack_of(firer)
    shot = f"{firer.name} fires {figure(damage)} at {target.name}"
    if isinstance(target, Structure):
        report_on_map(
            resolution, "G8", f"{shot} ({battering(target, damage)})", Weight.ROUTINE, Mark("shot", firer.at, target.at)
        )
        batter(resolution, target, damage)
        return
    hits = volley(battle, firer, target, battle.groups.values())
    kills = sum(hit.kills for hit in hits)
    rule, weight = "G5" if isinstance(firer, Group) else "G10", Weight.NOTABLE if kills else Weight.ROUTINE
    report_on_map(resolution, rule, f"{shot} and {result(hits)}", weight, Mark("shot", firer.at, target.at, kills))
    for blow in hits:
        suffer(resolution, blow)


def crews_fire(resolution: Resolution[GroundState], side: str) -> None:
    """At its side's `done`, a crew that has not fired takes on the largest intruding group (G7)."""
    battle = resolution.battle
    for crew in battle.living(side):
        if crew.is_crew and not crew.fired:
            intruders = [
                structure for structure in battle.occupants(battle.structures[crew.inside]) if structure.side != side
            ]
            if intruders:
                fire(resolution, crew, max(intruders, key=lambda group: group.count))
