"""The infantry aboard a ship (B1)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Protocol

from msgspec import Meta, Struct
from msgspec.structs import replace

from battles.engine.errors import Refusal
from battles.engine.names import checked_name, fold
from battles.engine.shapes import Figure

MOST_TYPES = 20
ARMED_CREW = "Armed Crew"
Troops = Annotated[dict[str, Figure], Meta(max_length=MOST_TYPES)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class BoardingOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    boarding_systems: Percent = 20
    boarding_crew: Percent = 25
    boarding_deck: str = ""


class Squad(Struct, frozen=True, array_like=True):
    side: str
    type: str
    count: int


Squads = tuple[Squad, ...]


class Party(Struct, frozen=True, kw_only=True):
    """Boarders. They stay on their own ship's books until their target leaves the fight."""

    source: str
    side: str
    size: int
    squads: Squads = ()


class Barracks(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Infantry of any side but the holder's are prisoners, so a ship that changes hands needs no recount."""

    aboard: Squads = ()
    fallen: Squads = ()
    crew_lost: int = 0  # where the game keeps no count of a crew
    boarders: Party | None = None


class Vessel(Protocol):
    """What boarding needs to know of a ship, in any game."""

    id: str
    name: str
    barracks: Barracks

    @property
    def holder(self) -> str: ...

    @property
    def fighting(self) -> bool: ...

    @property
    def away(self) -> bool: ...

    @property
    def systems_left(self) -> int:
        """In percent, rounded up (B2)."""

    @property
    def complement(self) -> int:
        """What its armed crew is a share of (B4)."""


def percent(part: int, whole: int) -> int:
    return -(-100 * part // whole)


def quartered(side: str, troops: Mapping[str, int]) -> Barracks:
    """A setup's `troops`."""
    spellings: dict[str, str] = {}
    squads = []
    for typed, count in sorted(troops.items()):
        name = checked_name(typed, "unit type")
        if fold(name) == fold(ARMED_CREW):
            raise Refusal("B1", f"“{name}” is what a ship’s own crew is called on deck, and no type of infantry")
        spelling = spellings.setdefault(fold(name), name)
        if count:
            squads.append(Squad(side, spelling, count))
    return Barracks(aboard=merged(squads))


def merged(squads: Iterable[Squad], less: Iterable[Squad] = ()) -> Squads:
    """One squad for each side and type. An emptied one stays, so that its fact does."""
    counts = Counter[tuple[str, str]]()
    for sign, listed in ((1, squads), (-1, less)):
        for squad in listed:
            counts[squad.side, squad.type] += sign * squad.count
    return tuple(Squad(*key, count) for key, count in sorted(counts.items()))


def quarter(ship: Vessel, arriving: Iterable[Squad] = (), leaving: Iterable[Squad] = ()) -> None:
    ship.barracks = replace(ship.barracks, aboard=merged([*ship.barracks.aboard, *arriving], leaving))


def troops_of(ship: Vessel) -> Squads:
    return tuple(squad for squad in ship.barracks.aboard if squad.side == ship.holder)


def captives_of(ship: Vessel) -> Squads:
    return tuple(squad for squad in ship.barracks.aboard if squad.side != ship.holder)


def heads(squads: Iterable[Squad]) -> int:
    return sum(squad.count for squad in squads)


def in_words(squads: Iterable[Squad]) -> str:
    return ", ".join(f"{squad.count:,} {squad.type}" for squad in squads if squad.count)
