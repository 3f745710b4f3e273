"""Where a computer captain calls a shot (I11), and when it holds a missile back."""

from math import prod

from ships.boarding import parties
from ships.rules.initiative import appraisal
from ships.rules.initiative.appraisal import Fire
from ships.rules.initiative.figures import MISSILE, PDC, RAIL, TUBES
from ships.rules.initiative.gunnery import needed
from ships.rules.initiative.plan import Bridge
from ships.rules.initiative.state import Ship, Shot
from ships.rules.initiative.styles import Calls, Launches

ARMS = (PDC, RAIL, TUBES)
UNGUARDED = 1  # the damage that each of a missile's dice gains when its target cannot guard
LAST_ROUNDS = 6


def call(calls: Calls, bridge: Bridge, weapon: str, enemy: Ship, fire: Fire) -> str | None:
    if weapon == MISSILE or calls is Calls.NONE or not bridge.desk.has_on_file(enemy):
        return None
    if calls is Calls.WEAPONS:
        return next((subsystem for subsystem in ARMS if subsystem in enemy.working), None)
    if calls is Calls.THAT_PAY:
        # A rail's hit is too heavy to risk on a harder shot.
        return PDC if weapon == PDC and _pays_to_call_pdc(bridge, enemy, fire) else None
    if not parties.spare(bridge.view.ships, bridge.ship):
        return None
    return max(enemy.working, key=lambda subsystem: _still_works(bridge, enemy, subsystem, fire), default=None)


def holds_missile(launches: Launches, bridge: Bridge, enemy: Ship, left: int) -> bool:
    figures = bridge.ship.figures
    if launches is Launches.ALL or not (figures.pdc or figures.rail):
        return False
    if launches is Launches.ONE:
        return left < figures.missiles
    # Only a duel, and a deep magazine, repay the wait: a fleet does better to swamp the guards.
    duel = sum(ship.fighting and key not in bridge.view.unseen for key, ship in bridge.view.ships.items()) <= 2
    return duel and figures.missiles > 2 and left == 1 and not _is_ripe(bridge, enemy)


def _is_ripe(bridge: Bridge, enemy: Ship) -> bool:
    """It is near, and either it cannot guard, or the gunners have nothing better to do, or time is short."""
    if bridge.ship.at.distance(enemy.at) > bridge.view.armoury.range(PDC) + 1:
        return False
    pair = (bridge.ship, enemy)
    return any(PDC not in ship.working or appraisal.rounds_left(bridge.view, ship) < LAST_ROUNDS for ship in pair)


def _pays_to_call_pdc(bridge: Bridge, enemy: Ship, fire: Fire) -> bool:
    if PDC not in enemy.working:
        return False
    ship, armoury = bridge.ship, bridge.view.armoury
    plain, called = Shot(PDC, enemy.id), Shot(PDC, enemy.id, PDC)
    disables = appraisal.chance(armoury, ship, called, enemy) * _still_works(bridge, enemy, PDC, fire)
    forgone = appraisal.harm(armoury, ship, plain, enemy) - appraisal.harm(armoury, ship, called, enemy)
    return disables * _worth_of_pdc(bridge, enemy) > forgone


def _worth_of_pdc(bridge: Bridge, enemy: Ship) -> float:
    """In damage, until it is repaired or its ship is destroyed. The quicker ship stops this round's shots too."""
    repair = 100 / enemy.needs("engineering") + (bridge.ship.initiative > enemy.initiative)
    rounds_out = min(repair, appraisal.rounds_left(bridge.view, enemy) - 1)
    missiles = sum(missile.target == enemy.id for missile in bridge.view.missiles)
    armoury = bridge.view.armoury
    return rounds_out * appraisal.firepower(armoury, enemy, PDC) + UNGUARDED * armoury.missile.damage_dice * missiles


def _still_works(bridge: Bridge, enemy: Ship, subsystem: str, fire: Fire) -> float:
    """The chance of it, after the shots that are already called there."""
    called = [(ship, shot) for ship, shot in fire if shot.target == enemy.id and shot.called == subsystem]
    return prod(1 - needed(bridge.view.armoury, ship, shot) / 100 for ship, shot in called)
