"""Step 6, movement (I6)."""

from collections.abc import Mapping

from battles.engine.dice import Dice
from battles.engine.events import Mark, Throw, Weight
from battles.engine.resolution import Resolution
from battles.engine.squares import Square
from ships.rules.initiative.damage import damage
from ships.rules.initiative.detection import NOTICED_WITHIN, reveal
from ships.rules.initiative.ending import leave_fight
from ships.rules.initiative.figures import DRIVE, HIGH_G
from ships.rules.initiative.reporting import check, seeing
from ships.rules.initiative.state import InitiativeState, Move, Ship, Status


def course(ship: Ship, move: Move | None, ships: Mapping[str, Ship]) -> list[Square]:
    """The squares that a move passes through, from where the ship is, if the others stay where they are."""
    path = [ship.at]
    if move is None or move.kind == "withdraw":
        return path
    mark = move.to or ships[move.ship].at
    occupied = {other.at for other in ships.values() if other.fighting}
    for _ in range(move.squares):
        step = path[-1].away_from(mark) if move.kind == "open" else path[-1].toward(mark)
        if step in occupied or step in path:
            break
        path.append(step)
    return path


def fly(resolution: Resolution[InitiativeState], ship: Ship, move: Move, dice: Dice) -> bool:
    """Carry out a move, and say whether it strained the crew."""
    ships = resolution.battle.ships
    if DRIVE in ship.disabled:
        text = f"{ship.name} cannot move: its {resolution.battle.armoury.is_disabled(DRIVE)}"
        resolution.report("C3", text, seeing(resolution.battle, ship))
    elif move.ship and not ships[move.ship].fighting:
        text = f"{ship.name} holds its place: {ships[move.ship].name} is no longer fighting"
        resolution.report("C3", text, seeing(resolution.battle, ship, ships[move.ship]))
    elif move.kind != "withdraw":
        return _travel(resolution, ship, move, dice)
    elif ship.at.on_edge:
        resolution.report(
            "I6", f"{ship.name} withdraws from the battle", seeing(resolution.battle, ship), Weight.DECISIVE
        )
        leave_fight(resolution, ship, Status.WITHDRAWN)
    else:
        resolution.report("C3", f"{ship.name} cannot withdraw: it is not on an edge", seeing(resolution.battle, ship))
    return False


def _travel(resolution: Resolution[InitiativeState], ship: Ship, move: Move, dice: Dice) -> bool:
    if move.squares == HIGH_G:
        reveal(resolution, ship, "by a high-G burn")
    path = course(ship, move, resolution.battle.ships)
    ship.at = path[-1]
    throws = [check(dice, "endurance", ship, ship.needs("endurance"), "steady", "strained")] if move.squares > 1 else []
    strained = not all(throw.passed for throw in throws)
    marks = [Mark("move", str(path[0]), str(ship.at), move.squares)] if len(path) > 1 else []
    resolution.report(
        "I6", _told(ship, move, path, strained), seeing(resolution.battle, ship), throws=throws, marks=marks
    )
    if move.squares == HIGH_G:
        throw = Throw(6, dice.roll("burn", ship.id, 6), "damage")
        damage(resolution, ship, "I6", "The high-G burn", [throw])
    enemies = (other for other in resolution.battle.fighting() if other.side != ship.side)
    if any(other.at.distance(ship.at) <= NOTICED_WITHIN for other in enemies):
        reveal(resolution, ship, "as it comes too close")
    return strained


def _told(ship: Ship, move: Move, path: list[Square], strained: bool) -> str:
    """It names neither the ship that it steered by nor the one in its way, which its audience may not see."""
    verb = "moves" if move.squares == 1 else f"burns {move.squares}"
    went = f"{verb} from {path[0]} to {ship.at}" if len(path) > 1 else f"stays at {ship.at}"
    blocked = ", with its way blocked" if len(path) <= move.squares else ""
    strain = ", and its crew is strained" if strained else ""
    return f"{ship.name} {went}{blocked}{strain}"
