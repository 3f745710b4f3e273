"""Step 8, the gunners' orders (I8, I9, I11, I13, I14)."""

from battles.engine.dice import Dice
from battles.engine.events import EVERYONE, Mark, Weight
from battles.engine.resolution import Resolution
from battles.engine.wording import counted
from ships.rules.initiative.armoury import Armoury
from ships.rules.initiative.damage import land
from ships.rules.initiative.detection import reveal
from ships.rules.initiative.figures import DRIVE, MISSILE, MOST_IN_FLIGHT, PDC, RAIL, SUBSYSTEM_OF, TUBES
from ships.rules.initiative.reporting import check, seeing
from ships.rules.initiative.state import InitiativeState, Missile, Ship, Shot, held

BASE_RATING = 50


def needed(armoury: Armoury, ship: Ship, shot: Shot) -> int:
    """The target of a gunner's check (I9, I11). A missile's accuracy goes to its rating instead."""
    accuracy = 0 if shot.weapon == MISSILE else armoury.weapon(shot.weapon).accuracy
    if not shot.called:
        return ship.needs("gunnery", accuracy)
    return ship.needs("gunnery", accuracy - (20 if shot.called == DRIVE else 30))


def rating(armoury: Armoury, margin: int) -> int:
    return held(BASE_RATING + armoury.missile.accuracy + margin)


def work(resolution: Resolution[InitiativeState], ship: Ship, shot: Shot, dice: Dice) -> bool:
    """Carry out one gunner's order, and say whether it attacked a ship."""
    target = resolution.battle.ships.get(shot.target)
    if why := _obstacle(resolution.battle, ship, shot, target):
        name = resolution.battle.armoury.weapon(shot.weapon).name
        order = f"{name} does not fire at {target.name}" if target else f"{name} cannot guard"
        resolution.report("C3", f"{ship.name}’s {order}: {why}", seeing(resolution.battle, ship, target or ship))
    elif target is None:
        _guard(resolution, ship, dice)
    elif shot.weapon == MISSILE:
        return _launch(resolution, ship, target, dice)
    else:
        _shoot(resolution, ship, shot, target, dice)
        return True
    return False


def _obstacle(battle: InitiativeState, ship: Ship, shot: Shot, target: Ship | None) -> str:
    armoury = battle.armoury
    if SUBSYSTEM_OF[shot.weapon] in ship.disabled:
        return f"the {armoury.is_disabled(TUBES)}" if shot.weapon == MISSILE else "it is disabled"
    if target is None:
        return ""
    if not target.fighting:
        return f"the target is {target.status}"
    if shot.weapon == MISSILE and len(battle.missiles) >= MOST_IN_FLIGHT:
        return f"a battle can have {armoury.missile.counted(MOST_IN_FLIGHT)} in flight"
    if shot.weapon == MISSILE:
        return "" if ship.missiles else "none is left"
    if shot.weapon == RAIL and ship.rail_hot:
        return "it fired last round"
    distance, reach = ship.at.distance(target.at), armoury.range(shot.weapon)
    return f"the range is {distance}, and it reaches {reach}" if distance > reach else ""


def _open_fire(resolution: Resolution[InitiativeState], ship: Ship, target: Ship) -> None:
    reveal(resolution, ship, "as it fires")
    reveal(resolution, target, "as it comes under fire")


def _shoot(resolution: Resolution[InitiativeState], ship: Ship, shot: Shot, target: Ship, dice: Dice) -> None:
    _open_fire(resolution, ship, target)
    ship.rail_hot |= shot.weapon == RAIL
    armoury = resolution.battle.armoury
    throw = check(dice, "gunnery", ship, needed(armoury, ship, shot), "hit", "miss")
    aim = f"{target.name}’s {armoury.subsystem(shot.called).name}" if shot.called else target.name
    name = armoury.weapon(shot.weapon).name
    text = f"{ship.name} fires its {name} at {aim}, and {'hits' if throw.passed else 'misses'}"
    mark = Mark(shot.weapon, ship.id, target.id, int(bool(throw.passed)))
    resolution.report("I11" if shot.called else "I9", text, EVERYONE, throws=[throw], marks=[mark])
    if throw.passed:
        land(resolution, ship, shot, throw, ship.at.distance(target.at) <= 1, dice)


def _launch(resolution: Resolution[InitiativeState], ship: Ship, target: Ship, dice: Dice) -> bool:
    armoury, solution = resolution.battle.armoury, ship.needs("gunnery")
    throw = check(dice, "gunnery", ship, solution, "solution", "no solution")
    if not throw.passed:
        text = (
            f"{ship.name} finds no firing solution on {target.name}, and the {armoury.missile.name} stays in its tube"
        )
        resolution.report("I13", text, seeing(resolution.battle, ship, target), throws=[throw])
        return False
    _open_fire(resolution, ship, target)
    missile = Missile(
        source=ship.id,
        target=target.id,
        rating=rating(armoury, solution - throw.value),
        point_blank=ship.at.distance(target.at) <= 1,
        range=armoury.missile.range,
        track=(ship.at,),
    )
    ship.missiles -= 1
    resolution.battle.missiles += (missile,)
    text = f"{ship.name} launches {armoury.missile.with_article} at {target.name}, rated {missile.rating}"
    resolution.report("I13", text, EVERYONE, Weight.ROUTINE, [throw], [Mark("launch", ship.id, target.id)])
    return True


def _guard(resolution: Resolution[InitiativeState], ship: Ship, dice: Dice) -> None:
    battle = resolution.battle
    name, reach = battle.armoury.missile.name, battle.armoury.range(PDC)
    hostile = [missile for missile in battle.missiles if battle.ships[missile.source].side != ship.side]
    missile = min(hostile, key=lambda one: (ship.at.distance(one.at), one.target != ship.id), default=None)
    if missile is None or ship.at.distance(missile.at) > reach:
        text = f"{ship.name} guards, with no enemy {name} within {counted(reach, 'square')}"
        resolution.report("I14", text, seeing(resolution.battle, ship))
        return
    reveal(resolution, ship, "as it fires")
    throw = check(dice, "gunnery", ship, ship.needs("gunnery"), "destroyed", "miss")
    if throw.passed:
        battle.remove(missile)
    whose = f"{battle.ships[missile.source].name}’s {name} at {missile.at}"
    text = f"{ship.name} {'shoots down' if throw.passed else 'fires at and misses'} {whose}"
    mark = Mark("guard", ship.id, str(missile.at), int(bool(throw.passed)))
    resolution.report("I14", text, EVERYONE, Weight.ROUTINE if throw.passed else Weight.DETAIL, [throw], [mark])
