"""A power battle's part in the after-action page."""

from battles.games import Strength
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
