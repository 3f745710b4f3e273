"""What a computer captain thinks of a ship's prospects. These are opinions, not rules."""

from collections.abc import Iterable

from ships.boarding import parties
from ships.boarding.barracks import heads, troops_of
from ships.rules.initiative.armoury import Armoury
from ships.rules.initiative.damage import is_defensible
from ships.rules.initiative.figures import GUNS, PDC, RAIL
from ships.rules.initiative.gunnery import needed
from ships.rules.initiative.state import Ship, Shot
from ships.rules.initiative.view import View

Fire = list[tuple[Ship, Shot]]  # the gunners' orders so far, each with its ship
AVERAGE_D10 = 5.5
DOOMED_ROUNDS = 2
BOARDING_ODDS = 1.5


def chance(armoury: Armoury, ship: Ship, shot: Shot, target: Ship) -> float:
    """That a gun's shot lands, if both ships close by a square."""
    hits, adjacent = needed(armoury, ship, shot) / 100, ship.at.distance(target.at) <= 3
    return hits * (1 - target.needs("defence") / 100) if is_defensible(armoury.weapon(shot.weapon), adjacent) else hits


def harm(armoury: Armoury, ship: Ship, shot: Shot, target: Ship) -> float:
    return chance(armoury, ship, shot, target) * armoury.weapon(shot.weapon).damage_dice * AVERAGE_D10


def hull_after(armoury: Armoury, fire: Fire, target: Ship) -> float:
    """Missiles are left out: they land in a later round, if at all."""
    shots = [(ship, shot) for ship, shot in fire if shot.target == target.id and shot.weapon in GUNS]
    return target.hull - sum(harm(armoury, ship, shot, target) for ship, shot in shots)


def firepower(armoury: Armoury, ship: Ship, gun: str) -> float:
    """A gun's damage a round. The rail takes a gunner from the PDC in every other round."""
    weapon = armoury.weapon(gun)
    shots = 1 / 2 if gun == RAIL else ship.figures.gunners - ship.figures.rail / 2
    return shots * weapon.damage_dice * ship.needs("gunnery", weapon.accuracy) / 100 * AVERAGE_D10


def threat(armoury: Armoury, ships: Iterable[Ship]) -> float:
    return sum(firepower(armoury, ship, gun) for ship in ships for gun in ship.working if gun in GUNS)


def rounds_left(view: View, ship: Ship) -> float:
    """If every enemy that is near fired at it."""
    reach = view.armoury.range(PDC) + 1
    near = [enemy for enemy in view.enemies_of(ship) if enemy.at.distance(ship.at) <= reach]
    return ship.hull / max(threat(view.armoury, near), 1)


def is_duel(view: View) -> bool:
    """To count a hidden ally would tell the enemy that there is one."""
    return sum(ship.fighting and key not in view.unseen for key, ship in view.ships.items()) <= 2


def free_pdc_gunners(view: View, ship: Ship) -> int:
    """Those who are needed neither for its rail nor to guard."""
    if PDC not in ship.working:
        return 0
    reach = view.armoury.range(PDC) + view.options.missile_speed + 1
    guards = sum(missile.target == ship.id and missile.at.distance(ship.at) <= reach for missile in view.missiles)
    return max(0, ship.figures.gunners - guards - ship.has_rail_ready)


def is_doomed(view: View, ship: Ship) -> bool:
    """Distance is left out, or a ship that had got clear would turn back."""
    is_battered = 4 * ship.hull <= ship.figures.hull
    return is_battered and ship.hull < DOOMED_ROUNDS * threat(view.armoury, view.enemies_of(ship))


def would_take(view: View, ship: Ship, target: Ship) -> bool:
    """Whether its boarders should win the deck. It counts heads, since the troops' figures are another game's."""
    defenders = heads(troops_of(target)) + parties.armed_crew(target, view.options) if target.systems_left else 0
    return parties.spare(view.ships, ship) > BOARDING_ODDS * defenders
