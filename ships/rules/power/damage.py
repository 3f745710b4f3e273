"""What a hit does to a ship and its crew (P3, P11, P24)."""

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Mark, Throw, Weight
from battles.engine.resolution import Resolution
from battles.engine.wording import counted
from ships.rules.power.figures import GENERATORS, SYSTEMS
from ships.rules.power.state import PowerState, Ship, Status
from ships.rules.power.turn import Turn


def strike(battle: PowerState, ship: Ship, damage: int, dice: Dice, roller: str, aim: str) -> Throw | None:
    """Land one hit. Returns the system die, if one was rolled."""
    absorbed = min(damage, ship.shields) if ship.raised else 0
    ship.shields -= absorbed
    ship.raised = ship.raised and ship.shields > 0
    rest = damage - absorbed
    if not rest:
        return None
    ship.hull = max(0, ship.hull - (rest // 2 if aim else rest))
    if ship.hull < ship.lowest_hull:
        ship.lowest_hull = ship.hull
        battle.progress = True
        _casualties(ship)
    if aim:
        _hurt(ship, aim, rest)
        return None
    working = [system for system in SYSTEMS if ship.works(system)]
    if not ship.hull or not working:
        return None
    value = dice.roll("system", roller, len(working))
    system = working[value - 1]
    before = ship.systems[system]
    _hurt(ship, system, rest // 2)
    return Throw(len(working), value, f"{battle.armoury.name_of(system)} {before:,} → {ship.systems[system]:,}")


def _hurt(ship: Ship, system: str, points: int) -> None:
    ship.systems[system] = max(0, ship.systems[system] - points)
    ship.raised = ship.raised and ship.works(GENERATORS)


def _casualties(ship: Ship) -> None:
    """P11."""
    if not ship.figures.small_craft:
        crew = ship.counted_crew * ship.lowest_hull // ship.counted_hull
        ship.lost_to_hull += ship.crew - crew
        ship.crew = crew


def take_stock(resolution: Resolution[PowerState], ship: Ship) -> None:
    """A ship with no hull is destroyed (P3), and one with no crew is derelict (P11)."""
    if not ship.hull and ship.status is not Status.DESTROYED:
        ship.crew = ship.guards = ship.power = ship.battery = 0
        ship.prisoners, ship.captor, ship.towed_by = {}, "", ""
        stand_down(resolution, ship, Status.DESTROYED)
        resolution.report(
            "P3", f"{ship.name} is destroyed", EVERYONE, Weight.DECISIVE, marks=(Mark("wreck", target=ship.id),)
        )
    elif not ship.crew and (ship.fighting or ship.status is Status.SURRENDERED):
        stand_down(resolution, ship, Status.DERELICT)
        resolution.report("P11", f"{ship.name} has no crew left, and is derelict", EVERYONE, Weight.DECISIVE)


def stand_down(resolution: Resolution[PowerState], ship: Ship, status: Status) -> None:
    """Take a ship out of the fight. Its shields drop, and it lets go of what it had docked or in tow (P19, P21)."""
    ship.status, ship.raised, ship.pursuing = status, False, ""
    if status is Status.DERELICT:
        # Nobody is left to play host, so the next ship to dock takes it (P15).
        ship.welcomes = ship.docked_by = ()
    for other in resolution.battle.ships.values():
        other.welcomes = tuple(key for key in other.welcomes if key != ship.id)
        other.docked_by = tuple(key for key in other.docked_by if key != ship.id)
        if other.towed_by == ship.id:
            other.towed_by = ""


def declare_casualties(turn: Turn, people: int) -> None:
    ship = turn.ship
    if not ship.figures.small_craft:
        raise Refusal("P11", f"Only small craft declare casualties: {ship.name}’s follow from its hull")
    if not 1 <= people <= ship.crew:
        raise Refusal("P11", f"{ship.name} can declare from 1 to {ship.crew:,} casualties, not {people:,}")
    ship.recount(ship.crew - people)
    turn.resolution.report(
        "P11",
        f"{ship.name} declares {counted(people, 'casualty', 'casualties')}, leaving {ship.crew:,}",
        EVERYONE,
        Weight.ROUTINE,
    )
    take_stock(turn.resolution, ship)
