"""From how far a computer captain launches a missile, and when it holds one back (I13)."""

from ships.rules.initiative import appraisal
from ships.rules.initiative.figures import PDC
from ships.rules.initiative.plan import Bridge
from ships.rules.initiative.state import Ship
from ships.rules.initiative.styles import Launches
from ships.rules.initiative.view import View

LAST_ROUNDS = 5
LONGEST_FLIGHT = 6  # in rounds


def longest_flight(launches: Launches, view: View) -> int:
    """In squares."""
    fuel = view.armoury.missile.range
    if launches is Launches.LAST_WHEN_RIPE:
        return max(fuel - 1, 1)
    return min(max(fuel - 2, 1), LONGEST_FLIGHT * view.options.missile_speed)


def holds_missile(launches: Launches, bridge: Bridge, enemy: Ship, left: int) -> bool:
    figures = bridge.ship.figures
    if launches is Launches.ALL or not (figures.pdc or figures.rail):
        return False
    if launches is Launches.ONE:
        return left < figures.missiles
    # Only a duel repays the wait: a fleet does better to swamp the guards.
    return appraisal.is_duel(bridge.view) and left == 1 and not _is_ripe(bridge, enemy)


def _is_ripe(bridge: Bridge, enemy: Ship) -> bool:
    """The gunners have nothing better to do, or the enemy cannot guard, or time is short."""
    if bridge.ship.at.distance(enemy.at) > bridge.view.armoury.range(PDC) + 2:
        return True
    pair = (bridge.ship, enemy)
    return any(PDC not in ship.working or appraisal.rounds_left(bridge.view, ship) < LAST_ROUNDS for ship in pair)
