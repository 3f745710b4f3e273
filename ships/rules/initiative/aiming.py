"""Where a computer captain calls a shot (I11)."""

from math import prod

from ships.boarding import parties
from ships.rules.initiative import appraisal
from ships.rules.initiative.appraisal import Fire
from ships.rules.initiative.figures import GUNS, MISSILE, PDC, RAIL, TUBES
from ships.rules.initiative.gunnery import needed
from ships.rules.initiative.plan import Bridge
from ships.rules.initiative.state import Ship, Shot
from ships.rules.initiative.styles import Calls

ARMS = (PDC, RAIL, TUBES)
HEAVY_SHOT = 0.7  # how much less a rail's call is trusted, since a miss costs it so much more
GAMBLE = 1.7  # how much more a call is worth to a ship that is all but lost
UNAVOIDABLE = 1.1  # what a gun that allows no defence is worth, against one that does
MOST_CALLS = 2  # of one ship in a round, or two who lamed each other would take all day


def call(calls: Calls, bridge: Bridge, weapon: str, enemy: Ship, fire: Fire) -> str | None:
    if weapon == MISSILE or calls is Calls.NONE or not bridge.desk.has_on_file(enemy):
        return None
    if calls is Calls.WEAPONS:
        return next((subsystem for subsystem in ARMS if subsystem in enemy.working), None)
    if calls is Calls.THAT_PAY:
        return _call_that_pays(bridge, weapon, enemy, fire)
    if not parties.spare(bridge.view.ships, bridge.ship):
        return None
    return max(enemy.working, key=lambda subsystem: _still_works(bridge, enemy, subsystem, fire), default=None)


def _call_that_pays(bridge: Bridge, weapon: str, enemy: Ship, fire: Fire) -> str | None:
    """The gun that is most worth silencing, if that is worth the harder shot."""
    ship, armoury = bridge.ship, bridge.view.armoury
    if sum(firer is ship and bool(shot.called) for firer, shot in fire) >= MOST_CALLS:
        return None
    plain = appraisal.harm(armoury, ship, Shot(weapon, enemy.id), enemy)
    gains: dict[str | None, float] = {None: 0}
    for gun in (gun for gun in GUNS if gun in enemy.figures.subsystems):
        called = Shot(weapon, enemy.id, gun)
        disables = appraisal.chance(armoury, ship, called, enemy) * _works_by_then(enemy, gun)
        disables *= _still_works(bridge, enemy, gun, fire) * (HEAVY_SHOT if weapon == RAIL else 1)
        forgone = plain - appraisal.harm(armoury, ship, called, enemy)
        gains[gun] = disables * _worth(bridge, enemy, gun) - forgone
    return max(gains, key=gains.__getitem__)


def _works_by_then(enemy: Ship, gun: str) -> float:
    """The chance of it as the shots land. Damage control comes first, and is taken to begin with the PDC."""
    if gun in enemy.working:
        return 1
    return 0 if gun == RAIL and PDC in enemy.disabled else enemy.needs("engineering") / 100


def _worth(bridge: Bridge, enemy: Ship, gun: str) -> float:
    """The damage that a gun would do before it is repaired, or its ship is destroyed."""
    ship = bridge.ship
    repair = 100 / enemy.needs("engineering")
    if any(other in enemy.disabled for other in GUNS if other != gun):
        repair = 2 * repair - 1  # it waits for the other gun's, which has had this round's attempt
    rounds = min(repair, appraisal.rounds_left(bridge.view, enemy) - 1)
    is_ready = enemy.has_rail_ready if gun == RAIL else gun in enemy.working
    if is_ready and ship.initiative > enemy.initiative:
        rounds += 1  # this round's shots are stopped too
    elif is_ready and gun == RAIL:
        rounds /= 2  # it fires first, and is mended while it cools
    # A ship that is losing needs the luck of a lame enemy, and one that is winning needs only to hit.
    need = 1 + GAMBLE * (enemy.hull - ship.hull) / (enemy.hull + ship.hull)
    armoury = bridge.view.armoury
    sureness = 1 if armoury.weapon(gun).avoidable else UNAVOIDABLE
    return max(0, rounds) * need * sureness * appraisal.firepower(armoury, enemy, gun)


def _still_works(bridge: Bridge, enemy: Ship, subsystem: str, fire: Fire) -> float:
    """The chance of it, after the shots that are already called there."""
    called = [(ship, shot) for ship, shot in fire if shot.target == enemy.id and shot.called == subsystem]
    return prod(1 - needed(bridge.view.armoury, ship, shot) / 100 for ship, shot in called)
