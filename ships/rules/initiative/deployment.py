"""Where a ship starts when its setup names no square (I16)."""

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.squares import SIZE, Square, read_square
from ships.rules.initiative.state import InitiativeState, Ship

STATIONS = [read_square(name, "I16") for name in ("F10", "O11", "K3", "J18", "C3", "R18", "R3", "C18")]
SPREAD, STEALTHY_SPREAD = 1, 3


def station(battle: InitiativeState, side: str) -> Square:
    return STATIONS[battle.sides.index(side) % len(STATIONS)]


def deploy(ship: Ship, middle: Square, taken: set[Square], dice: Dice) -> None:
    squares = free_near(middle, STEALTHY_SPREAD if ship.figures.stealth else SPREAD, taken)
    ship.at = squares[dice.roll("deployment", ship.id, len(squares)) - 1]


def free_near(middle: Square, spread: int, taken: set[Square]) -> list[Square]:
    """The free squares within a spread, which widens until there are some. There are more squares than ships."""
    rings = ([square for square in middle.within(reach) if square not in taken] for reach in range(spread, SIZE))
    return next(filter(None, rings))


def require_free(battle: InitiativeState, ship: Ship, square: Square, rule: str) -> None:
    for other in battle.fighting():
        if other.at == square and other.id != ship.id:
            raise Refusal(rule, f"{ship.name} and {other.name} cannot both be at {square}")


def make_room(battle: InitiativeState, ship: Ship) -> None:
    """For a ship that returns to a square which another has taken since."""
    ship.at = free_near(ship.at, 0, {other.at for other in battle.fighting() if other is not ship})[0]
