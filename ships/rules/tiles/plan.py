"""What one ship's officers have ordered for the round, once checked."""

from copy import copy
from dataclasses import dataclass, field, replace

from battles.engine.errors import Refusal
from ships.rules.tiles.design import Weapon
from ships.rules.tiles.grid import Cell, Side, column_name
from ships.rules.tiles.state import Job, Ship, TileState

NO_FIRING = ("all power to engines", "evasive action", "ram", "brace")
NO_TURNING = ("lock on", "brace")


@dataclass(eq=False)
class Attack:
    """One shot, missile, torpedo or drone."""

    kind: str
    ship: Ship
    target: Ship
    side: Side
    lane: int
    skill: int
    damage: int = 1
    weapon: Weapon | None = None
    stopped: bool = False


@dataclass
class Plan:
    battle: TileState
    ship: Ship
    captain_may_yet_order: bool
    command: str = ""  # the captain's order (T16)
    ram: Attack | None = None
    fighters_hold: bool = False
    fighters_attack: str = ""
    attacks: tuple[Attack, ...] = ()
    launch: bool = False
    intercept_first: tuple[str, ...] = ()
    treat_first: tuple[Job, ...] = ()
    repairs: tuple[Cell, ...] = ()
    repair_auto: bool = False
    facings: dict[str, Side] = field(default_factory=dict)
    quarters: int = 0
    escape: bool = False
    boarders: tuple[str, int] | None = None  # their target's id, and how many
    note: str = ""  # what the preview says about the last order

    def fork(self) -> "Plan":
        """To try one more order. Only `shut down` changes a ship, and only its own."""
        return replace(self, ship=copy(self.ship))

    def require_working(self, part: str, rule: str, purpose: str, ship: Ship | None = None) -> None:
        ship = ship or self.ship
        if not ship.working(part):
            raise Refusal(rule, f"{ship.name} needs a working {self.battle.armoury.noun(part)} {purpose}")

    def require_firing(self) -> None:
        if self.command in NO_FIRING:
            raise Refusal("T16", f"The captain has ordered “{self.command}”, which forbids firing")

    def enemy(self, name: str, rule: str) -> Ship:
        target = self.battle.named(name)
        if target.side == self.ship.side:
            raise Refusal(rule, f"{target.name} is on {self.ship.name}’s own side")
        if not target.fighting:
            raise Refusal(rule, f"{target.name} is no longer fighting ({target.status})")
        return target


def lane_number(target: Ship, side: Side, lane: str, rule: str) -> int:
    names = [side.lane_name(number) for number in range(target.design.breadth(side))]
    if lane not in names:
        raise Refusal(rule, f"{target.name}’s {side} has lanes {names[0]} to {names[-1]}, not {lane}")
    return names.index(lane)


def tile(ship: Ship, name: str, rule: str) -> Cell:
    if name not in ship.design.cells:
        corner = f"{column_name(ship.design.width - 1)}{ship.design.height}"
        raise Refusal(rule, f"{ship.name} has no tile at {name}; it lies within A1 to {corner}")
    return ship.design.cells[name]
