"""Putting groups on the map (G1)."""

from battles.engine.errors import Refusal
from battles.engine.events import Mark
from ground.rules.grid import SQUARES, crow_flies
from ground.rules.movement import require_footing
from ground.rules.routes import going
from ground.rules.scene import Scene
from ground.rules.state import Battle, Group, Structure
from ground.rules.structures import relocate, require_entry

MIDDLE = "J10"


def zone(battle: Battle, side: str) -> list[str]:
    if battle.deck:
        return list(battle.deck.rooms) if side == battle.defender else [battle.breach] * bool(battle.breach)
    if side != battle.defender:
        return list(battle.field.landing)
    landing = set(battle.field.landing)
    return [square for square in SQUARES if square not in landing]


def open_squares(battle: Battle, group: Group) -> list[str]:
    passable = going(battle, group.unit.kind).costs
    return [square for square in zone(battle, group.side) if square in passable]


def has_room(battle: Battle, group: Group) -> bool:
    """Whether it could deploy anywhere. Boarders have no zone until they breach, so on a deck any room will do."""
    passable = going(battle, group.unit.kind).costs
    if battle.deck:
        return bool(passable)
    if group.side == battle.defender:
        return any(square not in battle.field.landing for square in passable)
    return any(square in passable for square in battle.field.landing)


def heart(battle: Battle) -> str:
    """The square that the battle is about."""
    if battle.deck:
        return battle.deck.bridge[len(battle.deck.bridge) // 2]
    return next((structure.at for structure in (*battle.objectives, *battle.structures.values())), MIDDLE)


def deploy_at(scene: Scene, group: Group, square: str) -> None:
    _require_zone(scene.battle, group, square)
    require_footing(scene.battle, group, square)
    group.at = square
    scene.tell("G1", f"{group.name} deploys at {square}", mark=Mark("landing", target=square))


def deploy_in(scene: Scene, group: Group, structure: Structure) -> None:
    _require_zone(scene.battle, group, structure.at)
    require_entry(scene.battle, group, structure)
    require_footing(scene.battle, group, structure.at)
    if structure.holder != group.side:
        raise Refusal("G1", f"{structure.name} at {structure.at} is held by {structure.holder}, and must be stormed")
    scene.tell("G1", f"{group.name} deploys in {structure.name}", mark=Mark("landing", target=structure.at))
    relocate(scene, group, structure.at, structure.name)


def deploy_the_rest(scene: Scene, side: str) -> None:
    """For a commander who has missed the deadline: as near to the heart of the map as they may (C7)."""
    battle = scene.battle
    centre = heart(battle)
    for group in battle.unplaced(side):
        deploy_at(scene, group, min(open_squares(battle, group), key=lambda square: crow_flies(square, centre)))


def _require_zone(battle: Battle, group: Group, square: str) -> None:
    if group.at:
        raise Refusal("G1", f"{group.name} is already on the map, at {group.at}")
    if battle.deck:
        if group.side == battle.attacker and square != battle.breach:
            raise Refusal("D2", f"Boarders enter at the breach, {battle.breach}")
    elif group.side == battle.defender and square in battle.field.landing:
        raise Refusal("G1", f"{square} is in the landing zone, and the defender deploys outside it")
    elif group.side != battle.defender and square not in battle.field.landing:
        raise Refusal("G1", f"{square} is outside the landing zone")
