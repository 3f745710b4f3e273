"""How the ships of a power battle stand, for the after-action page and for a player who is catching up."""

from battles.games import Condition, Strength
from ships.rules.power.state import PowerState, Ship, Status

LOSSES = (Status.TAKEN, Status.DERELICT, Status.SURRENDERED, Status.DESTROYED)


def strength(battle: PowerState) -> list[Strength]:
    return [_strength(ship) for ship in battle.ships.values()]


def _strength(ship: Ship) -> Strength:
    captured = ship.holder != ship.commands[0].side and ship.status is not Status.DESTROYED
    fate = "" if ship.fighting else str(ship.status)
    return Strength(
        unit=ship.id,
        name=ship.name,
        side=ship.side,
        points=0 if ship.status is Status.DESTROYED else ship.hull,
        full=ship.figures.hull,
        fate=f"taken by {ship.holder}" if captured else fate,
        fighting=ship.fighting,
        lost=captured or ship.status in LOSSES,
    )


def conditions(battle: PowerState) -> list[Condition]:
    return [_condition(battle, ship) for ship in battle.ships.values()]


def _condition(battle: PowerState, ship: Ship) -> Condition:
    figures = {"shields": ship.shields, "hull": ship.hull, "crew": ship.crew}
    figures |= {battle.armoury.name_of(system): left for system, left in ship.systems.items()}
    fate = "boarded" if ship.away else str(ship.status)
    return Condition(ship.id, ship.name, ship.holder, figures, "" if ship.fighting else fate)
