"""A tile battle at one moment. The rules change only a private copy, so a state once returned never changes."""

from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from battles.engine.events import Mark
from battles.engine.orders import Order
from battles.engine.shapes import Figure, PositiveFigure
from ships.boarding import parties
from ships.boarding.barracks import Barracks, BoardingOptions, percent
from ships.rules.tiles import parts
from ships.rules.tiles.armoury import Armoury
from ships.rules.tiles.design import Design, Weapon, read_design
from ships.rules.tiles.grid import Cell, Side

Skill = Annotated[int, Meta(ge=1, le=10)]
STAND_IN_SKILL = 3


class Job(StrEnum):
    """In seat order."""

    CAPTAIN = "captain"
    ENGINEER = "engineer"
    LOGISTICS = "logistics"
    MEDICAL = "medical"
    GUNNERY = "gunnery"
    PILOT = "pilot"


class Status(StrEnum):
    FIGHTING = "fighting"
    ESCAPED = "escaped"
    SURRENDERED = "surrendered"
    DESTROYED = "destroyed"
    CAPTURED = "captured"  # by boarders (B6)
    AWAY = "away"  # in a linked battle


class Fate(StrEnum):
    ALIVE = "alive"
    DEAD = "dead"
    DISMISSED = "dismissed"


class Options(BoardingOptions, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rebuilds: Literal["unlimited", "once"] = "unlimited"
    skill_floor: Skill = 1
    tile_budget: PositiveFigure | None = None
    stalemate_rounds: Figure = 20
    armor_depth: PositiveFigure | None = None


class Officer(Struct, frozen=True):
    skill: int  # 0 for a captain, who has none
    fate: Fate = Fate.ALIVE
    aboard: str = ""  # the ship that holds their tile: a pilot's is a fighter
    station: Cell | None = None


class Ship(Struct, kw_only=True):
    id: str
    name: str
    side: str
    text: str
    facing: Side
    art: str = ""  # the address of its design's picture
    carrier: str = ""
    status: Status = Status.FIGHTING
    officers: dict[Job, Officer] = {}  # a carrier's fighter has none

    lost: frozenset[Cell] = frozenset()
    dented: frozenset[Cell] = frozenset()
    shut_down: frozenset[Cell] = frozenset()  # only while a round is checked or resolved
    spent: frozenset[Cell] = frozenset()  # fired torpedo bays, and drone bays that are empty
    rebuilt: frozenset[Cell] = frozenset()
    most_lost: int = 0
    drones: int = 0
    fighters_hold: bool = False
    fighters_attack: str = ""
    barracks: Barracks = Barracks()
    captor: str = ""

    @property
    def design(self) -> Design:
        return read_design(self.text)

    @property
    def fighting(self) -> bool:
        return self.status is Status.FIGHTING

    @property
    def away(self) -> bool:
        return self.status is Status.AWAY

    @property
    def holder(self) -> str:
        return self.captor if self.status is Status.CAPTURED else self.side

    @property
    def systems_left(self) -> int:
        """Of the components that need power. Shutting one down does not count against it."""
        return percent(len(_powered(self.text, self.lost, frozenset())), len(self.design.consumers))

    @property
    def complement(self) -> int:
        return self.tiles

    @property
    def tiles(self) -> int:
        return len(self.design.tiles) - len(self.lost)

    @property
    def powered(self) -> frozenset[Cell]:
        return _powered(self.text, self.lost, self.shut_down)

    @property
    def unpowered(self) -> list[Cell]:
        powered = self.powered
        return sorted(cell for cell in self.design.consumers if cell not in powered and cell not in self.lost)

    @property
    def loaded_bays(self) -> list[Cell]:
        return [cell for cell in self.working(parts.DRONE_BAY) if cell not in self.spent]

    def working(self, part: str) -> list[Cell]:
        """T3: surviving, and with power."""
        powered = self.powered
        return [cell for cell in self.design.of(part) if cell in powered]

    def serving(self, job: Job) -> bool:
        return self.officers[job].fate is Fate.ALIVE

    def skill(self, job: Job) -> int:
        """T5."""
        return self.officers[job].skill if self.serving(job) else STAND_IN_SKILL

    def front(self, side: Side, lane: int) -> Cell | None:
        """A lane's first surviving tile."""
        return next((cell for cell in self.design.lane(side, lane) if cell not in self.lost), None)

    def firing_tiles(self, weapon: Weapon, side: Side) -> int:
        """How many of a weapon's tiles would count, fired to that side now; 0 if it cannot be (T6, T10 to T13)."""
        powered = self.powered
        if side not in weapon.faces or weapon.cells[0] in self.spent:
            return 0
        if weapon.part == parts.RAIL:
            from_muzzle = sorted(weapon.cells, reverse=side in (Side.STERN, Side.STARBOARD))
            return next((place for place, cell in enumerate(from_muzzle) if cell not in powered), len(from_muzzle))
        return sum(cell in powered for cell in weapon.cells)


@lru_cache(maxsize=1024)
def _powered(text: str, lost: frozenset[Cell], shut_down: frozenset[Cell]) -> frozenset[Cell]:
    return read_design(text).powered(lost, shut_down)


Sealed = dict[Job, tuple[Order, ...]]
"""One ship's orders for the round. A job is in it once it has been posted for, even with no order."""


class TileState(Struct, kw_only=True):
    options: Options
    armoury: Armoury
    ships: dict[str, Ship]
    sealed: dict[str, Sealed] = {}  # the game's only secret
    marks: tuple[Mark, ...] = ()  # of the last round
    round: int = 1
    turn: int = 1  # runs with the round, but no correction can turn it back
    quiet_rounds: int = 0
    draw_offers: tuple[str, ...] = ()
    winner: str = ""
    settled: bool = False

    @property
    def stands_still(self) -> bool:
        return parties.stands_still(self.ships)

    def named(self, name: str) -> Ship:
        return next(ship for ship in self.ships.values() if ship.name == name)

    def crewed(self) -> list[Ship]:
        """The ships that have seats."""
        return [ship for ship in self.ships.values() if not ship.carrier]

    def fighters(self, carrier: Ship) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.carrier == carrier.id and ship.fighting]

    def copy(self) -> "TileState":
        ships = {key: replace(ship, officers=ship.officers.copy()) for key, ship in self.ships.items()}
        return replace(self, ships=ships, sealed={key: orders.copy() for key, orders in self.sealed.items()})
