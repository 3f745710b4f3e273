"""Putting groups on the map (G1)."""

from battles.engine.errors import Refusal
from battles.engine.events import Mark, Weight
from battles.engine.resolution import Resolution
from ground.rules.grid import SQUARES, crow_flies
from ground.rules.movement import require_footing
from ground.rules.reporting import report_on_map
from ground.rules.routes import going
from ground.rules.state import GroundState, Group, Structure
from ground.rules.structures import relocate, require_entry

MIDDLE = "J10"


def zone(battle: GroundState, side: str) -> list[str]:
    if battle.deck:
        if side == battle.defender:
            return list(battle.deck.rooms)
        return [battle.breach] if battle.breach else []
    if side != battle.defender:
        return list(battle.field.landing)
    landing = set(battle.field.landing)
    return [square for square in SQUARES if square not in landing]


def open_squares(battle: GroundState, group: Group) -> list[str]:
    passable = going(battle, group.unit).costs
    return [square for square in zone(battle, group.side) if square in passable]


def has_room(battle: GroundState, group: Group) -> bool:
    """Whether it could deploy anywhere. Boarders have no zone until they breach, so on a deck any room will do."""
    passable = going(battle, group.unit).costs
    if battle.deck:
        return bool(passable)
    if group.side == battle.defender:
        return any(square not in battle.field.landing for square in passable)
    return any(square in passable for square in battle.field.landing)


def heart(battle: GroundState) -> str:
    """The square that the battle is about."""
    if battle.deck:
        return battle.deck.bridge[len(battle.deck.bridge) // 2]
    return next((structure.at for structure in (*battle.objectives, *battle.structures.values())), MIDDLE)


def deploy_at(resolution: Resolution[GroundState], group: Group, square: str) -> None:
    _require_zone(resolution.battle, group, square)
    require_footing(resolution.battle, group, square)
    group.at = square
    report_on_map(resolution, "G1", f"{group.name} deploys at {square}", Weight.ROUTINE, Mark("landing", target=square))


def deploy_in(resolution: Resolution[GroundState], group: Group, structure: Structure) -> None:
    _require_zone(resolution.battle, group, structure.at)
    require_entry(resolution.battle, group, structure)
    require_footing(resolution.battle, group, structure.at)
    if structure.holder != group.side:
        raise Refusal("G1", f"{structure.name} at {structure.at} is held by {structure.holder}, and must be stormed")
    report_on_map(
        resolution,
        "G1",
        f"{group.name} deploys in {structure.name}",
        Weight.ROUTINE,
        Mark("landing", target=structure.at),
    )
    relocate(resolution, group, structure.at, structure.name)


def deploy_the_rest(resolution: Resolution[GroundState], side: str) -> None:
    """For a commander who has missed the deadline: as near to the heart of the map as they may (C7)."""
    battle = resolution.battle
    centre = heart(battle)
    for group in battle.unplaced(side):
        deploy_at(resolution, group, min(open_squares(battle, group), key=lambda square: crow_flies(square, centre)))


def _require_zone(battle: GroundState, group: Group, square: str) -> None:
    if group.at:
        raise Refusal("G1", f"{group.name} is already on the map, at {group.at}")
    if battle.deck:
        if group.side == battle.attacker and square != battle.breach:
            raise Refusal("D2", f"Boarders enter at the breach, {battle.breach}")
    elif group.side == battle.defender and square in battle.field.landing:
        raise Refusal("G1", f"{square} is in the landing zone, and the defender deploys outside it")
    elif group.side != battle.defender and square not in battle.field.landing:
        raise Refusal("G1", f"{square} is outside the landing zone")
