"""Who sees whom (I1)."""

from battles.engine.dice import Dice
from battles.engine.events import EVERYONE, Audience, Mark, Throw, Weight
from battles.engine.resolution import Resolution
from ships.rules.initiative.figures import DRIVE
from ships.rules.initiative.state import InitiativeState, Ship

NOTICED_WITHIN = 2


def look(battle: InitiativeState, ship: Ship, dice: Dice) -> tuple[Throw, list[Ship]]:
    """One roll against every enemy. The throw shows its target before stealth, which would tell of hidden ships."""
    value = dice.roll("perception", ship.id, 100)
    enemies = [other for other in battle.fighting() if other.side != ship.side]
    found = [other for other in enemies if value <= ship.needs("perception", ship.sensors - other.figures.stealth)]
    return Throw(100, value, "before stealth", at_most=ship.needs("perception", ship.sensors)), found


def spot(resolution: Resolution[InitiativeState], side: str, ship: Ship) -> None:
    """One side finds a ship. What every side has found, spectators see too."""
    battle = resolution.battle
    if battle.sees(side, ship):
        return
    sides = {side, *(battle.seen_by[ship.id] or ())}
    to_all = sides >= {other.side for other in battle.ships.values()}
    battle.seen_by[ship.id] = EVERYONE if to_all else tuple(sorted(sides))
    _announce(resolution, ship, f"{ship.name} is detected at {ship.at}", EVERYONE if to_all else (side,))


def reveal(resolution: Resolution[InitiativeState], ship: Ship, how: str) -> None:
    if resolution.battle.seen_by[ship.id] is not EVERYONE:
        resolution.battle.seen_by[ship.id] = EVERYONE
        _announce(resolution, ship, f"{ship.name} is revealed at {ship.at} {how}", EVERYONE)


def reveal_the_unstealthy(resolution: Resolution[InitiativeState]) -> None:
    for ship in resolution.battle.fighting():
        if not ship.figures.stealth:
            reveal(resolution, ship, f"by its {resolution.battle.armoury.subsystem(DRIVE).name} plume")


def _announce(resolution: Resolution[InitiativeState], ship: Ship, text: str, audience: Audience) -> None:
    if ship.figures.stealth:
        resolution.report("I1", text, audience, Weight.DECISIVE, marks=[Mark("contact", target=str(ship.at))])
    else:
        resolution.report("I1", f"{ship.name} is sighted at {ship.at}", audience)
