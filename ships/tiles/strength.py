"""How the ships of a tile battle stand, for the after-action page and for a player who is catching up."""

from battles.engine.dice import Roll
from battles.games import Condition, Strength
from ships.rules.tiles.seats import seat_key
from ships.rules.tiles.state import Fate, Job, Ship, Status
from ships.rules.tiles.view import View

ROLLERS = {
    "gunnery": Job.GUNNERY,
    "pilot": Job.PILOT,
    "escape": Job.ENGINEER,
    "repair": Job.ENGINEER,
    "drone": Job.LOGISTICS,
    "intercept": Job.LOGISTICS,
    "medical": Job.MEDICAL,
}


def strength(view: View) -> list[Strength]:
    return [
        Strength(
            unit=ship.id,
            name=ship.name,
            side=ship.side,
            points=ship.tiles,
            full=len(ship.design.tiles),
            fate="" if ship.fighting else str(ship.status),
            fighting=ship.fighting,
            lost=ship.status in (Status.SURRENDERED, Status.DESTROYED),
        )
        for ship in view.ships.values()
    ]


def conditions(view: View) -> list[Condition]:
    return [_condition(ship) for ship in view.ships.values()]


def _condition(ship: Ship) -> Condition:
    officers = sum(officer.fate is Fate.ALIVE for officer in ship.officers.values())
    figures = {"tiles": ship.tiles, "dents": len(ship.dented), "fit officers": officers}
    fate = "boarded" if ship.away else str(ship.status)
    return Condition(ship.id, ship.name, ship.holder, figures, "" if ship.fighting else fate)


def rolled_by(view: View, roll: Roll) -> str:
    """The officer whose skill was tested. A fighter's officers are its carrier's (T21)."""
    ship = view.ships.get(roll.roller)
    if ship is None:
        return ""
    return seat_key(view.ships[ship.carrier or ship.id], ROLLERS.get(roll.purpose, Job.CAPTAIN))
