"""Step 5, the action phase (I5)."""

from battles.engine.dice import Dice
from battles.engine.events import Weight
from battles.engine.names import fold
from battles.engine.resolution import Resolution
from ships.rules.initiative.detection import look, reveal, spot
from ships.rules.initiative.figures import SENSORS
from ships.rules.initiative.reporting import check, seeing
from ships.rules.initiative.state import InitiativeState, Plan, Ship


def act(resolution: Resolution[InitiativeState], ship: Ship, plan: Plan, dice: Dice) -> None:
    for key, words in plan.hails:
        other = resolution.battle.ships[key]
        reveal(resolution, ship, "as it hails")
        said = f": “{words}”" if words else ""
        resolution.report(
            "I5", f"{ship.name} hails {other.name}{said}", seeing(resolution.battle, other), Weight.NOTABLE
        )
    if plan.repair and plan.repair in ship.disabled:
        _control_damage(resolution, ship, plan.repair, dice)
    if plan.scan:
        _scan(resolution, ship, dice)


def _control_damage(resolution: Resolution[InitiativeState], ship: Ship, subsystem: str, dice: Dice) -> None:
    throw = check(dice, "engineering", ship, ship.needs("engineering"), "restored", "still out")
    if throw.passed:
        ship.disabled = tuple(other for other in ship.disabled if other != subsystem)
    name = resolution.battle.armoury.subsystem(subsystem).name
    text = f"{ship.name} {'restores' if throw.passed else 'fails to restore'} its {name}"
    resolution.report(
        "I5", text, seeing(resolution.battle, ship), Weight.ROUTINE if throw.passed else Weight.DETAIL, [throw]
    )


def _scan(resolution: Resolution[InitiativeState], ship: Ship, dice: Dice) -> None:
    """What a scan makes out is for its own side alone."""
    battle, crew = resolution.battle, (ship.side,)
    if SENSORS in ship.disabled:
        resolution.report("C3", f"{ship.name} cannot scan: its {battle.armoury.is_disabled(SENSORS)}", crew)
        return
    throw, found = look(battle, ship, dice)
    on_file = set(map(fold, battle.registries[ship.id]))
    filed = [other.name for other in found if fold(other.name) not in on_file]
    battle.registries[ship.id] += tuple(filed)
    result = f"files {', '.join(filed)} in its registry" if filed else "learns nothing new"
    resolution.report("I5", f"{ship.name} scans, and {result}", crew, throws=[throw])
    for other in found:
        spot(resolution, ship.side, other)
