"""The four ways to order a move (G2, G4, G6, G7)."""

from collections.abc import Collection, Sequence

from battles.engine.errors import Refusal
from battles.engine.events import Mark, Weight
from battles.engine.resolution import Resolution
from battles.engine.wording import listed
from ground.rules.grid import NEIGHBOURS, crow_flies, distance
from ground.rules.reporting import report_on_map
from ground.rules.routes import Going, barred_to, going
from ground.rules.state import GroundState, Group, Structure
from ground.rules.structures import relocate, require_entry
from ground.rules.wording import figure


def can_move(battle: GroundState, group: Group) -> bool:
    """A squadron may take its move in parts, to fire between them (G6)."""
    if group.is_crew:
        return False
    return not group.moved or (group.flies and group.spent < going(battle, group.unit).allowance)


def require_footing(battle: GroundState, group: Group, square: str) -> None:
    if battle.deck and square not in battle.deck.rooms:
        raise Refusal("D3", f"{square} is space, outside the ship")
    terrain = battle.armoury.terrains[battle.field.terrain_at(square)]
    if not terrain.percent(group.unit.kind):
        raise Refusal("G4", f"{square} is {terrain.name}, which {group.name} ({group.unit.kind}) cannot enter")


def move_to(resolution: Resolution[GroundState], group: Group, square: str) -> None:
    ground, barred = _set_out(resolution.battle, group)
    if square == group.at and not group.inside:
        raise Refusal("G4", f"{group.name} is already at {square}")
    _march(resolution, group, ground, _whole_way(resolution.battle, group, ground, square, barred), barred)


def move_into(resolution: Resolution[GroundState], group: Group, structure: Structure) -> None:
    ground, barred = _set_out(resolution.battle, group)
    require_entry(resolution.battle, group, structure)
    _march(
        resolution,
        group,
        ground,
        _whole_way(resolution.battle, group, ground, structure.at, barred),
        barred,
        structure.name,
    )


def move_toward(resolution: Resolution[GroundState], group: Group, square: str) -> None:
    """Round the enemy if there is a way, and otherwise up to them. Short of a square that cannot be reached."""
    ground, barred = _set_out(resolution.battle, group)
    way = ground.way(group, square, barred) or ground.way(group, square)
    if way is None and group.at in ground.costs:
        nearest = min(ground.onward(group.at), key=lambda one: (distance(one, square), crow_flies(one, square)))
        way = ground.way(group, nearest, barred) or ground.way(group, nearest)
    if not way:
        raise Refusal("G4", f"{group.name} at {group.at} can get no nearer to {square}")
    _march(resolution, group, ground, way, barred)


def move_along(resolution: Resolution[GroundState], group: Group, squares: Sequence[str]) -> None:
    ground, barred = _set_out(resolution.battle, group)
    way = squares[1:] if squares[0] == group.at and squares[1:] else squares
    for here, square in zip([group.at, *way], way, strict=False):
        if square not in NEIGHBOURS[here]:
            raise Refusal("G4", f"{square} is not next to {here}")
        require_footing(resolution.battle, group, square)
        if square not in ground.exits[here]:
            raise Refusal("D3", f"There is a wall between {here} and {square}")
    _march(resolution, group, ground, way, barred)


def _set_out(battle: GroundState, group: Group) -> tuple[Going, set[str]]:
    if group.is_crew:
        raise Refusal("G7", f"{group.name} never leaves its structure")
    if not can_move(battle, group):
        raise Refusal("G2", f"{group.name} has already moved this turn")
    return going(battle, group.unit), barred_to(battle, group)


def _whole_way(battle: GroundState, group: Group, ground: Going, square: str, barred: Collection[str]) -> list[str]:
    require_footing(battle, group, square)
    way, left = ground.way(group, square, barred), ground.allowance - group.spent
    if way is not None and ground.cost(group, way) <= left:
        return way
    unopposed = ground.way(group, square)
    if unopposed is None:
        raise Refusal("G4", f"There is no way for {group.name} from {group.at} to {square}")
    if ground.cost(group, unopposed) <= left:
        stop = next(group for group in unopposed if group in barred)
        raise Refusal("G4", f"{group.name} cannot reach {square}: its move would end among the enemy at {stop}")
    if battle.deck and distance(group.at, square) * ground.costs[square] <= left:
        raise Refusal("D3", f"{group.name} cannot reach {square} this turn: there is a wall in the way")
    has = f"it has a move of {figure(ground.in_moves(left))}"
    if group.moved:
        has += " left"
    raise Refusal("G4", f"{square} is out of reach of {group.name} at {group.at}: {has}")


def _march(
    resolution: Resolution[GroundState],
    group: Group,
    ground: Going,
    way: Sequence[str],
    barred: Collection[str],
    inside: str = "",
) -> None:
    walked, before, heading, progress = [group.at], group.spent, "", 0
    for square in way:
        cost = ground.costs[square] if walked[1:] else ground.first_step(group, square)
        if cost > (left := ground.allowance - group.spent):
            progress, group.spent = ground.costs[square] - cost + left, ground.allowance
            heading = square if progress else ""
            break
        group.spent += cost
        walked.append(square)
        if square in barred:
            break
    group.moved, group.heading, group.progress = True, heading, progress
    text = _account(group, ground, walked, inside, group.spent - before)
    if walked[1:] and walked[-1] in barred and not inside:
        text += ", and halts among the enemy"
    mark = Mark("move", " ".join(walked), walked[-1])
    report_on_map(resolution, "G7" if inside else "G4", text, Weight.NOTABLE if inside else Weight.ROUTINE, mark)
    relocate(resolution, group, walked[-1], inside)


def _account(group: Group, ground: Going, walked: Sequence[str], inside: str, cost: int) -> str:
    if walked[1:]:
        goal = f"into {inside} at" if inside else "to"
        text = f"{group.name} moves from {walked[0]} {goal} {walked[-1]}"
        if len(walked) > 2:
            text += f" by {listed(walked[1:-1], len(walked))}"
    elif inside or group.inside:
        text = f"{group.name} {f'enters {inside}' if inside else f'leaves {group.inside}'} at {group.at}"
    else:
        text = f"{group.name} stays at {group.at}"
    if group.heading:
        text += f", {figure(group.progress / ground.costs[group.heading])} of the way into {group.heading}"
    if cost:
        text += f" (move {figure(cost / ground.ticks)} of {figure(ground.allowance / ground.ticks)})"
    return text
