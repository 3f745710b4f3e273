"""What follows a hit: defence, damage and criticals (I10, I11, I12). Firing has shown both ships to all."""

from collections.abc import Sequence

from battles.engine.dice import Dice
from battles.engine.events import EVERYONE, Mark, Throw, Weight
from battles.engine.resolution import Resolution
from ships.rules.initiative.armoury import Weapon
from ships.rules.initiative.ending import leave_fight
from ships.rules.initiative.figures import DIE_ORDER, MISSILE
from ships.rules.initiative.reporting import check, is_critical
from ships.rules.initiative.state import InitiativeState, Ship, Shot, Status


def is_defensible(weapon: Weapon, adjacent: bool) -> bool:
    return weapon.avoidable and not adjacent


def land(
    resolution: Resolution[InitiativeState], source: Ship, shot: Shot, hit: Throw, adjacent: bool, dice: Dice
) -> None:
    target, rolls = resolution.battle.ships[shot.target], [hit]
    armoury = resolution.battle.armoury
    weapon = armoury.weapon(shot.weapon)
    if is_defensible(weapon, adjacent):
        rolls.append(check(dice, "defence", target, target.needs("defence"), "avoided", "too late"))
        told = "avoids it" if rolls[-1].passed else "fails to avoid it"
        resolution.report("I10", f"{target.name} {told}", EVERYONE, throws=rolls[-1:])
        if rolls[-1].passed:
            return
    throws = [Throw(10, dice.roll("damage", source.id, 10), "damage") for _ in range(weapon.damage_dice)]
    damage(resolution, target, "I15" if shot.weapon == MISSILE else "I9", f"The {weapon.name}", throws)
    working = target.working if target.fighting else []
    if shot.called:
        if shot.called in working:
            _disable(resolution, target, shot.called, "I11", "a called shot", [])
    elif working and any(map(is_critical, rolls)):
        face = dice.roll("subsystem", source.id, len(working))
        throw = Throw(len(working), face, armoury.subsystem(working[face - 1]).name)
        _disable(resolution, target, working[face - 1], "I12", "a critical", [throw])


def damage(resolution: Resolution[InitiativeState], ship: Ship, rule: str, cause: str, throws: Sequence[Throw]) -> None:
    points, before = sum(throw.value for throw in throws), ship.hull
    ship.hull = max(0, before - points)
    text = f"{cause} does {points} damage: {ship.name}’s hull {before:,} → {ship.hull:,}"
    resolution.report(
        rule, text, EVERYONE, throws=throws, marks=[Mark("damage", target=ship.id, amount=before - ship.hull)]
    )
    if not ship.hull:
        resolution.report(rule, f"{ship.name} is destroyed", EVERYONE, Weight.DECISIVE)
        leave_fight(resolution, ship, Status.DESTROYED)


def _disable(
    resolution: Resolution[InitiativeState],
    ship: Ship,
    subsystem: str,
    rule: str,
    cause: str,
    throws: Sequence[Throw],
) -> None:
    ship.disabled = tuple(other for other in DIE_ORDER if other == subsystem or other in ship.disabled)
    text = f"{ship.name} loses its {resolution.battle.armoury.subsystem(subsystem).name} to {cause}"
    resolution.report(rule, text, EVERYONE, Weight.NOTABLE, throws)
