"""An initiative battle at one moment. The rules change only a private copy, so a returned state never changes.

A Ship holds only what is known to all who see it. Every secret is in the Battle, and `view` is the way to them.
"""

from collections.abc import Iterable
from copy import copy
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from battles.engine.events import EVERYONE, Audience, Mark
from battles.engine.shapes import Figure, PositiveFigure
from battles.engine.squares import Square
from ships.boarding import parties
from ships.boarding.barracks import Barracks, BoardingOptions, percent
from ships.rules.initiative.armoury import Armoury
from ships.rules.initiative.figures import RAIL, SENSORS, Figures

SURPRISE = 0  # the surprise round's number
STRAIN = 10


class Status(StrEnum):
    FIGHTING = "fighting"
    WITHDRAWN = "withdrawn"
    SURRENDERED = "surrendered"
    DESTROYED = "destroyed"
    CAPTURED = "captured"  # by boarders (B6)
    AWAY = "away"  # in a linked battle


class Options(BoardingOptions, frozen=True, kw_only=True, forbid_unknown_fields=True):
    missile_speed: Annotated[int, Meta(ge=1, le=4)] = 1
    surprise: Literal["always", "mixed"] = "always"
    ships_a_side: PositiveFigure | None = None
    stalemate_rounds: Figure = 20


def held(target: int) -> int:
    """No check is ever certain."""
    return min(max(target, 5), 95)


class Ship(Struct, kw_only=True):
    id: str
    name: str
    side: str
    class_name: str
    outline: str
    art: str = ""  # the address of its class's picture
    figures: Figures
    at: Square
    hull: int
    lowest_hull: int
    missiles: int
    initiative: int = 0
    disabled: tuple[str, ...] = ()
    strained: bool = False
    rail_hot: bool = False  # it fired in the last round (I8)
    status: Status = Status.FIGHTING
    barracks: Barracks = Barracks()
    captor: str = ""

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
        return percent(len(self.working), len(self.figures.subsystems))

    @property
    def complement(self) -> int:
        return self.figures.hull

    @property
    def working(self) -> list[str]:
        return [subsystem for subsystem in self.figures.subsystems if subsystem not in self.disabled]

    @property
    def has_rail_ready(self) -> bool:
        return RAIL in self.working and not self.rail_hot

    @property
    def sensors(self) -> int:
        return 0 if SENSORS in self.disabled else self.figures.sensors

    def needs(self, skill: str, modifier: int = 0) -> int:
        """The target of one of the crew's checks."""
        strain = STRAIN if self.strained else 0
        return held(int(getattr(self.figures, skill)) + modifier - strain)


def in_initiative(ships: Iterable[Ship]) -> list[Ship]:
    """I2. The sort is stable, which leaves the last ties in setup order."""
    return sorted((ship for ship in ships if ship.fighting), key=lambda ship: (-ship.initiative, -ship.sensors))


class Missile(Struct, frozen=True, kw_only=True):
    """All can see it, since firing shows both ships (I1)."""

    source: str
    target: str
    rating: int
    point_blank: bool  # launched from an adjacent square (I10)
    range: int  # the fuel that it was launched with
    track: tuple[Square, ...]  # from the square of its launch

    @property
    def at(self) -> Square:
        return self.track[-1]

    @property
    def fuel(self) -> int:
        return self.range + 1 - len(self.track)


class Move(Struct, frozen=True):
    kind: Literal["to", "close", "open", "withdraw"]
    squares: int = 1
    to: Square | None = None
    ship: str = ""


class Shot(Struct, frozen=True):
    """One gunner's order. With no target, it is to guard."""

    weapon: str
    target: str = ""
    called: str | None = None


class Plan(Struct, frozen=True, kw_only=True):
    """One ship's orders for the round."""

    scan: bool = False
    repair: str | None = None
    hails: tuple[tuple[str, str], ...] = ()
    move: Move | None = None
    shots: tuple[Shot, ...] = ()
    boarders: tuple[str, int] | None = None  # their target's id, and how many
    lines: tuple[str, ...] = ()

    @property
    def burn(self) -> int:
        return self.move.squares if self.move else 0


class InitiativeState(Struct, kw_only=True):
    options: Options
    armoury: Armoury
    sides: tuple[str, ...]  # in the order of their stations (I16)
    ships: dict[str, Ship] = {}
    missiles: tuple[Missile, ...] = ()
    seen_by: dict[str, Audience] = {}
    aware: tuple[str, ...] = ()
    registries: dict[str, tuple[str, ...]] = {}
    sealed: dict[str, Plan] = {}
    marks: tuple[tuple[Mark, Audience], ...] = ()  # of the last round
    round: int = SURPRISE
    turn: int = 1  # runs with the round, but no correction can turn it back
    quiet_rounds: int = 0
    draw_offers: tuple[str, ...] = ()
    winner: str = ""
    settled: bool = False

    @property
    def stands_still(self) -> bool:
        """B3. Only ships that all can see count: a side that was awaited for any other would give it away."""
        boardings = parties.boarded(self.ships).items()
        involved = {side for key, party in boardings for side in (self.ships[key].side, party.side)}
        return bool(involved) and not involved <= {s.side for s in self.fighting() if self.seen_by[s.id] is EVERYONE}

    def fighting(self) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.fighting]

    def sees(self, side: str, ship: Ship) -> bool:
        audience = self.seen_by[ship.id]
        return audience is EVERYONE or side in audience

    def acts(self, ship: Ship) -> bool:
        """Whether it has a turn in this round (I3)."""
        return ship.fighting and not self.winner and (self.round != SURPRISE or ship.id in self.aware)

    def awaited(self) -> list[Ship]:
        if self.stands_still:
            return []
        return [ship for ship in self.ships.values() if self.acts(ship) and ship.id not in self.sealed]

    def awaited_sides(self) -> list[str]:
        waiting = {ship.side for ship in self.awaited()}
        return [side for side in self.sides if side in waiting]

    def remove(self, missile: Missile) -> None:
        """Only the one, though its twin from the same salvo may equal it."""
        place = self.missiles.index(missile)
        self.missiles = self.missiles[:place] + self.missiles[place + 1 :]

    def copy(self) -> "InitiativeState":
        ships = {key: copy(ship) for key, ship in self.ships.items()}
        return replace(
            self, ships=ships, seen_by=self.seen_by.copy(), registries=self.registries.copy(), sealed=self.sealed.copy()
        )
