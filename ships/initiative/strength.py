"""How the ships of an initiative battle stand, for the after-action page and for a player who is catching up."""

from battles.games import Condition, Strength
from ships.rules.initiative.state import Ship, Status
from ships.rules.initiative.view import View


def strength(view: View) -> list[Strength]:
    return [
        Strength(
            unit=ship.id,
            name=ship.name,
            side=ship.side,
            points=0 if ship.status is Status.DESTROYED else ship.hull,
            full=ship.figures.hull,
            fate="" if ship.fighting else str(ship.status),
            fighting=ship.fighting,
            lost=ship.status in (Status.SURRENDERED, Status.DESTROYED),
        )
        for ship in view.ships.values()
    ]


def conditions(view: View) -> list[Condition]:
    return [_condition(ship) for ship in view.ships.values()]


def _condition(ship: Ship) -> Condition:
    figures = {"hull": ship.hull, "working systems": len(ship.working)}
    fate = "boarded" if ship.away else str(ship.status)
    return Condition(ship.id, ship.name, ship.holder, figures, "" if ship.fighting else fate)
